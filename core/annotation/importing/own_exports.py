"""Knowing the workspace's own items and labels in an export, whatever they are called there."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...records import Label, Record
from ...records.label import ADJUDICATOR
from ...workspace import Connection
from ...workspace.corpus.items import collection_names, find_items, identities_in, item_keys
from ...workspace.corpus.labels import label_histories
from ...workspace.corpus.renaming import renamed_to
from ...workspace.corpus.rows import Identity
from ...workspace.people.annotators import annotator_names
from ..gold.rules import MAJORITY
from ..pseudonyms import (
    PSEUDONYM,
    PUBLIC_ID,
    RENAMED_COLLECTION,
    public_id,
    renamed_collections,
    unused_names,
)

# Opening a CSV file, a spreadsheet takes ids like the first for numbers or dates, and saves them
# like the second.
_ID_AT_RISK = re.compile(r"0\d+|\d{12,}|\d+[Ee]\d+|\d+\.\d*0|\d+-\d+(-\d+)?")
_ID_AS_SAVED = re.compile(r"[\d.,/E+]+|\d+[-. ]+[^\W\d]{3}|[^\W\d]{3}[-. ]+\d+")

_Originals = dict[str, Label]
"""An item's stored labels, by the ids that they have in the export."""


def recognised(
    connection: Connection, uuid: str, records: Sequence[Record], collection: str | None
) -> list[Record]:
    """The records with what the workspace already has as it is stored, so that none comes twice.

    `uuid` is the workspace's. `collection` is the one that they go into, if not each into its own.
    """
    homes = dict(_former_collections(connection, uuid, records))
    homes |= dict(_renamed_since(connection, records))
    records = [
        replace(one, collection=homes.get(one.collection, one.collection)) for one in records
    ]
    ids = dict(_former_ids(connection, records))
    records = [
        replace(one, item=replace(one.item, id=ids[one.identity])) if one.identity in ids else one
        for one in records
    ]
    return _with_own_labels(connection, uuid, records, collection)


def _identity(record: Record, collection: str | None) -> Identity:
    return (collection, record.item.kind, record.item.id) if collection else record.identity


def _former_collections(
    connection: Connection, uuid: str, records: Sequence[Record]
) -> Iterator[tuple[str | None, str]]:
    """For each collection that a bundle renamed, the one here that has all of its items."""
    names = {record.collection or "" for record in records}
    if not (renamed := [*filter(RENAMED_COLLECTION.fullmatch, names)]):
        return
    stored = collection_names(connection)
    named = renamed_collections(stored, annotator_names(connection))
    for name in renamed:
        given = [record for record in records if record.collection == name]
        homes = [home for home in (name, *named) if _holds(connection, home, given)]
        if homes:
            # Annotators who were each given a copy of one file differ only in their labels.
            yield name, max(homes, key=lambda home: _own_label_count(connection, uuid, home, given))


def _renamed_since(
    connection: Connection, records: Sequence[Record]
) -> Iterator[tuple[str | None, str]]:
    """For each collection that has been renamed since the export, its name today."""
    for name in {record.collection or "" for record in records} - {*collection_names(connection)}:
        for home in renamed_to(connection, name):
            given = [record for record in records if record.collection == name]
            found = find_items(connection, (_identity(record, home) for record in given))
            if {item.documents for item in found.values()} & {one.item.documents for one in given}:
                yield name, home


def _holds(connection: Connection, collection: str, records: Sequence[Record]) -> bool:
    found = find_items(connection, (_identity(record, collection) for record in records))
    return all(
        (item := found.get(_identity(record, collection))) is not None
        and item.documents == record.item.documents
        for record in records
    )


def _own_label_count(
    connection: Connection, uuid: str, collection: str, records: Sequence[Record]
) -> int:
    stored = label_histories(connection, [_identity(record, collection) for record in records])
    return sum(len(_originals(one, stored[_identity(one, collection)], uuid)) for one in records)


