"""Saving labels, and reading them as current labels, history and gold."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import sqlalchemy as sa

from ..formats import SAMPLE, Label, Record
from ..text import Kind
from .database import Database, batches
from .items import Items, StoredItem, stored_item, within
from .revisions import Entry, append_labels, completed
from .rows import CURRENT_ROWS, LABEL_ROWS, find_topics, label_from
from .schema import annotators, current_labels, items, labels


@dataclass(frozen=True)
class StoredLabel:
    item: StoredItem
    label: Label


class Labels:
    """Where `collection` is None, the sample is left out: it has to be asked for by name."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, item_key: int, label: Label) -> bool:
        """Save a label for good, and say whether it was new: one sent again changes nothing.

        It supersedes the annotator's current label on the item, except that a skip never
        supersedes a judgement. DatabaseError means "send it again later"; any other
        WordpathError means that the label does not fit the item.
        """
        stored = Items(self._database).get(item_key)
        entry = Entry(item_key, stored.collection, stored.item.kind, completed(stored.item, label))
        with self._database.write() as connection:
            return append_labels(connection, [entry], imported=False) == 1

    def current(self, kind: Kind | None = None, collection: str | None = None) -> list[Record]:
        """The labelled items, each with its annotators' current labels, skips included."""
        return self._records(CURRENT_ROWS.where(*_scope(kind, collection)))

    def gold(self, kind: Kind | None = None, collection: str | None = None) -> list[Record]:
        """The answered items, each with one label: the latest of the current answers."""
        answers = CURRENT_ROWS.where(*_scope(kind, collection), labels.c.outcome == "answer")
        return [
            replace(record, labels=(max(reversed(record.labels), key=_time),))
            for record in self._records(answers)
        ]

    def count_gold(self, kind: Kind | None = None, collection: str | None = None) -> int:
        """The length of `gold`, without reading it."""
        query = sa.select(sa.func.count(current_labels.c.item_key.distinct())).where(
            *_scope(kind, collection), current_labels.c.outcome == "answer"
        )
        with self._database.read() as connection:
            return connection.execute(query).scalar_one()

    def history(self, item_key: int, annotator: str | None = None) -> list[Label]:
        """Every label that an item has had, in the order of saving."""
        query = LABEL_ROWS.where(labels.c.item_key == item_key).order_by(labels.c.key)
        if annotator is not None:
            query = query.where(annotators.c.name == annotator)
        with self._database.read() as connection:
            return [*map(label_from, connection.execute(query))]

    def _records(self, query: sa.Select[Any]) -> list[Record]:
        """In the order of saving, which importing an export reproduces."""
        by_item: dict[int, list[Label]] = {}
        with self._database.read() as connection:
            for row in connection.execute(query.order_by(labels.c.key)):
                by_item.setdefault(row.item_key, []).append(label_from(row))
            stored = items_by_key(connection, by_item)
            found = [stored[key] for key in by_item]
            topics = find_topics(connection, [(each.collection, each.item) for each in found])
        return [
            Record(each.item, tuple(by_item[each.key]), topic, each.collection)
            for each, topic in zip(found, topics, strict=True)
        ]


def items_by_key(connection: sa.Connection, keys: Iterable[int]) -> dict[int, StoredItem]:
    return {
        row.key: stored_item(row)
        for batch in batches(keys)
        for row in connection.execute(items.select().where(items.c.key.in_(batch)))
    }


def _scope(kind: Kind | None, collection: str | None) -> list[sa.ColumnElement[bool]]:
    conditions = within(current_labels, kind, collection)
    if collection is None:
        conditions.append(current_labels.c.collection != SAMPLE)
    return conditions


def _time(label: Label) -> float:
    return label.time.timestamp() if label.time else 0.0
