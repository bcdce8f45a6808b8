"""Plain text: each line is a sentence or a document, and a blank line ends a cluster or topic."""

from __future__ import annotations

from collections.abc import Iterator

from ...errors import WordpathError
from ...records import Kind
from ...records.limits import SENTENCE_TOKENS, check_sentence
from ...text.characters import check_text
from ..report import Skipped
from .draft import Draft, Row
from .source import Source
from .tables.missing_values import missing_value


def read_plain(source: Source) -> Iterator[Row]:
    kind = source.kind or "cluster"
    draft = None
    for number, line in source.lines():
        if not line.strip():
            draft = None
            continue
        # A column that is pasted from a spreadsheet is plain text.
        if problem := missing_value(line):
            yield Skipped(number, f"The line holds {problem}")
            continue
        try:
            check_line(check_text(line, "The line"), kind)
        except WordpathError as error:
            yield Skipped(number, str(error))
            continue
        if draft is None or kind == "sentence":
            yield (draft := Draft(number, kind, []))
        draft.texts.append(line)
        draft.check_size()


def check_line(text: str, kind: Kind) -> None:
    """Refuse a sentence that is plainly too long, so that it does not cost its whole cluster."""
    if kind != "topic" and len(text) > SENTENCE_TOKENS:
        check_sentence(len(text), len(text.split(maxsplit=SENTENCE_TOKENS)))
