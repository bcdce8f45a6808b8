"""JSON Lines: a cluster, a sentence, a topic or an exported label on each line."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator
from dataclasses import replace

from ..errors import WordpathError
from ..text import Item, Kind, make_item
from .decoding import check_text, split_lines
from .exports import is_exported, join_exported, read_exported
from .fields import Fields
from .label import Label, answer_text, check_label
from .record import Record, Row, Skipped


def read_jsonl(text: str) -> Iterator[Row]:
    records: dict[int, Record] = {}
    exported: dict[int, Record] = {}
    for number, line in enumerate(split_lines(text), start=1):
        if not line.strip():
            continue
        try:
            fields = Fields.parse(check_text(line, "The line"))
            if is_exported(fields):
                exported[number] = read_exported(fields)
            else:
                records[number] = _record(fields)
        except WordpathError as error:
            yield Skipped(number, str(error))
    yield from sorted((records | join_exported(exported)).items())


def _record(fields: Fields) -> Record:
    kind, texts = _texts(fields)
    item = make_item(
        kind,
        texts,
        id=fields.name("id"),
        references=fields.one_or_more("references", str, 1),
        group=fields.name("group"),
        language=fields.name("language") or "en",
    )
    masks = fields.one_or_more("keep", int, 2)
    if masks and kind != "sentence":
        raise WordpathError(f'A {kind} takes no "keep". Give masks with a sentence\'s "tokens".')
    labels = (_mask_label(item, number, mask) for number, mask in enumerate(masks, start=1))
    return Record(item, tuple(labels))


def _texts(fields: Fields) -> tuple[Kind, list[str | tuple[str, ...]]]:
    if fields.has("documents") and fields.has("sentences"):
        raise WordpathError('The record has both "documents" and "sentences". Keep one of them.')
    if fields.has("documents"):
        return "topic", list(fields.get("documents", str, 1))
    if fields.has("sentences"):
        return "cluster", list(fields.get("sentences", str, 1))
    if fields.has("tokens"):
        return "sentence", [fields.get("tokens", str, 1)]
    if fields.has("text"):
        return "sentence", [fields.get("text", str)]
    raise WordpathError(
        'The record has no text. Give "sentences" for a cluster, "text" or "tokens" for a '
        'sentence, or "documents" for a topic.'
    )


def _mask_label(item: Item, number: int, mask: tuple[int, ...]) -> Label:
    """The id comes from the content, so that importing a file twice adds nothing."""
    digest = hashlib.sha256(json.dumps([item.id, number, mask]).encode()).hexdigest()
    label = Label(id=digest[:32], annotator=f"imported {number}", keep=mask)
    check_label(item, label)
    return replace(label, text=answer_text(item, label))
