"""Labels as JSON Lines."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from datetime import UTC
from typing import Any

from ...text import Item, Place
from ..label import Adjudication, Label, LeftOutLabel
from ..record import Record
from .columns import FORMAT

# JSON allows these raw, but many tools take them for line ends.
_LINE_SEPARATORS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def export_lines(records: Iterable[Record]) -> Iterator[bytes]:
    """A line of UTF-8 for each label of the records."""
    carried: set[tuple[str | None, str]] = set()
    for record in records:
        for label in record.labels:
            topic = ""
            if record.topic and (record.collection, record.topic.id) not in carried:
                carried.add((record.collection, record.topic.id))
                topic = json.dumps(_topic_fields(record.topic), ensure_ascii=False)
            fields = {"item": record.item.id, **_label_fields(label), **_item_fields(record)}
            line = json.dumps(
                fields | {"topic_content": topic, "format": FORMAT}, ensure_ascii=False
            )
            yield line.translate(_LINE_SEPARATORS).encode() + b"\n"


def _label_fields(label: Label) -> dict[str, Any]:
    return {
        "annotator": label.annotator,
        "text": label.text,
        "outcome": label.outcome,
        "path": label.path,
        "keep": [int(kept) for kept in label.keep],
        "dropped": label.dropped,
        "origin": label.origin,
        "adjudicated": isinstance(label, Adjudication),
        "left_out": isinstance(label, LeftOutLabel),
        "label": label.id,
        "supersedes": label.supersedes or "",
        "time": label.time.astimezone(UTC).isoformat(timespec="microseconds") if label.time else "",
        "seconds": float(label.seconds),
        "flagged": label.flagged,
        "comment": label.comment,
        "shown": json.dumps(label.shown),
    }


def _item_fields(record: Record) -> dict[str, Any]:
    item = record.item
    place = item.place or Place("", -1, -1)
    return {
        "collection": record.collection or "",
        "kind": item.kind,
        "sentences": [sentence.text for sentence in item.sentences],
        "tokens": [sentence.words for sentence in item.sentences],
        **_shared_fields(item),
        "topic": place.topic,
        "document": place.document,
        "position": place.position,
    }


def _topic_fields(topic: Item) -> dict[str, Any]:
    return {
        "sentences": [[sentence.text for sentence in document] for document in topic.documents],
        "tokens": [[sentence.words for sentence in document] for document in topic.documents],
        **_shared_fields(topic),
    }


def _shared_fields(item: Item) -> dict[str, Any]:
    return {"references": item.references, "group": item.group or "", "language": item.language}
