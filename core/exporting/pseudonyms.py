"""Taking annotators' names out of records, and whatever else could carry one."""

from __future__ import annotations

import hashlib
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from ..formats import SAMPLE, Label, Record
from ..formats.label import Adjudication
from ..systems.table import SYSTEMS
from ..workspace.adjudications import ADJUDICATOR
from ..workspace.gold import seniority

# The editors write these keys and texts into `shown`. An imported label can hold anything there.
_SHOWN_KEYS = frozenset(
    (
        "candidates",
        "dropped",
        "guiding_words",
        "suggestion",
        "corrected",
        "system",
        "model",
        "answer",
    )
)
_SHOWN_TEXTS = frozenset(("starter", *(system.name for system in SYSTEMS)))
_NOBODYS_NAME = re.compile(rf"(imported |annotator-)\d+|{ADJUDICATOR}")
_WORD = re.compile(r"[^\W_]+")
_SHORTEST_PART_OF_A_NAME = 3


class Pseudonyms:
    """Made from a full history. Applied to their own result, they change nothing."""

    def __init__(self, history: Sequence[Record], collections: Iterable[str]) -> None:
        labels = [label for record in history for label in record.labels]
        given = [label for label in labels if not isinstance(label, Adjudication)]
        # In the order of the alphabet, anyone who knows the team could tell who is who.
        names = dict.fromkeys(label.annotator for label in sorted(given, key=seniority))
        width = max(2, len(str(len(names))))
        self._annotators = {name: f"annotator-{n:0{width}}" for n, name in enumerate(names, 1)}
        people = {label.annotator for label in labels if label.origin == "person"}
        self._people = {
            name: words
            for name in sorted(people)
            if not _NOBODYS_NAME.fullmatch(name) and (words := _words(name))
        }
        taken = sorted(set(collections))
        free = (name for number in count(1) if (name := f"collection-{number}") not in taken)
        self.renamed = {name: next(free) for name in taken if self._names_someone(name)}
        """The new names of collections that were called after an annotator."""

    def record(self, record: Record) -> Record:
        collection = self.renamed.get(record.collection or "", record.collection)
        ids: dict[str, str] = {}
        for number, label in enumerate(record.labels):
            ids[label.id] = _digest(record.item.id, number, self._name(label), *_content(label))
        for label in record.labels:
            if label.supersedes:
                ids.setdefault(label.supersedes, _digest("before", ids[label.id]))
        labels = tuple(
            replace(
                label,
                id=ids[label.id],
                supersedes=label.supersedes and ids[label.supersedes],
                annotator=self._name(label),
                # Free text can name or give away anyone, in ways that no search would find.
                comment="",
                shown=_plain(label.shown),
            )
            for label in record.labels
        )
        return replace(record, labels=labels, collection=collection)

    def named_in(self, records: Iterable[Record]) -> list[str]:
        """The annotators whose names occur in the corpus itself, which is never altered."""
        if not self._people:
            return []
        text = _words(" ".join(text for record in records for text in _texts(record)))
        return [name for name, words in self._people.items() if words in text]

    def _name(self, label: Label) -> str:
        return ADJUDICATOR if isinstance(label, Adjudication) else self._annotators[label.annotator]

    def _names_someone(self, collection: str) -> bool:
        text = _words(collection)
        return collection != SAMPLE and any(
            words in text or any(f" {part} " in text for part in words.split() if _is_telling(part))
            for words in self._people.values()
        )


def _is_telling(part: str) -> bool:
    return len(part) >= _SHORTEST_PART_OF_A_NAME and not part.isdigit()


def _words(text: str) -> str:
    """Between spaces, so that `in` finds whole words, whatever their case."""
    words = _WORD.findall(unicodedata.normalize("NFKC", text).casefold())
    return f" {' '.join(words)} " if words else ""


def _texts(record: Record) -> Iterator[str]:
    item = record.item
    yield from (item.id, item.group or "", *item.references)
    yield from (sentence.text for sentence in item.sentences)
    yield from (label.text for label in record.labels)


def _content(label: Label) -> tuple[object, ...]:
    """Not the old id, even hashed: an id made from a name could be found by trying names."""
    return str(label.time), label.outcome, label.path, label.keep


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]


def _plain(shown: Any) -> Any:
    if isinstance(shown, dict):
        return {key: _plain(value) for key, value in shown.items() if key in _SHOWN_KEYS}
    if isinstance(shown, list):
        return [*map(_plain, shown)]
    return "" if isinstance(shown, str) and shown not in _SHOWN_TEXTS else shown
