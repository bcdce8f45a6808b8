"""Texts to be scored, with their references. Unlike an item, such a text may be empty or long."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from ..progress import no_progress
from ..records import content_hash
from ..text import tokenize
from .options import ReadOptions
from .readers.draft import Draft, Row
from .readers.source import Findings, Source
from .readers.tables.columns import find_columns, plain_name
from .reading import naming, nothing_usable, path_reader
from .report import Skipped

# Rows that differ in any of these columns are different systems'. One name can serve two tasks.
_SYSTEM_COLUMNS = {
    "system": "system", "systemname": "system", "systemid": "system", "method": "method",
    "model": "model", "modelname": "model", "modelid": "model", "task": "task",
}  # fmt: skip


@dataclass(frozen=True)
class ScoredText:
    id: str
    text: str
    references: tuple[str, ...]
    language: str
    written_by: Mapping[str, str]
    """What sets its system apart from the file's others, such as {"system": "lead"}."""


def read_scored(
    path: str, options: ReadOptions
) -> tuple[list[ScoredText], list[Skipped], list[str]]:
    """The texts of a file, the lines that gave none, and notes on how it was read."""
    findings, texts, skipped = Findings(), [], []
    with naming(path):
        source = Source(b"", "sentence", options, findings, no_progress, scored=True)
        for row, column in _with_columns(list(path_reader(path)(source)), source):
            if isinstance(row, Skipped):
                skipped.append(row)
            elif isinstance(row, Draft) and (text := _scored(row, column, options.language)):
                texts.append(text)
            else:
                reason = 'It cannot be scored. Give it "text" and "references".'
                skipped.append(Skipped(row.line, reason, row.member))
        if not texts:
            raise nothing_usable(skipped)
    return _told_apart(texts), skipped, list(findings.notes)


def _with_columns(rows: Sequence[Row], source: Source) -> Iterator[tuple[Row, str]]:
    """Where a row has several columns of text, each is a system's, and an empty one scores 0."""
    for _, group in groupby(rows, lambda row: id(getattr(row, "cells", None) or row)):
        first, *others = group
        if isinstance(first, Draft) and first.cells:
            header, cells = tuple(first.cells), list(first.cells.values())
            roles = find_columns(header, source.options.columns, source.preferred_names).roles
            if len(roles.get("text", ())) > 1:
                name = first.id and (first.id.removesuffix(":0") if others else first.id)
                for number, at in enumerate(roles["text"]):
                    cell = cells[at] or ""
                    texts = list(map(str, cell)) if isinstance(cell, list) else [str(cell)]
                    draft = replace(first, texts=[*texts], id=name and f"{name}:{number}")
                    yield draft, header[at]
                continue
        yield from ((row, "") for row in (first, *others))


def _scored(draft: Draft, column: str, language: str) -> ScoredText | None:
    references = tuple(filter(str.strip, draft.references))
    if not references:
        return None
    text = "\n".join(one if isinstance(one, str) else " ".join(one) for one in draft.texts)
    id = draft.id or content_hash(((tokenize(text.strip() or references[0]),),))
    written_by = {
        _SYSTEM_COLUMNS[plain_name(name)]: str(cell).strip()
        for name, cell in (draft.cells or {}).items()
        if plain_name(name) in _SYSTEM_COLUMNS and cell is not None
    }
    written_by |= {"column": column, "file": draft.member}
    return ScoredText(id, text, references, draft.language or language, written_by)


def _told_apart(texts: Sequence[ScoredText]) -> list[ScoredText]:
    """Keep of `written_by` only what varies."""
    keys = dict.fromkeys([*_SYSTEM_COLUMNS.values(), "column", "file"])
    # A folder's files are different systems' if they answer the same items, and else one's parts.
    in_files = {(one.references, one.written_by["file"]) for one in texts}
    if len(in_files) == len({one.references for one in texts}):
        del keys["file"]
    varying = [key for key in keys if len({one.written_by.get(key, "") for one in texts}) > 1]
    return [
        replace(one, written_by={key: name for key in varying if (name := one.written_by.get(key))})
        for one in texts
    ]
