"""Taking annotators' names out of records, and whatever else would tell who is who."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from ....records import Item, Label, Record
from ....records.label import ADJUDICATOR, Adjudication
from ....systems.table import SYSTEMS
from ...gold.rules import choose_gold, judgements, seniority
from ...pseudonyms import PSEUDONYM, named_in, public_id, renamed_collections

# The editors write these keys and texts into `shown`. An imported label can hold anything there.
_SHOWN_KEYS = frozenset(
    (
        "candidates",
        "dropped",
        "guiding_words",
        "suggestion",
        "corrected",
        "system",
        "answer",
        "list",
    )
)
_SHOWN_TEXTS = frozenset(("cheapest", "varied", *(system.name for system in SYSTEMS)))
# Even a date tells who worked when. These keep only the order that an import and gold go by.
_NEVER_CURRENT, _REVISED, _WINS_A_TIE, _CURRENT = (
    datetime(1970, 1, 1, second=second, tzinfo=UTC) for second in range(4)
)


class Pseudonyms:
    """Made from a full history. Applied to their own result, they change nothing."""

    def __init__(self, history: Sequence[Record], collections: Iterable[str], uuid: str) -> None:
        self._uuid = uuid
        given = [
            (label, record.item)
            for record in history
            for label in record.labels
            if not isinstance(label, Adjudication)
        ]
        # Numbered by the alphabet or by who began first, anyone who knows the team could tell
        # who is who. The id of each one's first label is a lot that stays as the corpus grows.
        lots: dict[str, tuple[int, int, str]] = {}
        for label, item in sorted(given, key=lambda pair: seniority(pair[0])):
            if (name := label.annotator) not in lots:
                known = PSEUDONYM.fullmatch(name)
                lots[name] = (0, len(name), name) if known else (1, 0, self._id(item, label))
        width = max(2, len(str(len(lots))))
        names = sorted(lots, key=lots.__getitem__)
        self._annotators = {name: f"annotator-{n:0{width}}" for n, name in enumerate(names, 1)}
        self.people = {label.annotator for label, _ in given if label.origin == "person"}
        campaigns = {label.campaign_name for label, _ in given}
        self._telling_campaigns = renamed_collections(campaigns, self.people).keys()
        self.renamed = renamed_collections(collections, self.people)
        """The new names of collections that were called after an annotator."""

    def record(self, record: Record) -> Record:
        item = record.item
        ids = {label.id: self._id(item, label) for label in record.labels}
        revised = {label.supersedes for label in record.labels}
        for id in filter(None, revised - ids.keys()):
            ids[id] = public_id(self._uuid, item.id, id, None)
        voters = {label.annotator: label for label in judgements(record.labels)}
        labels = [
            replace(
                label,
                id=ids[label.id],
                supersedes=label.supersedes and ids[label.supersedes],
                annotator=self._name(label),
                time=_time(label, label.id in revised, voters.get(label.annotator)),
                campaign_name=self._campaign_name(label),
                seconds=float(math.ceil(label.seconds)),
                # Free text can name or give away anyone, in ways that no search would find.
                comment="",
                shown=_plain(label.shown),
            )
            for label in record.labels
        ]
        labels.sort(key=lambda label: (isinstance(label, Adjudication), label.annotator))
        return replace(
            record,
            labels=_with_gold(item, labels, choose_gold(item, record.labels)),
            collection=self.renamed.get(record.collection or "", record.collection),
        )

    def named_in(self, records: Iterable[Record]) -> list[str]:
        """The annotators whose names occur in the corpus itself, which is never altered."""
        return named_in((text for record in records for text in _texts(record)), self.people)

    def _id(self, item: Item, label: Label) -> str:
        return public_id(self._uuid, item.id, label.id, label.time)

    def _name(self, label: Label) -> str:
        return ADJUDICATOR if isinstance(label, Adjudication) else self._annotators[label.annotator]

    def _campaign_name(self, label: Label) -> str:
        telling = label.campaign_name in self._telling_campaigns
        return (label.campaign or "") if telling else label.campaign_name


def _time(label: Label, revised: bool, vote: Label | None) -> datetime:
    # A person's answer in an earlier campaign must stay the earlier, or it would be their vote.
    if label.current and vote and label.campaign != vote.campaign:
        return _REVISED
    return _CURRENT if label.current else _REVISED if revised else _NEVER_CURRENT


def _with_gold(item: Item, labels: Sequence[Label], gold: Label | None) -> tuple[Label, ...]:
    """The labels, with one made the earliest where that is what decided the gold."""
    if _answer(choose_gold(item, labels)) == _answer(gold):
        return tuple(labels)
    first = next(label for label in judgements(labels) if _answer(label) == _answer(gold))
    return tuple(replace(one, time=_WINS_A_TIE) if one is first else one for one in labels)


def _answer(label: Label | None) -> object:
    return label and (label.origin, label.path, label.keep, label.dropped)


def _texts(record: Record) -> Iterator[str]:
    item = record.item
    yield from (item.id, item.group or "", *item.references)
    yield from (sentence.text for sentence in item.sentences)
    yield from (label.text for label in record.labels)


def _plain(shown: Any) -> Any:
    """Without the number of a suggesting model, which dates the label."""
    if isinstance(shown, dict):
        plain = {key: _plain(value) for key, value in shown.items() if key in _SHOWN_KEYS}
        if isinstance(plain.get("candidates"), list):
            # A shuffled order is drawn from the annotator's name, so trying names would find it.
            plain["candidates"].sort(key=json.dumps)
        return plain
    if isinstance(shown, list):
        return [*map(_plain, shown)]
    return "" if isinstance(shown, str) and shown not in _SHOWN_TEXTS else shown
