"""The items of a workspace, by collection and kind."""

from __future__ import annotations

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from types import SimpleNamespace
from typing import Any, cast

import sqlalchemy as sa

from ...errors import WordpathError
from ...records import Item, Kind
from ..database import Database, batches
from ..schema import former_ids, former_names, item_counts, items, opened_collections
from .counts import count_new
from .rows import (
    ITEMS_AS_TEXT,
    Identity,
    Removal,
    find_removed,
    find_rows,
    find_topics,
    item_from,
    item_from_text,
    item_row,
    present,
    removed,
)

_KEYS = sa.select(items.c.id, items.c.key)
_BY_KEYS = ITEMS_AS_TEXT.where(items.c.key.in_(sa.bindparam("keys", expanding=True)))
# Columns without their types take JSON that was encoded before the lock.
_INSERT_ENCODED = sa.table(items.name, *map(sa.column, items.c.keys())).insert()
_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_ENCODED_COLUMNS = ("references", "documents")


@dataclass(frozen=True)
class StoredItem:
    key: int
    """Its row. A restore can give that to another item, so no page or browser keeps it."""
    collection: str
    item: Item
    removed: Removal = ""

    @property
    def identity(self) -> Identity:
        return self.collection, self.item.kind, self.item.id

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.collection, self.item)


@dataclass(frozen=True)
class Collection:
    name: str
    clusters: int
    sentences: int
    topics: int
    labels: int
    """Current labels, other than skips."""

    @property
    def counts(self) -> dict[str, int]:
        """By singular noun."""
        kinds = {"cluster": self.clusters, "topic": self.topics, "sentence": self.sentences}
        return kinds | {"label": self.labels}


class Items:
    """Removed items are left out, except by `get`, `recall`, `ever_called` and `removed`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, key: int) -> StoredItem:
        with self._database.read() as connection:
            row = connection.execute(items.select().where(items.c.key == key)).first()
        if row is None:
            raise WordpathError(f"This workspace has no item number {key}. Reload the page.")
        return stored_item(row)

    def find(self, collection: str, kind: str, id: str) -> StoredItem | None:
        with self._database.read() as connection:
            rows = find_rows(connection, [(collection, kind, id)])
        return next(map(stored_item, rows.values()), None)

    def recall(
        self, collection: str, kind: str, id: str, shown: str, annotator: str = ""
    ) -> StoredItem:
        """The very item that a page or a browser showed, by its fingerprint, or WordpathError.

        It may have been removed since, or have another id, or its collection another name.
        """
        # Nearly every save names a present item, under a name that no other collection has had.
        usual = items.select().where(
            *within(items, None, collection),
            items.c.kind == kind,
            items.c.id == id,
            ~sa.exists().where(former_names.c.name == collection),
        )
        with self._database.read() as connection:
            row = connection.execute(usual).first()
        if row and (stored := stored_item(row)).fingerprint == shown:
            return stored
        found = self.ever_called(collection, kind, id, annotator)
        for stored in found:
            if shown == stored.fingerprint or shown in self.fingerprints(stored):
                return stored
        now = "has other text now" if found else "is no longer in the workspace"
        raise WordpathError(
            f'The item "{id}" of "{collection}" {now}, as after a restore from a backup. '
            "It can be labelled once the organiser has imported it again."
        )

    def ever_called(
        self, collection: str, kind: str, id: str, annotator: str = ""
    ) -> list[StoredItem]:
        """Present ones come first, and of those, one in a collection given to the annotator."""
        renamed = sa.select(former_names.c.collection).filter_by(name=collection)
        moved = sa.select(former_ids.c.item_key).filter_by(id=id)
        opened = sa.select(opened_collections.c.collection).filter_by(annotator=annotator)
        with self._database.read() as connection:
            names = dict.fromkeys([collection, *connection.scalars(renamed)])
            identities = [(name, kind, id) for name in names]
            rows = [*find_rows(connection, identities).values()]
            rows += [row for _, row in find_removed(connection, identities)]
            others = items_by_key(connection, connection.scalars(moved).all()).values()
            found = [*map(stored_item, rows)]
            found += [one for one in others if one.collection in names and one.item.kind == kind]
            given = set(connection.scalars(opened)) if len(found) > 1 else set()
        return sorted(found, key=lambda one: (bool(one.removed), one.collection not in given))

    def fingerprints(self, stored: StoredItem) -> set[str]:
        """Under every id that it has had, and every name of its collection."""
        old_names = sa.select(former_names.c.name).filter_by(collection=stored.collection)
        old_ids = sa.select(former_ids.c.id).filter_by(item_key=stored.key)
        with self._database.read() as connection:
            names = {stored.collection, *connection.scalars(old_names)}
            ids = {stored.item.id, *connection.scalars(old_ids)}
        return {fingerprint(name, replace(stored.item, id=id)) for name in names for id in ids}

    def all(
        self, kind: Kind | None = None, collection: str | None = None, *, limit: int | None = None
    ) -> list[StoredItem]:
        """In the order of import, the sample's included."""
        query = items.select().where(*within(items, kind, collection)).order_by(items.c.key)
        with self._database.read() as connection:
            return [*map(stored_item, connection.execute(query.limit(limit)))]

    def removed(self) -> list[StoredItem]:
        """Each under every name that its collection has had, since a new one may have taken it."""
        with self._database.read() as connection:
            found = [*map(stored_item, connection.execute(items.select().where(removed(items))))]
            renamed = connection.execute(former_names.select()).all()
        return found + [
            replace(one, collection=row.name)
            for row in renamed
            for one in found
            if one.collection == row.collection
        ]

    def count(self, kind: Kind | None = None, collection: str | None = None) -> int:
        with self._database.read() as connection:
            return count_items(connection, kind, collection)

    def collections(self) -> list[Collection]:
        """In the order of their names."""
        with self._database.read() as connection:
            return counted_collections(connection, present(item_counts))

    def names_today(self, names: Iterable[str]) -> list[str]:
        """Of the collections that have or had these names, and are not removed."""
        with self._database.read() as connection:
            here = set(collection_names(connection))
            renamed = connection.execute(former_names.select().order_by("key"))
            today = {row.name: row.collection for row in renamed if row.collection in here}
        today |= {name: name for name in here}
        return [*dict.fromkeys(today[name] for name in names if name in today)]

    def topic_of(self, sentence: StoredItem) -> Item | None:
        """The topic that a sentence was taken from, if any."""
        with self._database.read() as connection:
            return find_topics(connection, [(sentence.collection, sentence.item)])[0]


