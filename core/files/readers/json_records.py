"""JSON and JSON Lines: clusters, sentences, topics, exported labels, or a table's rows."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

from ...errors import WordpathError
from ...records import Kind
from ...records.limits import check_item, check_sentence
from ..json_fields import Fields
from ..limits import PastLimit
from ..options import Role
from ..report import Skipped, UnclearColumns
from .draft import Deletion, Draft, Exported, Row
from .exported import is_exported, read_exported
from .json_values import json_values
from .source import Source
from .tables.columns import Columns, find_columns, plain_name
from .tables.entries import Entry, Gatherer

_OWN_FIELDS = ("sentences", "documents", "tokens", "keep")
_ROLES_BESIDE_OWN_FIELDS = ("id", "reference", "compression", "language")


def read_json(source: Source) -> Iterator[Row]:
    gatherer = Gatherer(source)
    for found in json_values(source):
        if isinstance(found, Skipped):
            yield found
            continue
        line, value = found
        records = _unwrapped(value, source)
        for number, record in enumerate(records, start=1):
            try:
                yield from _rows(line, record, source, gatherer)
            except PastLimit:
                raise
            except WordpathError as error:
                yield Skipped(line, f"Record {number}: {error}" if len(records) > 1 else str(error))
    gatherer.note_lookalikes()


def _unwrapped(value: Any, source: Source) -> list[Any]:
    """The records of {"data": [...]}, or of an object that holds records by their ids."""
    if not isinstance(value, dict) or not value or _is_record(value, source):
        return [value]
    lists = [one for one in value.values() if one and isinstance(one, list)]
    if records := [one for each in lists if isinstance(each[0], dict | list) for one in each]:
        return records
    if all(isinstance(one, dict) for one in value.values()):
        return [{"id": id} | one for id, one in value.items()]
    if len(lists) == len(value):
        return [{"id": id, "sentences": one} for id, one in value.items()]
    return [value]


def _is_record(value: dict[str, Any], source: Source) -> bool:
    try:
        columns = _columns(tuple(value), source.options.columns, source.preferred_names)
    except UnclearColumns:
        return False
    values = list(value.values())
    texts = [values[index] for index in columns.roles.get("text", ())]
    holds_records = any(
        isinstance(one, list) and one and isinstance(one[0], dict) for one in values
    )
    named = "tokens" in map(plain_name, value) or "reference" in columns.roles
    return (named or bool(texts)) and not (holds_records and len(columns.roles) == 1)


def _rows(line: int, value: Any, source: Source, gatherer: Gatherer) -> Iterator[Row]:
    if isinstance(value, str):
        # A list of strings is read like the lines of a text file.
        text = Fields({"text": value}).get("text", str)
        kind = source.kind or "cluster"
        return gatherer.add(Entry(line, [text], None if kind == "sentence" else ""), kind)
    if isinstance(value, list):
        value = {"documents" if source.kind == "topic" else "sentences": value}
    fields = Fields(value)
    if is_exported(fields) and not source.scored:
        return iter([Exported(line, read_exported(fields))])
    own = Fields({plain_name(name): member for name, member in value.items()})
    columns = _columns(tuple(value), source.options.columns, source.preferred_names)
    fields = Fields({name.strip(): member for name, member in value.items()})
    _check_lengths(value, columns)
    chosen = source.scored or "text" in dict(source.options.columns)
    if any(map(own.has, _OWN_FIELDS)) and not chosen:
        used = {role: at for role, at in columns.roles.items() if role in _ROLES_BESIDE_OWN_FIELDS}
        return iter([_draft(own, _entry(line, fields, replace(columns, roles=used)))])
    if "text" not in columns.roles:
        names = ", ".join(f'"{name[:40]}"' for name in columns.header[:12]) or "nothing"
        raise WordpathError(
            f'The record has no text, only {names}. Give "sentences" for a cluster, "text" or '
            '"tokens" for a sentence, or "documents" for a topic; or choose a field '
            "(--text-column NAME)."
        )
    entry = _entry(line, fields, columns)
    entry.cells = value if source.scored else None
    return _flat_rows(entry, columns, source, gatherer)


def _check_lengths(value: dict[str, Any], columns: Columns) -> None:
    """Before each member of a list is looked at."""
    for index, (name, member) in enumerate(value.items()):
        if isinstance(member, list) and plain_name(name) == "tokens":
            check_sentence(0, len(member))
        elif isinstance(member, list) and index in columns.roles.get("text", ()):
            check_item("topic" if columns.hold_documents else "cluster", len(member))


_columns = lru_cache(maxsize=64)(find_columns)


def _draft(fields: Fields, entry: Entry) -> Draft:
    """A record in Wordpath's own shape."""
    kind, texts = _texts(fields)
    masks = fields.one_or_more("keep", int, 2)
    if masks and kind != "sentence":
        raise WordpathError(f'A {kind} takes no "keep". Give masks with a sentence\'s "tokens".')
    answers = masks or (entry.compressions if kind == "sentence" else ())
    return Draft(
        line=entry.line,
        kind=kind,
        texts=texts,
        id=entry.id,
        references=list(entry.references),
        group=fields.name("group"),
        language=entry.language,
        deletions=[Deletion(answer, entry.line) for answer in answers],
    )


def _texts(fields: Fields) -> tuple[Kind, list[str | tuple[str, ...]]]:
    if fields.has("documents") and fields.has("sentences"):
        raise WordpathError('The record has both "documents" and "sentences". Keep one of them.')
    if fields.has("documents"):
        return "topic", list(fields.get("documents", str, 1))
    if fields.has("sentences"):
        return "cluster", list(fields.get("sentences", str, 1))
    if fields.has("tokens"):
        return "sentence", [fields.get("tokens", str, 1)]
    return "sentence", [fields.get("text", str)]


def _entry(line: int, fields: Fields, columns: Columns) -> Entry:
    def texts(role: Role) -> list[str]:
        names = (columns.header[index] for index in columns.roles.get(role, ()))
        return [text for name in names for text in fields.one_or_more(name, str, 1)]

    names = {
        role: fields.name(columns.name(role))
        for role in ("cluster", "id", "group", "language", "annotator")
        if role in columns.roles
    }
    return Entry(
        line,
        texts("text"),
        references=texts("reference"),
        compressions=[text for text in texts("compression") if text.strip()],
        **names,
    )


def _flat_rows(entry: Entry, columns: Columns, source: Source, gatherer: Gatherer) -> Iterator[Row]:
    """A "text" with a "group" is a sentence in a fold, unless clusters or topics are asked for."""
    index = columns.first("cluster")
    by_group = index is not None and plain_name(columns.header[index]) == "group"
    by_group = by_group and "cluster" not in dict(source.options.columns)
    several = len(entry.texts) > 1 or (entry.cluster is not None and not by_group)
    natural: Kind = "topic" if columns.hold_documents else "cluster" if several else "sentence"
    kind = source.kind or ("sentence" if entry.compressions else natural)
    if kind != "sentence" and entry.cluster is None and len(entry.texts) < 2:
        if index is not None and not by_group:
            raise WordpathError(f'"{columns.header[index]}" is empty. Name the record\'s {kind}.')
        kind = "sentence" if kind == "cluster" else kind
    if source.kind is None and index is not None and kind != "sentence":
        source.note(f'Records with the same "{columns.header[index]}" were read as one {kind}.')
    if columns.passed_over and not source.scored:
        source.note(columns.guesses("field")[0])
    return gatherer.add(entry, kind)
