"""What an annotator labels next, has just labelled, and has left."""

from __future__ import annotations

import sqlalchemy as sa

from ..formats import SAMPLE
from ..text import Kind
from .assignments import Assignments
from .coverage import Progress as Progress
from .database import Database
from .items import Items, StoredItem, stored_item, within
from .labels import StoredLabel, items_by_key
from .priorities import PriorityStore
from .rows import CURRENT_ROWS, label_from
from .schema import annotators, current_labels, items, labels


class Queue:
    """Where `collection` is None, every collection counts, the sample too.

    Its own methods look at one annotator alone. `assignments` shares items among several.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self.assignments = Assignments(database)
        self.priorities = PriorityStore(database)

    def next(
        self,
        annotator: str,
        kind: Kind,
        count: int,
        collection: str | None = None,
        *,
        skipped: bool = False,
    ) -> list[StoredItem]:
        """The first items that the annotator has not labelled, or else those that they skipped.

        The order is that of import, except that every topic's best sentence comes before any
        topic's second best.
        """
        theirs = sa.exists().where(current_labels.c.item_key == items.c.key, _by(annotator))
        waiting = theirs.where(current_labels.c.outcome == "skip") if skipped else ~theirs
        query = items.select().where(*within(items, kind, collection), waiting)
        with self._database.read() as connection:
            rows = connection.execute(query.order_by(items.c.rank, items.c.key).limit(count))
            return [*map(stored_item, rows)]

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

    def progress(self, annotator: str, kind: Kind, collection: str | None = None) -> Progress:
        query = (
            sa.select(current_labels.c.outcome, sa.func.count())
            .where(_by(annotator), *within(current_labels, kind, collection))
            .group_by(current_labels.c.outcome)
        )
        with self._database.read() as connection:
            counts = {outcome: count for outcome, count in connection.execute(query)}  # noqa: C416
        skipped = counts.pop("skip", 0)
        total = Items(self._database).count(kind, collection)
        return Progress(total, sum(counts.values()), skipped)


def _by(annotator: str) -> sa.ColumnElement[bool]:
    key = sa.select(annotators.c.key).where(annotators.c.name == annotator).correlate(None)
    return current_labels.c.annotator_key == key.scalar_subquery()
