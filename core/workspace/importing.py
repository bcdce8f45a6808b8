"""Storing records: all of them or none, and nothing twice."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

import sqlalchemy as sa

from ..errors import WordpathError
from ..files import SAMPLE
from ..records import Analyzer, Item, Kind, Record, topic_sentence
from ..records.record import in_words
from ..text.characters import check_name
from .adjudications import adopt_rules, import_labels
from .database import Database
from .gold import Rule
from .item_revisions import corrections, store_corrections
from .own_exports import recognised
from .revisions import Entry, completed
from .rows import Identity, find_items, item_from, item_row
from .schema import items

_KEYS = sa.select(items.c.id, items.c.key)
# Columns without their types take JSON that was encoded before the lock.
_INSERT_ENCODED = sa.table(items.name, *map(sa.column, items.c.keys())).insert()
_to_json = json.JSONEncoder(separators=(",", ":")).encode
_ROWS_A_STATEMENT = 2000
_NAMES_IN_A_MESSAGE = 5


@dataclass(frozen=True)
class Imported:
    """What an import added."""

    items: Counter[Kind]
    """New items by kind, with the sentences that topics put in the queue."""
    labels: int
    known: int
    """Records whose item was there already, or earlier in the same import."""
    corrected: tuple[str, ...]
    """Ids of known items that took other references, group or language."""
    differing: tuple[str, ...]
    """Ids of known items that came with other references, group or language, and kept theirs."""
    rules: Mapping[Kind, Rule] = field(default_factory=dict)
    """The rules for gold that the workspace took from an export."""

    @property
    def summary(self) -> str:
        return self._told("Added", "Corrected")

    @property
    def forecast(self) -> str:
        """The summary of a preview."""
        return self._told("This would add", "It would correct")

    def _told(self, adding: str, correcting: str) -> str:
        counts: dict[str, int] = {
            kind: self.items[kind] for kind in ("cluster", "topic", "sentence")
        }
        told = [f"{adding} {in_words(counts | {'label': self.labels}) or 'nothing new'}."]
        if self.known:
            told.append(f"Already there: {in_words({'item': self.known})}.")
        if self.corrected:
            ids = _listed(self.corrected)
            told.append(f"{correcting} the references, group or language of {ids}.")
        for kind, rule in self.rules.items():
            told.append(f'The gold of {kind}s goes by the export\'s rule, "{rule}". See Review.')
        return " ".join(told)

    @property
    def warning(self) -> str | None:
        if not self.differing:
            return None
        return (
            f"Kept the references, group and language of {_listed(self.differing)}. The file "
            "lacks them, gives the item twice, or was exported before they were corrected."
        )


@dataclass(frozen=True)
class _Arrival:
    collection: str
    record: Record
    rank: int = 0

    @property
    def identity(self) -> Identity:
        return self.collection, self.record.item.kind, self.record.item.id


def import_records(
    database: Database,
    records: Iterable[Record],
    collection: str | None,
    jobs: int = 1,
    progress: Callable[[str, float], None] = lambda step, share: None,
) -> Imported:
    """Store the records in one transaction. `progress` hears each step's name and share done."""
    # All that can be is done before the lock, so that annotators can go on saving.
    given = _given(records, collection, database)
    arrivals = [*_implied_topics(given), *given]
    held = _stored(database, arrivals)
    _refuse(_conflicts(arrivals, held))
    corrected = _corrections(database, arrivals, held)
    # Other references make other sentences worth annotating.
    changed = [_Arrival(identity[0], Record(item)) for identity, item in corrected.items()]
    topics = [each for each in _new(arrivals, held) + changed if each.record.item.kind == "topic"]
    sentences = list(_sentences_to_queue(topics, jobs, progress))
    held |= _stored(database, sentences)
    # Sentences go first, so that one that is also among the records keeps its rank.
    arrivals = [*sentences, *arrivals]
    _refuse(_conflicts(arrivals, held))
    rows = {each.identity: _row(each) for each in _new(arrivals, held)}
    labelled = [each for each in given if each.record.labels]
    with database.write() as connection:
        if meanwhile := find_items(connection, rows):
            held |= {identity: item_from(row) for identity, row in meanwhile.items()}
            _refuse(_conflicts(arrivals, held))
        waiting = [row for identity, row in rows.items() if identity not in held]
        for start in range(0, len(waiting), _ROWS_A_STATEMENT):
            progress("Storing", start / len(waiting))
            connection.execute(_INSERT_ENCODED, waiting[start : start + _ROWS_A_STATEMENT])
        store_corrections(connection, corrected)
        entries = _entries(connection, labelled)
        rules = adopt_rules(connection, entries)
        labels = import_labels(connection, entries)
    return replace(_outcome(given, arrivals, held, corrected), labels=labels, rules=rules)


def preview_import(
    records: Iterable[Record], collection: str | None, database: Database | None = None
) -> Imported:
    """What an import would add, apart from labels and the sentences that topics queue.

    It raises the errors that the import would. Without a database, the workspace is a new one.
    """
    given = _given(records, collection, database)
    arrivals = [*_implied_topics(given), *given]
    held = _stored(database, arrivals) if database else {}
    _refuse(_conflicts(arrivals, held), "Nothing can be imported")
    corrected = _corrections(database, arrivals, held) if database else {}
    return _outcome(given, arrivals, held, corrected)


def _given(
    records: Iterable[Record], collection: str | None, database: Database | None
) -> list[_Arrival]:
    checked = cache(lambda name: check_name(name, "The collection's name"))
    if collection is not None:
        collection = checked(collection.strip())
    if collection == SAMPLE:
        raise WordpathError(
            f'The collection "{SAMPLE}" is reserved for the built-in sample, which training '
            "and export leave out. Choose another name."
        )
    records = list(records)
    if database and (exported := [record for record in records if record.exported]):
        with database.read() as connection:
            as_stored = iter(recognised(connection, exported, collection))
        records = [next(as_stored) if record.exported else record for record in records]
    return [
        _Arrival(checked(collection or record.collection or ""), _completed(record))
        for record in records
    ]


