"""Making clusters of a flat list of headlines, and leaving out the small ones."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ..errors import WordpathError
from ..progress import StepProgress
from ..records import Item, content_hash
from ..records.limits import SENTENCES
from ..records.record import Record, in_words
from .report import Reading

DEFAULT_MIN_SIZE = 5
"""That of Tzouridis and Brefeld."""


def by_event(reading: Reading, progress: StepProgress) -> Reading:
    """Clusters of the reading's sentences. Their ids do not depend on the order of the list."""
    if any(record.labels for record in reading.records):
        raise WordpathError("It has labels, which grouping by event would lose. Read it as it is.")
    items = [record.item for record in reading.records]
    clusters = [
        cluster
        for language in dict.fromkeys(item.language for item in items)
        for cluster in _clusters([item for item in items if item.language == language], progress)
    ]
    layout = reading.layout and replace(
        reading.layout, columns={"text": reading.layout.columns["text"]}
    )
    return replace(reading, records=tuple(map(Record, clusters)), layout=layout)


def at_least(reading: Reading, size: int) -> Reading:
    """Without the clusters that have fewer sentences."""
    kept: list[Record] = []
    small: list[Record] = []
    for record in reading.records:
        too_small = record.item.kind == "cluster" and len(record.item.sentences) < size
        (small if too_small else kept).append(record)
    if not small:
        return reading
    if not kept:
        largest = max(len(record.item.sentences) for record in small)
        raise WordpathError(
            f"No cluster has {size} sentences: the largest has {largest}. "
            "Lower the minimum size (--min-size)."
        )
    left_out = in_words({"sentence": sum(len(record.item.sentences) for record in small)})
    note = f"Left out {left_out} in clusters of fewer than {size}."
    return replace(reading, records=tuple(kept), notes=(*reading.notes, note))


def _clusters(items: Sequence[Item], progress: StepProgress) -> list[Item]:
    # Imported here: it brings NumPy and the algorithms, which reading a file does not need.
    from ..summary.events import group_by_event

    language, most = items[0].language, SENTENCES["cluster"]
    headlines = [sentence for item in items for sentence in item.sentences]
    events = group_by_event(headlines, language, progress=lambda share: progress("Grouping", share))
    parts = (
        event[start : start + most] for event in events for start in range(0, len(event), most)
    )
    documents = ((tuple(headlines[index] for index in part),) for part in parts)
    return [Item("cluster", content_hash(one), one, language=language) for one in documents]
