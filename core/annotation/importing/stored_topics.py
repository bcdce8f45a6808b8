"""Recognising a stored topic in a file, however either was cut into sentences."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ...records import Item, Record, content_hash
from ...records.record import convert
from ...text.markup import without_markup


def was_cut_on_reading(record: Record) -> bool:
    """Whether it is a topic, or a topic's sentence, whose sentence ends no label depends on."""
    return (record.topic or record.item).kind == "topic" and not (record.exported or record.labels)


def _wording(topic: Item) -> str:
    """Its text without markup or white space, on which all ways of cutting it agree."""
    return "".join(without_markup(" ".join(one.text for one in topic.sentences)).split())


def _is_unnamed(topic: Item) -> bool:
    """Whether its id comes from its sentences, and so changes with their ends."""
    return topic.id == content_hash(topic.documents)


class StoredTopics:
    """The topics of one collection."""

    def __init__(self, topics: Iterable[Item]) -> None:
        self._by_id = {topic.id: topic for topic in topics}
        self._unnamed = {_wording(one): one for one in self._by_id.values() if _is_unnamed(one)}
        self._lengths = sorted({*map(len, self._unnamed)}, reverse=True)

    def as_stored(self, records: Iterable[Record]) -> Iterator[Record]:
        """The records, with a topic that is stored in other sentences replaced by that one."""
        twins: dict[int, list[Item]] = {}
        for record in records:
            topic = record.topic or record.item
            if not was_cut_on_reading(record):
                yield record
                continue
            if is_first := id(topic) not in twins:
                found = self._twins(topic)
                sizes = [len(one.documents) for one in found]
                # Other documents make another topic, unless they are a wrapped article's lines.
                alike = len(topic.documents) == 1 or sizes == [len(topic.documents)]
                twins[id(topic)] = found if alike else []
            if not twins[id(topic)]:
                yield record
            for twin in twins[id(topic)] if is_first else ():
                item = replace(topic, id=twin.id, documents=twin.documents)
                yield from convert(replace(record, item=item, topic=None), record.item.kind)

    def _twins(self, topic: Item) -> list[Item]:
        if (held := self._by_id.get(topic.id)) is not None:
            recut = held.documents != topic.documents and _wording(held) == _wording(topic)
            return [held] if recut else []
        if not _is_unnamed(topic):
            return []
        # The paragraphs of a wrapped article may be stored as a topic each.
        rest, parts = _wording(topic), []
        while rest:
            starts = (rest[:length] for length in self._lengths)
            if not (start := next((one for one in starts if one in self._unnamed), "")):
                return []
            parts.append(self._unnamed[start])
            rest = rest[len(start) :]
        return parts
