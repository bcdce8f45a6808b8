"""Storing records: all of them or none, and nothing twice."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import sqlalchemy as sa

from ..errors import WordpathError
from ..formats import Record, in_words, topic_sentence
from ..text import Analyzer, Item, Kind
from .adjudications import import_labels
from .database import Database
from .revisions import Entry, completed
from .rows import Identity, find_items, item_from, item_row
from .schema import items

_KEYS = sa.select(items.c.id, items.c.key)
_NAMES_IN_A_MESSAGE = 5


@dataclass(frozen=True)
class Imported:
    """What an import added."""

    items: Counter[Kind]
    """New items by kind, with the sentences that topics put in the queue."""
    labels: int
    known: int
    """Records whose item was there already, or earlier in the same import."""
    differing: tuple[str, ...]
    """Ids of known items that came with other references, group or language, which were ignored."""

    @property
    def summary(self) -> str:
        counts: dict[str, int] = {
            kind: self.items[kind] for kind in ("cluster", "topic", "sentence")
        }
        added = in_words(counts | {"label": self.labels}) or "nothing new"
        known = f" Already there: {in_words({'item': self.known})}." if self.known else ""
        return f"Added {added}.{known}"

    @property
    def warning(self) -> str | None:
        if not self.differing:
            return None
        return (
            f"Kept the first references, group and language of {_listed(self.differing)}. "
            "To use the new ones, give other ids or import into another collection."
        )


@dataclass(frozen=True)
class _Arrival:
    collection: str
    record: Record
    rank: int = 0

    @property
    def identity(self) -> Identity:
        return self.collection, self.record.item.kind, self.record.item.id


def import_records(database: Database, records: Sequence[tuple[str, Record]]) -> Imported:
    """Store each record in the collection that it is paired with."""
    # The slow work comes before the lock, so that annotators can go on saving.
    given = [_Arrival(collection, _completed(record)) for collection, record in records]
    arrivals = [*_implied_topics(given), *given]
    with database.read() as connection:
        # Sentences go first, so that one that is also among the records keeps its rank.
        arrivals = [*_sentences_of_new_topics(connection, arrivals), *arrivals]
    with database.write() as connection:
        stored = find_items(connection, (arrival.identity for arrival in arrivals))
        held = {identity: item_from(row) for identity, row in stored.items()}
        new: list[_Arrival] = []
        for arrival in arrivals:
            if arrival.identity not in held:
                held[arrival.identity] = arrival.record.item
                new.append(arrival)
        _refuse_conflicts(arrivals, held)
        if new:
            rows = [item_row(each.collection, each.record.item, each.rank) for each in new]
            connection.execute(items.insert(), rows)
        labels = _store_labels(connection, [each for each in given if each.record.labels])
    differing = (
        each.record.item.id
        for each in given
        if each.record.item != replace(held[each.identity], documents=each.record.item.documents)
    )
    return Imported(
        items=Counter(arrival.record.item.kind for arrival in new),
        labels=labels,
        known=len(given) - len({arrival.identity for arrival in given} - stored.keys()),
        differing=tuple(dict.fromkeys(differing)),
    )


def _completed(record: Record) -> Record:
    return replace(record, labels=tuple(completed(record.item, label) for label in record.labels))


def _implied_topics(given: Sequence[_Arrival]) -> list[_Arrival]:
    # A topic's sentences share one object, and hashing its text for each of them would be slow.
    topics = {
        (arrival.collection, id(topic)): topic
        for arrival in given
        if (topic := arrival.record.topic)
    }
    return [_Arrival(collection, Record(topic)) for (collection, _), topic in topics.items()]


def _sentences_of_new_topics(
    connection: sa.Connection, arrivals: Sequence[_Arrival]
) -> Iterator[_Arrival]:
    topics = {each.identity: each for each in arrivals if each.record.item.kind == "topic"}
    stored = find_items(connection, topics, _KEYS)
    for identity, arrival in topics.items():
        if identity not in stored:
            for rank, sentence in enumerate(_to_annotate(arrival.record.item)):
                yield _Arrival(arrival.collection, Record(sentence), rank)


def _to_annotate(item: Item) -> list[Item]:
    from ..summary import sentences_to_annotate

    topic = Analyzer(tagged=False).topic(item)
    return [topic_sentence(item, *topic.places[index]) for index in sentences_to_annotate(topic)]


def _refuse_conflicts(arrivals: Sequence[_Arrival], held: dict[Identity, Item]) -> None:
    conflicts = dict.fromkeys(
        each.identity for each in arrivals if not _fits(each.record, held[each.identity])
    )
    if not conflicts:
        return
    named = [f'{kind} "{id}" in "{collection}"' for collection, kind, id in conflicts]
    raise WordpathError(
        f"Nothing was imported, because one id stands for two different texts: {_listed(named)}. "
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


def _store_labels(connection: sa.Connection, arrivals: Sequence[_Arrival]) -> int:
    keys = find_items(connection, (arrival.identity for arrival in arrivals), _KEYS)
    entries = [
        Entry(keys[arrival.identity].key, arrival.collection, arrival.record.item.kind, label)
        for arrival in arrivals
        for label in arrival.record.labels
    ]
    return import_labels(connection, entries)
