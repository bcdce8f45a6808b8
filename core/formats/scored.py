"""Texts to be scored, with their references. Unlike an item, such a text may be empty or long."""

from __future__ import annotations

from dataclasses import dataclass

from ..text import content_hash, tokenize
from .options import ReadOptions, no_progress
from .readers.draft import Draft
from .readers.source import Findings, Source
from .reading import naming, nothing_usable, path_reader
from .record import Skipped


@dataclass(frozen=True)
class ScoredText:
    id: str
    text: str
    references: tuple[str, ...]
    language: str


def read_scored(
    path: str, options: ReadOptions
) -> tuple[list[ScoredText], list[Skipped], list[str]]:
    """The texts of a file, the lines that gave none, and notes on how it was read."""
    findings, texts, skipped = Findings(), [], []
    with naming(path):
        source = Source(b"", "sentence", options, findings, no_progress, scored=True)
        for row in list(path_reader(path)(source)):
            if isinstance(row, Skipped):
                skipped.append(row)
            elif isinstance(row, Draft) and (text := _scored(row, options.language)):
                texts.append(text)
            else:
                reason = 'It cannot be scored. Give it "text" and "references".'
                skipped.append(Skipped(row.line, reason, row.member))
        if not texts:
            raise nothing_usable(skipped)
    return texts, skipped, list(findings.notes)


def _scored(draft: Draft, language: str) -> ScoredText | None:
    references = tuple(filter(str.strip, draft.references))
    if not references:
        return None
    text = "\n".join(one if isinstance(one, str) else " ".join(one) for one in draft.texts)
    id = draft.id or content_hash(((tokenize(text.strip() or references[0]),),))
    return ScoredText(id, text, references, draft.language or language)