def fingerprint(collection: str, item: Item) -> str:
    """Names an item with the tokens that its labels count, alike in every copy of a workspace."""
    tokens = [sentence.words for sentence in item.sentences]
    named = json.dumps([collection, item.kind, item.id, tokens])
    return hashlib.sha256(named.encode()).hexdigest()[:24]


def counted_collections(
    connection: sa.Connection, which: sa.ColumnElement[bool]
) -> list[Collection]:
    """`which` is a condition on the table of counts."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for row in connection.execute(item_counts.select().where(which)):
        counts[row.collection].update({row.kind: row.total, "label": row.labels})
    return [
        Collection(name, found["cluster"], found["sentence"], found["topic"], found["label"])
        for name, found in sorted(counts.items())
    ]


def count_items(connection: sa.Connection, kind: Kind | None, collection: str | None) -> int:
    query = sa.select(item_counts.c.total).where(*within(item_counts, kind, collection))
    return sum(connection.scalars(query))


def items_by_key(connection: sa.Connection, keys: Iterable[int]) -> dict[int, StoredItem]:
    return {
        row.key: StoredItem(row.key, row.collection, item_from_text(row), row.removed)
        for batch in batches(keys)
        for row in connection.execute(_BY_KEYS, {"keys": batch})
    }


def find_items(connection: sa.Connection, identities: Iterable[Identity]) -> dict[Identity, Item]:
    return {at: item_from(row) for at, row in find_rows(connection, identities).items()}


def item_keys(connection: sa.Connection, identities: Iterable[Identity]) -> dict[Identity, int]:
    return {at: row.key for at, row in find_rows(connection, identities, _KEYS).items()}


def identities_in(connection: sa.Connection, collections: set[str]) -> list[Identity]:
    query = sa.select(items.c.collection, items.c.kind, items.c.id)
    rows = connection.execute(query.where(items.c.collection.in_(collections), present(items)))
    return [(collection, kind, id) for collection, kind, id in rows]


def collection_names(connection: sa.Connection) -> Sequence[str]:
    query = sa.select(item_counts.c.collection).where(present(item_counts))
    return connection.scalars(query.distinct()).all()


def encode_item(collection: str, item: Item, rank: int) -> dict[str, Any]:
    """The slow part of `insert_items`, which needs no lock."""
    row = item_row(collection, item, rank)
    return row | {name: _to_json(row[name]) for name in _ENCODED_COLUMNS}


def decode_item(encoded: dict[str, Any]) -> Item:
    decoded = {name: json.loads(encoded[name]) for name in _ENCODED_COLUMNS}
    return item_from(cast("sa.Row[Any]", SimpleNamespace(**encoded | decoded)))


def insert_items(connection: sa.Connection, encoded: list[dict[str, Any]]) -> None:
    if encoded:
        connection.execute(_INSERT_ENCODED, encoded)
        count_new(connection, encoded)


def stored_item(row: sa.Row[Any]) -> StoredItem:
    return StoredItem(row.key, row.collection, item_from(row), row.removed)


def within(
    table: sa.Table, kind: Kind | None, collection: str | None
) -> list[sa.ColumnElement[bool]]:
    """Conditions for a kind and a collection, where None means any. What is removed fails them."""
    wanted = {"kind": kind, "collection": collection}
    named = (table.c[name] == value for name, value in wanted.items() if value is not None)
    return [present(table), *named]


def joined_within(kind: Kind | None, collection: str | None) -> list[sa.ColumnElement[bool]]:
    """`within` for items that are joined to the few rows which a query is about.

    No index serves these conditions, or SQLite would start from every item of the collection.
    """
    wanted = {"removed": "", "kind": kind, "collection": collection}
    return [
        items.c[name].concat("") == value for name, value in wanted.items() if value is not None
    ]