def _former_ids(
    connection: Connection, records: Sequence[Record]
) -> Iterator[tuple[Identity, str]]:
    """For each item whose id a spreadsheet rewrote, the id that the same text has here."""
    rewritten = {
        record.identity: record.item
        for record in records
        if _ID_AS_SAVED.fullmatch(record.item.id) and not _ID_AT_RISK.fullmatch(record.item.id)
    }
    unknown = rewritten.keys() - item_keys(connection, rewritten).keys()
    every = identities_in(connection, {collection for collection, _, _ in unknown})
    at_risk = {(name, kind, id) for name, kind, id in every if _ID_AT_RISK.fullmatch(id)}
    absent = find_items(connection, at_risk - {record.identity for record in records})
    by_text = {(*at[:2], item.documents): item.id for at, item in absent.items()}
    for identity in unknown:
        if id := by_text.get((*identity[:2], rewritten[identity].documents)):
            yield identity, id


def _with_own_labels(
    connection: Connection, uuid: str, records: Sequence[Record], collection: str | None
) -> list[Record]:
    disguised = [record for record in records if any(map(_is_disguised, record.labels))]
    stored = label_histories(
        connection, [_identity(one, name) for one in disguised for name in {None, collection}]
    )
    there = [stored.get(_identity(record, collection), []) for record in records]
    originals = [
        _originals(record, labels or stored.get(record.identity, []), uuid)
        for record, labels in zip(records, there, strict=True)
    ]
    names = _annotators(connection, records, originals, there)
    return [
        replace(record, labels=tuple(_as_stored(record, found, names, labels)))
        for record, found, labels in zip(records, originals, there, strict=True)
    ]


def _is_disguised(label: Label) -> bool:
    """Whether it can be, or be made of, labels that are stored under other ids."""
    return bool(PSEUDONYM.fullmatch(label.annotator)) or label.annotator in (ADJUDICATOR, MAJORITY)


def _originals(record: Record, stored: Sequence[Label], uuid: str) -> _Originals:
    by_id = {label.id: label for label in stored}
    by_id |= {public_id(uuid, record.item.id, label.id, label.time): label for label in stored}
    named = (id for label in record.labels for id in (label.id, label.supersedes))
    found = {id: by_id[id] for id in named if id in by_id}
    for label in record.labels:
        # A bundle of release 0.1 has ids that tell nothing, but exact times.
        if _is_disguised(label) and label.id not in found and not PUBLIC_ID.fullmatch(label.id):
            same = (one for one in stored if _event(one) == _event(label))
            if original := next((one for one in same if one not in found.values()), None):
                found[label.id] = original
    return found


def _event(label: Label) -> object:
    return label.time, label.outcome, label.path, label.keep, label.annotator == ADJUDICATOR


def _annotators(
    connection: Connection,
    records: Sequence[Record],
    originals: Sequence[_Originals],
    stored: Sequence[Sequence[Label]],
) -> dict[str, str]:
    """Who each pseudonym is here. A stranger must not replace the answers of a namesake."""
    votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    namesakes: set[str] = set()
    for record, found, there in zip(records, originals, stored, strict=True):
        for label in record.labels:
            if PSEUDONYM.fullmatch(label.annotator):
                own = (found[id] for id in (label.id, label.supersedes) if id in found)
                votes[label.annotator].update(one.annotator for one in own)
                namesakes |= {label.annotator} & {one.annotator for one in there}
    names = {name: cast.most_common(1)[0][0] for name, cast in votes.items() if cast}
    strangers = (namesakes | {*names.values()}) & (votes.keys() - names.keys())
    taken = [*votes, *annotator_names(connection)]
    return names | dict(
        zip(sorted(strangers), unused_names("annotator-{:02}", taken), strict=False)
    )


def _as_stored(
    record: Record, originals: _Originals, names: dict[str, str], stored: Sequence[Label]
) -> Iterator[Label]:
    answered = {label.annotator for label in stored if label.outcome == "answer"}
    for label in record.labels:
        if original := originals.get(label.id):
            yield replace(type(label)(**vars(original)), current=label.current, rule=label.rule)
        # A majority's mask is worked out from the answers, and is no label beside them.
        elif (label.annotator, label.origin) != (MAJORITY, "derived") or len(answered) < 2:
            revised = originals.get(label.supersedes or "")
            yield replace(
                label,
                annotator=names.get(label.annotator, label.annotator),
                supersedes=revised.id if revised else label.supersedes,
            )
