"""Labels as JSON Lines, a label a line with all of its item, and reading those lines back.

Every line has the same keys and types and holds no null, so that table libraries load the file.
A topic is as long as hundreds of labels, so only the first line that needs it carries it.
"""

from __future__ import annotations

import json
import os
import uuid
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from ..errors import WordpathError
from ..text import Item, Place, Tokenized
from .fields import Fields, parse_json
from .label import Adjudication, Label, LeftOutLabel, check_label
from .record import Record, stands_in

_FORMAT = 1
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
                fields | {"topic_content": topic, "format": _FORMAT}, ensure_ascii=False
            )
            yield line.translate(_LINE_SEPARATORS).encode() + b"\n"


def write_atomically(path: Path, chunks: Iterable[bytes]) -> None:
    """Replace a file whole or not at all."""
    try:
        if path.exists() and not path.is_file():
            # A pipe or a device must be written to, not replaced; a folder fails here.
            path.write_bytes(b"".join(chunks))
        else:
            _replace(path.resolve(), chunks)
    except OSError as error:
        raise WordpathError(
            f"Cannot write {path}: {error.strerror}. Name a file in a folder that you can write to."
        ) from error


def read_exported(fields: Fields) -> Record:
    """One exported line, as a record with one label."""
    if fields.get("format", int) > _FORMAT:
        raise WordpathError("A newer Wordpath exported this label. Upgrade Wordpath to read it.")
    item, label = _item(fields), _label(fields)
    check_label(item, label)
    topic = None
    if item.place and (content := fields.get("topic_content", str)):
        topic = _topic(item.place.topic, Fields(content, '"topic_content"'))
        if not stands_in(item, topic):
            raise WordpathError("The sentence is not at its place in its topic. Export it again.")
    return Record(item, (label,), topic, fields.name("collection"))


def join_exported(lines: dict[int, Record]) -> dict[int, Record]:
    """Gather each item's labels on its first line, and give every sentence its topic."""
    topics = {(line.collection, line.topic.id): line.topic for line in lines.values() if line.topic}
    first_lines: dict[tuple[str | None, Item], int] = {}
    labels: dict[int, list[Label]] = {}
    for number, line in lines.items():
        first = first_lines.setdefault((line.collection, line.item), number)
        labels.setdefault(first, []).extend(line.labels)
    joined = {}
    for (collection, item), number in first_lines.items():
        topic = topics.get((collection, item.place.topic)) if item.place else None
        topic = topic if topic and stands_in(item, topic) else lines[number].topic
        joined[number] = replace(lines[number], labels=tuple(labels[number]), topic=topic)
    return joined


def _replace(path: Path, chunks: Iterable[bytes]) -> None:
    draft = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with draft.open("xb") as file:
            if path.exists():
                draft.chmod(path.stat().st_mode)
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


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


def _label(fields: Fields) -> Label:
    standing = LeftOutLabel if fields.get("left_out", bool) else Label
    return (Adjudication if fields.get("adjudicated", bool) else standing)(
        id=fields.name("label") or "",
        annotator=fields.name("annotator") or "",
        text=fields.get("text", str),
        outcome=fields.get("outcome", str) or "answer",
        path=fields.get("path", int, 2),
        keep=fields.get("keep", int, 1),
        dropped=fields.get("dropped", int, 1),
        origin=fields.get("origin", str) or "person",
        supersedes=fields.name("supersedes"),
        time=_time(fields.get("time", str)),
        seconds=fields.get("seconds", float),
        flagged=fields.get("flagged", bool),
        comment=fields.get("comment", str),
        shown=parse_json(fields.get("shown", str) or "null", '"shown"'),
    )


def _time(text: str) -> datetime | None:
    if not text:
        return None
    try:
        time = datetime.fromisoformat(text)
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (ValueError, OverflowError) as error:
        raise WordpathError('"time" is not a time. Write it as 2030-01-31T09:30:00Z.') from error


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


def _item(fields: Fields) -> Item:
    kind = fields.get("kind", str)
    sentences = _document(fields.get("sentences", str, 1), fields.get("tokens", str, 2))
    if kind != "cluster" and (kind != "sentence" or len(sentences) > 1):
        raise WordpathError('"kind" must be "cluster", or "sentence" for a single sentence.')
    place = None
    if topic := fields.get("topic", str):
        place = Place(topic, fields.get("document", int), fields.get("position", int))
        if not all(0 <= index < 2**31 for index in (place.document, place.position)):
            raise WordpathError('"document" or "position" is out of range. Count them from 0.')
    if not (id := fields.name("item")):
        raise WordpathError('"item" is blank. Give the id of the labelled item.')
    return _with_shared_fields(Item(kind, id, (sentences,), place=place), fields)


def _topic_fields(topic: Item) -> dict[str, Any]:
    return {
        "sentences": [[sentence.text for sentence in document] for document in topic.documents],
        "tokens": [[sentence.words for sentence in document] for document in topic.documents],
        **_shared_fields(topic),
    }


def _topic(id: str, fields: Fields) -> Item:
    documents = map(_document, fields.get("sentences", str, 2), fields.get("tokens", str, 3))
    return _with_shared_fields(Item("topic", id, tuple(documents)), fields)


def _shared_fields(item: Item) -> dict[str, Any]:
    return {"references": item.references, "group": item.group or "", "language": item.language}


def _with_shared_fields(item: Item, fields: Fields) -> Item:
    return replace(
        item,
        references=fields.get("references", str, 1),
        group=fields.name("group"),
        language=fields.name("language") or "en",
    )


def _document(texts: Sequence[str], tokens: Sequence[tuple[str, ...]]) -> tuple[Tokenized, ...]:
    """The tokens exactly as they were frozen, whatever today's tokeniser would do."""
    sentences = tuple(map(_spaced_like, texts, tokens))
    if not (
        len(texts) == len(tokens) > 0
        and all(words and all(map(str.strip, words)) for words in tokens)
        and [sentence.text for sentence in sentences] == list(texts)
    ):
        raise WordpathError('"tokens" do not spell "sentences". Export the labels again.')
    return sentences


def _spaced_like(text: str, words: tuple[str, ...]) -> Tokenized:
    spaces: list[bool] = []
    offset = 0
    for word in words:
        spaces.append(text.startswith(" ", offset + len(word)))
        offset += len(word) + spaces[-1]
    return Tokenized(words, tuple(spaces))
