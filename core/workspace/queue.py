"""What the queue is worked out from: holds on items, and who has labelled or opened what."""

from __future__ import annotations

import secrets
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

import sqlalchemy as sa

from ..records import Kind
from .corpus.items import StoredItem, items_by_key, within
from .corpus.labels import StoredLabel
from .corpus.rows import CURRENT_ROWS, in_campaign, label_from, present
from .database import Database, batches
from .people.annotators import ensure_annotator
from .schema import (
    access_links,
    annotators,
    assignments,
    crowd_workers,
    current_labels,
    items,
    labels,
    opened_collections,
)
from .settings import QUEUE_EDITION, queue_edition, update_settings

_NEWEST = sa.select(
    *(sa.select(sa.func.max(table.c.key)).scalar_subquery() for table in (items, labels))
)
_AFTER, _UP_TO = sa.bindparam("after", type_=sa.Integer), sa.bindparam("up_to", type_=sa.Integer)
# By key alone: a condition on the collection would tempt the planner to scan all of it.
_NEW_LABELS = (
    sa.select(labels.c.item_key, annotators.c.name, labels.c.outcome, labels.c.origin)
    .join_from(labels, annotators)
    .where(
        labels.c.key > _AFTER,
        labels.c.key <= _UP_TO,
        sa.exists().where(
            current_labels.c.item_key == labels.c.item_key,
            current_labels.c.annotator_key == labels.c.annotator_key,
            current_labels.c.campaign == sa.bindparam("campaign"),
            current_labels.c.label_key == labels.c.key,
        ),
    )
)
_AT_BATCH = sa.exists().where(
    crowd_workers.c.annotator == annotators.c.name, crowd_workers.c.stage == "batch"
)
_HOLDS = (
    sa.select(assignments.c.item_key, annotators.c.name, assignments.c.expires, _AT_BATCH)
    .join_from(assignments, annotators)
    .where(assignments.c.campaign == sa.bindparam("campaign"))
)
_LEFT_OUT = sa.select(annotators.c.name).where(annotators.c.left_out_of_gold)
_LEFT_OUT_OR_REVOKED = _LEFT_OUT.union(
    sa.select(annotators.c.name)
    .join_from(access_links, annotators)
    .where(access_links.c.revoked.is_not(None))
)


class Queue:
    """Where `collection` is None, every collection counts, the sample too."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def items(self, keys: list[int]) -> list[StoredItem]:
        with self._database.read() as connection:
            found = items_by_key(connection, keys)
        return [found[key] for key in keys]

    def recent(
        self,
        annotator: str,
        kind: Kind,
        count: int,
        collection: str | None = None,
        campaign: str | None = None,
    ) -> list[StoredLabel]:
        """The annotator's current labels, skips included, the last saved first."""
        query = CURRENT_ROWS.where(_by(annotator), *within(current_labels, kind, collection))
        query = query.where(*in_campaign(campaign))
        query = query.order_by(current_labels.c.label_key.desc()).limit(count)
        return self._labels(query)

    def earliest(self, annotator: str, item_keys: list[int], count: int) -> list[StoredLabel]:
        """The annotator's current labels on these items, the first saved first."""
        query = CURRENT_ROWS.where(_by(annotator), current_labels.c.item_key.in_(item_keys))
        return self._labels(query.order_by(current_labels.c.label_key).limit(count))

    def _labels(self, query: sa.Select[Any]) -> list[StoredLabel]:
        with self._database.read() as connection:
            rows = connection.execute(query).all()
            stored = items_by_key(connection, (row.item_key for row in rows))
        return [StoredLabel(stored[row.item_key], label_from(row)) for row in rows]

    def edition(self) -> str | None:
        """It changes when items are removed, restored or renamed."""
        with self._database.read() as connection:
            return queue_edition(connection)

    def note_opened(self, annotator: str, campaign: str, collection: str) -> None:
        """Record, before they are sent any, that an annotator is given a collection's items."""
        if self.has_opened(annotator, campaign, collection):
            return
        # The editor asks again, and should say meanwhile that it is waiting.
        with self._database.write(patience=2) as connection:
            if not _has_opened(connection, annotator, campaign, collection):
                row = {"annotator": annotator, "campaign": campaign, "collection": collection}
                connection.execute(opened_collections.insert().values(row))

    def has_opened(self, annotator: str, campaign: str, collection: str) -> bool:
        with self._database.read() as connection:
            return _has_opened(connection, annotator, campaign, collection)