def _stored(database: Database, arrivals: Sequence[_Arrival]) -> dict[Identity, Item]:
    with database.read() as connection:
        rows = find_items(connection, (arrival.identity for arrival in arrivals))
    return {identity: item_from(row) for identity, row in rows.items()}


def _corrections(
    database: Database, arrivals: Sequence[_Arrival], stored: dict[Identity, Item]
) -> dict[Identity, Item]:
    """An item's first arrival counts, as it does for a new item."""
    firsts = {each.identity: each.record for each in reversed(arrivals) if each.identity in stored}
    with database.read() as connection:
        return corrections(connection, dict(reversed(firsts.items())), stored)


def _new(arrivals: Sequence[_Arrival], stored: dict[Identity, Item]) -> list[_Arrival]:
    """The first arrival of each item that is not stored."""
    firsts: dict[Identity, _Arrival] = {}
    for arrival in arrivals:
        if arrival.identity not in stored:
            firsts.setdefault(arrival.identity, arrival)
    return list(firsts.values())


def _with_new(arrivals: Sequence[_Arrival], stored: dict[Identity, Item]) -> dict[Identity, Item]:
    return stored | {each.identity: each.record.item for each in _new(arrivals, stored)}


def _row(arrival: _Arrival) -> dict[str, Any]:
    row = item_row(arrival.collection, arrival.record.item, arrival.rank)
    return row | {name: _to_json(row[name]) for name in ("references", "documents")}


def _outcome(
    given: Sequence[_Arrival],
    arrivals: Sequence[_Arrival],
    stored: dict[Identity, Item],
    corrected: dict[Identity, Item],
) -> Imported:
    held = _with_new(arrivals, stored) | corrected
    differing = (
        item.id
        for each in given
        if (item := each.record.item) is not held[each.identity]
        and item != replace(held[each.identity], documents=item.documents)
    )
    return Imported(
        items=Counter(item.kind for identity, item in held.items() if identity not in stored),
        labels=0,
        known=len(given) - len(_new(given, stored)),
        corrected=tuple(item.id for item in corrected.values()),
        differing=tuple(dict.fromkeys(differing)),
    )


def _completed(record: Record) -> Record:
    if not record.labels:
        return record
    return replace(record, labels=tuple(completed(record.item, label) for label in record.labels))


def _implied_topics(given: Sequence[_Arrival]) -> list[_Arrival]:
    # A topic's sentences share one object, and hashing its text for each of them would be slow.
    topics = {
        (arrival.collection, id(topic)): Record(topic, exported=arrival.record.exported)
        for arrival in given
        if (topic := arrival.record.topic)
    }
    return [_Arrival(collection, topic) for (collection, _), topic in topics.items()]


def _sentences_to_queue(
    topics: Sequence[_Arrival], jobs: int, progress: Callable[[str, float], None]
) -> Iterator[_Arrival]:
    given = [topic.record.item for topic in topics]
    ranked: Iterable[list[Item]] = map(_to_annotate, given)
    if jobs > 1 and len(given) > 1:
        from joblib import Parallel, delayed

        work = map(delayed(_to_annotate), given)
        ranked = Parallel(min(jobs, len(given)), return_as="generator")(work)
    for done, (topic, sentences) in enumerate(zip(topics, ranked, strict=True), start=1):
        progress("Choosing the topics' sentences", done / len(topics))
        for rank, sentence in enumerate(sentences):
            yield _Arrival(topic.collection, Record(sentence), rank)


def _to_annotate(item: Item) -> list[Item]:
    from ..summary import sentences_to_annotate

    topic = Analyzer(tagged=False).topic(item)
    return [topic_sentence(item, *topic.places[index]) for index in sentences_to_annotate(topic)]


def _conflicts(arrivals: Sequence[_Arrival], stored: dict[Identity, Item]) -> list[Identity]:
    held = _with_new(arrivals, stored)
    unfit = (each.identity for each in arrivals if not _fits(each.record, held[each.identity]))
    return list(dict.fromkeys(unfit))


def _refuse(conflicts: Sequence[Identity], result: str = "Nothing was imported") -> None:
    if not conflicts:
        return
    named = [f'{kind} "{id}" in "{collection}"' for collection, kind, id in conflicts]
    raise WordpathError(
        f"{result}, because one id stands for two different texts: {_listed(named)}. "
        "Give the new text another id, or import it into another collection."
    )


def _listed(names: Sequence[str]) -> str:
    more = len(names) - _NAMES_IN_A_MESSAGE
    return ", ".join(names[:_NAMES_IN_A_MESSAGE]) + (f" and {more:,} more" if more > 0 else "")


def _fits(record: Record, held: Item) -> bool:
    """Labels need the very same tokens. Without them, another tokeniser's cuts do no harm."""
    if record.labels:
        return record.item.documents == held.documents
    return record.item.documents == held.documents or _texts(record.item) == _texts(held)


def _texts(item: Item) -> list[str]:
    if item.kind == "topic":
        return [" ".join(sentence.text for sentence in document) for document in item.documents]
    return [sentence.text for sentence in item.sentences]


def _entries(connection: sa.Connection, arrivals: Sequence[_Arrival]) -> list[Entry]:
    keys = find_items(connection, (arrival.identity for arrival in arrivals), _KEYS)
    return [
        Entry(keys[arrival.identity].key, arrival.collection, arrival.record.item.kind, label)
        for arrival in arrivals
        for label in arrival.record.labels
    ]
