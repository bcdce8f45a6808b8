"""Items and labels to table rows and back."""

from __future__ import annotations

import json
import unicodedata
from collections.abc import Iterable
from dataclasses import fields
from functools import lru_cache
from typing import Any, Literal

import sqlalchemy as sa

from ...records import Item, Label, Place, stands_in
from ...text import Tokenized
from ..database import batches
from ..schema import annotators, current_labels, items, labels

Identity = tuple[str, str, str]
"""An item's collection, kind and id."""
Removal = Literal["", "collection", "item", "topic", "replaced"]
"""Not removed, or removed with its collection, by itself, with its topic, or by a replacement."""

_Documents = tuple[tuple[Tokenized, ...], ...]

# Spelt out, since a partial index does not serve a condition with a parameter.
_NOT_REMOVED = sa.literal_column("''", sa.Text)


def present(table: sa.Table) -> sa.ColumnElement[bool]:
    return table.c.removed == _NOT_REMOVED


def removed(table: sa.Table) -> sa.ColumnElement[bool]:
    return table.c.removed != _NOT_REMOVED


def searchable(*texts: str) -> str:
    """Without letter case, which SQLite folds only in ASCII and PostgreSQL by its locale."""
    text = unicodedata.normalize("NFKC", "\n".join(texts)).casefold()
    return text.replace("i\u0307", "i").replace("\u0131", "i").replace("\u2019", "'")


ITEMS_AS_TEXT: sa.Select[Any] = sa.select(
    *(column for column in items.c if column.name not in ("documents", "searchable")),
    sa.type_coerce(items.c.documents, sa.Text).label("documents"),
)
LABEL_ROWS = sa.select(labels, annotators.c.name.label("annotator")).join_from(labels, annotators)
CURRENT_EVEN_IF_REMOVED = LABEL_ROWS.join(
    current_labels, current_labels.c.label_key == labels.c.key
)
CURRENT_ROWS = CURRENT_EVEN_IF_REMOVED.where(present(current_labels))
_LABEL_FIELDS = [
    field.name for field in fields(Label) if field.name in {*labels.c.keys(), "annotator"}
]


def in_campaign(id: str | None) -> list[sa.ColumnElement[bool]]:
    """The condition on current labels, where None means any campaign."""
    return [] if id is None else [current_labels.c.campaign == id]


def item_row(collection: str, item: Item, rank: int) -> dict[str, Any]:
    return {
        "collection": collection,
        "kind": item.kind,
        "id": item.id,
        "group": item.group,
        "language": item.language,
        "topic": item.place and item.place.topic,
        "document": item.place and item.place.document,
        "position": item.place and item.place.position,
        "rank": rank,
        "removed": "",
        "searchable": searchable_item(item),
        "references": item.references,
        "documents": [
            [(sentence.words, [*bytes(sentence.spaces)]) for sentence in document]
            for document in item.documents
        ],
    }


def searchable_item(item: Item) -> str:
    return searchable(item.id, *(sentence.text for sentence in item.sentences))


def item_from(row: sa.Row[Any]) -> Item:
    return _item(row, _documents(row.documents))


def item_from_text(row: sa.Row[Any]) -> Item:
    """Of a row of `ITEMS_AS_TEXT`."""
    read = _read_cluster if row.kind == "cluster" else _read_documents
    return _item(row, read(row.documents))


def _item(row: sa.Row[Any], documents: _Documents) -> Item:
    place = None if row.topic is None else Place(row.topic, row.document, row.position)
    return Item(row.kind, row.id, documents, tuple(row.references), row.group, row.language, place)


def _documents(stored: Any) -> _Documents:
    return tuple(
        tuple(Tokenized(tuple(words), tuple(map(bool, spaces))) for words, spaces in document)
        for document in stored
    )


def _read_documents(text: str) -> _Documents:
    return _documents(json.loads(text))


# Every save reads the thirty clusters around it. A sentence is quick to read, and a topic large.
_read_cluster = lru_cache(maxsize=256)(_read_documents)


def label_row(item_key: int, annotator_key: int, label: Label) -> dict[str, Any]:
    values = {name: getattr(label, name) for name in _LABEL_FIELDS if name != "annotator"}
    values["searchable"] = searchable(label.text, label.comment)
    return values | {"item_key": item_key, "annotator_key": annotator_key}


def label_from(row: sa.Row[Any]) -> Label:
    values: dict[str, Any] = {name: getattr(row, name) for name in _LABEL_FIELDS}
    values.update(
        path=tuple(map(tuple, row.path)), keep=tuple(row.keep), dropped=tuple(row.dropped)
    )
    return Label(**values)


def find_rows(
    connection: sa.Connection, identities: Iterable[Identity], query: sa.Select[Any] | None = None
) -> dict[Identity, sa.Row[Any]]:
    """The rows of those that are present. `query` can narrow the columns, but must keep the id."""
    query = items.select() if query is None else query
    return dict(_rows(connection, identities, query.where(present(items))))


def find_removed(
    connection: sa.Connection, identities: Iterable[Identity]
) -> list[tuple[Identity, sa.Row[Any]]]:
    """Several removed items can have one id. The latest come first."""
    query = items.select().where(removed(items))
    return sorted(_rows(connection, identities, query), key=lambda found: -found[1].key)


def _rows(
    connection: sa.Connection, identities: Iterable[Identity], query: sa.Select[Any]
) -> list[tuple[Identity, sa.Row[Any]]]:
    wanted: dict[tuple[str, str], set[str]] = {}
    for collection, kind, id in identities:
        wanted.setdefault((collection, kind), set()).add(id)
    return [
        ((collection, kind, row.id), row)
        for (collection, kind), ids in wanted.items()
        for batch in batches(ids)
        for row in connection.execute(
            query.where(
                items.c.collection == collection, items.c.kind == kind, items.c.id.in_(batch)
            )
        )
    ]


def find_topics(connection: sa.Connection, sentences: list[tuple[str, Item]]) -> list[Item | None]:
    """The topic of each item of a collection, or None. Each topic is read once."""
    wanted = [(name, "topic", item.place.topic if item.place else "") for name, item in sentences]
    topics = {identity: item_from(row) for identity, row in find_rows(connection, wanted).items()}
    return [
        topics[identity] if identity in topics and stands_in(item, topics[identity]) else None
        for identity, (_, item) in zip(wanted, sentences, strict=True)
    ]