def newest_keys(connection: sa.Connection) -> tuple[int, int]:
    """Of an item and of a label, or 0."""
    item, label = connection.execute(_NEWEST).one()
    return item or 0, label or 0


def item_ranks(connection: sa.Connection, keys: Iterable[int]) -> Iterator[Sequence[Any]]:
    """The key, rank, kind and collection of each that is not removed."""
    query = sa.select(items.c.key, items.c.rank, items.c.kind, items.c.collection)
    for batch in batches(keys):
        yield from connection.execute(query.where(items.c.key.in_(batch), present(items)))


def next_in_queue(
    connection: sa.Connection, kind: Kind, collection: str, after: tuple[int, int], count: int
) -> Sequence[Sequence[Any]]:
    """The rank and key of each of the items that follow a rank and key."""
    rank, key = after
    query = sa.select(items.c.rank, items.c.key).where(*within(items, kind, collection))
    query = query.order_by(items.c.rank, items.c.key).limit(count)
    # In two steps, since SQLite would seek a pair by its rank alone.
    same_rank = connection.execute(query.where(items.c.rank == rank, items.c.key > key)).all()
    return same_rank or connection.execute(query.where(items.c.rank > rank)).all()


def labels_between(
    connection: sa.Connection, campaign: str, after: int, up_to: int
) -> Iterable[Sequence[Any]]:
    """The item's key, annotator, outcome and origin of each current label in a range of keys."""
    return connection.execute(_NEW_LABELS, {"campaign": campaign, "after": after, "up_to": up_to})


def absent_names(connection: sa.Connection, *, revoked_too: bool) -> frozenset[str]:
    """Those who are left out of gold, and perhaps those whose link is revoked."""
    return frozenset(connection.scalars(_LEFT_OUT_OR_REVOKED if revoked_too else _LEFT_OUT))


def invalidate_queue(connection: sa.Connection) -> None:
    """Make every server work its queues out anew. Any change but appending rows needs this."""
    update_settings(connection, {QUEUE_EDITION: secrets.token_hex(8)})


def read_holds(connection: sa.Connection, campaign: str) -> Iterable[Sequence[Any]]:
    """The item's key, annotator and expiry of each, and whether it is for a crowd's batch."""
    return connection.execute(_HOLDS, {"campaign": campaign})


def replace_holds(
    connection: sa.Connection,
    campaign: str,
    annotator: str,
    old: Iterable[int],
    new: list[int],
    lasting: timedelta,
) -> None:
    """Everyone's expired holds go too."""
    holder, now = ensure_annotator(connection, annotator, is_model=False), datetime.now(UTC)
    theirs = (assignments.c.annotator_key == holder) & assignments.c.item_key.in_(list(old))
    theirs &= assignments.c.campaign == campaign
    connection.execute(assignments.delete().where(theirs | (assignments.c.expires <= now)))
    if new:
        hold = {"campaign": campaign, "annotator_key": holder, "expires": now + lasting}
        connection.execute(assignments.insert(), [hold | {"item_key": key} for key in new])


def _has_opened(connection: sa.Connection, annotator: str, campaign: str, collection: str) -> bool:
    query = opened_collections.select().filter_by(
        annotator=annotator, campaign=campaign, collection=collection
    )
    return connection.execute(query).first() is not None


def _by(annotator: str) -> sa.ColumnElement[bool]:
    key = sa.select(annotators.c.key).where(annotators.c.name == annotator).correlate(None)
    return current_labels.c.annotator_key == key.scalar_subquery()
