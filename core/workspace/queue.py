"""What an annotator labels next, has just labelled, and has left."""

from __future__ import annotations

import sqlalchemy as sa

from ..files import SAMPLE
from ..records import Kind
from .assignments import Assignments
from .database import Database
from .items import StoredItem, within
from .labels import StoredLabel, items_by_key
from .priorities import PriorityStore
from .rows import CURRENT_ROWS, label_from
from .schema import annotators, current_labels, items, labels


class Queue:
    """Where `collection` is None, every collection counts, the sample too.

    `assignments` says what each annotator labels next, and how far they are.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self.assignments = Assignments(database)
        self.priorities = PriorityStore(database)

    def unjudged(self, kind: Kind, collection: str | None = None) -> list[int]:
        """Keys of the items, outside the sample, that no person has done more than skip."""
        judged = sa.exists().where(
            current_labels.c.item_key == items.c.key,
            current_labels.c.outcome != "skip",
            labels.c.key == current_labels.c.label_key,
            labels.c.origin == "person",
        )
        query = sa.select(items.c.key).where(
            *within(items, kind, collection), items.c.collection != SAMPLE, ~judged
        )
        with self._database.read() as connection:
            return list(connection.scalars(query.order_by(items.c.key)))

    def items(self, keys: list[int]) -> list[StoredItem]:
        with self._database.read() as connection:
            found = items_by_key(connection, keys)
        return [found[key] for key in keys]

    def recent(
        self, annotator: str, kind: Kind, count: int, collection: str | None = None
    ) -> list[StoredLabel]:
        """The annotator's current labels, skips included, the last saved first."""
        query = CURRENT_ROWS.where(_by(annotator), *within(current_labels, kind, collection))
        query = query.order_by(current_labels.c.label_key.desc()).limit(count)
        with self._database.read() as connection:
            rows = connection.execute(query).all()
            stored = items_by_key(connection, (row.item_key for row in rows))
        return [StoredLabel(stored[row.item_key], label_from(row)) for row in rows]


def _by(annotator: str) -> sa.ColumnElement[bool]:
    key = sa.select(annotators.c.key).where(annotators.c.name == annotator).correlate(None)
    return current_labels.c.annotator_key == key.scalar_subquery()
