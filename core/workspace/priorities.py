"""The queue's priorities, which are computed elsewhere and handed down as values."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

import sqlalchemy as sa

from ..records import Kind
from .database import Database
from .schema import priorities


@dataclass(frozen=True)
class Priorities:
    model: int | None = None
    """The id of the stored model that gave them, or None for the starter."""
    by_key: Mapping[int, float] = field(default_factory=dict)
    """By item. The highest goes first, and an item without one counts as 0."""


class PriorityStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, kind: Kind) -> Priorities:
        with self._database.read() as connection:
            return read_priorities(connection, kind)

    def set(self, kind: Kind, new: Priorities) -> None:
        row = {"kind": kind, "model_key": new.model, "by_key": list(new.by_key.items())}
        with self._database.write() as connection:
            row["edition"] = edition_of(connection, kind) + 1
            connection.execute(priorities.delete().where(priorities.c.kind == kind))
            connection.execute(priorities.insert().values(row))


def edition_of(connection: sa.Connection, kind: Kind) -> int:
    """A number that grows with each change, and is much cheaper to read than the priorities."""
    return connection.scalar(sa.select(priorities.c.edition).where(priorities.c.kind == kind)) or 0


def read_priorities(connection: sa.Connection, kind: Kind) -> Priorities:
    row = connection.execute(priorities.select().where(priorities.c.kind == kind)).first()
    return Priorities(row.model_key, dict(row.by_key)) if row else Priorities()
