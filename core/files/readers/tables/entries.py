"""Flat rows, from a table or from JSON objects, gathered into clusters, sentences or topics."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import median

from ....errors import WordpathError
from ....records import Kind
from ...report import Skipped
from ..draft import Deletion, Draft, Row
from ..plain import check_line
from ..source import Source

_SENTENCE_BREAK = re.compile(r"[a-z0-9)\"”][.!?][\"”]?\s+[\"“]?[A-Z]")
_WORDS_IN_A_DOCUMENT = 35


@dataclass(slots=True)
class Entry:
    line: int
    texts: Sequence[str]
    cluster: str | None = None
    """The cluster or topic that the row belongs to."""
    references: Sequence[str] = ()
    compressions: Sequence[str] = ()
    id: str | None = None
    group: str | None = None
    language: str | None = None
    annotator: str | None = None
    cells: Mapping[str, object] | None = field(default=None, init=False)


def look_like_documents(texts: Iterable[str]) -> bool:
    """Whether most of the texts are long, and of several sentences."""
    marks = [
        len(text[:2000].split()) >= _WORDS_IN_A_DOCUMENT and bool(_SENTENCE_BREAK.search(text))
        for text in texts
        if text.strip()
    ]
    return bool(marks) and median(marks) > 0.5


class Gatherer:
    """Joins the rows of one cluster or topic, and the compressions of one sentence."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._drafts: dict[object, Draft] = {}
        self._references: set[tuple[object, str]] = set()

    def add(self, entry: Entry, kind: Kind) -> Iterator[Row]:
        """Yields the drafts that the entry begins. Later entries can still add to them."""
        if kind == "sentence":
            yield from self._sentences(entry)
        elif entry.compressions:
            yield Skipped(entry.line, f"A {kind} takes no compression. Read it as sentences.")
        else:
            yield from self._part(entry, kind)

    def note_lookalikes(self) -> None:
        spellings: dict[str, str] = {}
        for name in self._drafts:
            if isinstance(name, str) and spellings.setdefault(name.casefold(), name) != name:
                self._source.note(
                    f'Names that differ only in case, like "{spellings[name.casefold()]}" and '
                    f'"{name}", were kept apart.'
                )
                return

    def _sentences(self, entry: Entry) -> Iterator[Row]:
        texts = entry.texts or [""]
        if len(texts) > 1 and entry.compressions:
            yield Skipped(entry.line, "It has several sentences for one compression. Keep one.")
            return
        for number, text in enumerate(texts):
            id = f"{entry.id}:{number}" if entry.id and len(texts) > 1 else entry.id
            group = entry.group or entry.cluster
            draft = Draft(
                entry.line, "sentence", [text], id, [*entry.references], group, entry.language
            )
            draft.cells = entry.cells
            first = self._drafts.setdefault((id, text), draft) if entry.compressions else draft
            first.deletions += [
                Deletion(compression, entry.line, entry.annotator)
                for compression in entry.compressions
            ]
            if first is draft:
                yield draft

    def _part(self, entry: Entry, kind: Kind) -> Iterator[Row]:
        try:
            for text in entry.texts:
                check_line(text, kind)
        except WordpathError as error:
            yield Skipped(entry.line, str(error))
            return
        key = len(self._drafts) if entry.cluster is None else entry.cluster
        if (draft := self._drafts.get(key)) is None:
            name = entry.id if entry.cluster is None else entry.cluster or None
            yield (draft := self._drafts.setdefault(key, Draft(entry.line, kind, [], name)))
        draft.texts += entry.texts
        draft.group = draft.group or entry.group
        draft.language = draft.language or entry.language
        # Tables repeat a cluster's reference on each of its rows.
        for reference in entry.references:
            if (seen := (key, " ".join(reference.split()))) not in self._references:
                self._references.add(seen)
                draft.references.append(reference)
        draft.check_size()
