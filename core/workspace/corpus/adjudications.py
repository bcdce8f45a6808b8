"""The organiser's gold. It is never a current label, so no count of annotators includes it."""

from __future__ import annotations

from dataclasses import replace
from datetime import UTC, datetime

import sqlalchemy as sa

from ...records import Label
from ..people.annotators import ensure_annotator
from ..schema import adjudications, items, labels
from .rows import LABEL_ROWS, label_row

ADJUDICATED_ROWS = LABEL_ROWS.join(adjudications, adjudications.c.label_key == labels.c.key).join(
    items, items.c.key == labels.c.item_key
)


def store_adjudication(
    connection: sa.Connection, item_key: int, label: Label, *, imported: bool
) -> bool:
    """Say whether it was new. An old export undoes neither a later decision nor an undoing."""
    stored = sa.select(labels.c.key).where(labels.c.item_key == item_key, labels.c.id == label.id)
    if connection.scalar(stored) is not None:
        return False
    time = label.time or datetime.now(UTC)
    author = ensure_annotator(connection, label.annotator, is_model=label.origin != "person")
    connection.execute(labels.insert(), label_row(item_key, author, replace(label, time=time)))
    decided = connection.scalar(
        sa.select(adjudications.c.time).where(adjudications.c.item_key == item_key)
    )
    if label.current and not (imported and decided and decided > time):
        remove_adjudication(connection, item_key)
        row = {"item_key": item_key, "label_key": connection.scalar(stored), "time": time}
        connection.execute(adjudications.insert(), row)
    return True


def remove_adjudication(connection: sa.Connection, item_key: int) -> None:
    connection.execute(adjudications.delete().where(adjudications.c.item_key == item_key))
