"""Trained models: JSON documents that are never changed, and the active one of each system.

Scores come later than the model, so they are kept beside its document.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

from ..errors import WordpathError
from .database import Database
from .schema import active_models, models


@dataclass(frozen=True)
class ModelEntry:
    """A model without its document, which can be large."""

    id: int
    system: str
    time: datetime
    active: bool
    scores: Mapping[str, float] = field(default_factory=dict)


class Models:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, system: str, document: Mapping[str, Any], *, active: bool = True) -> ModelEntry:
        """Store a model, by default as its system's active one."""
        now, scores = datetime.now(UTC), dict(document.get("scores", {}))
        insert = models.insert().values(
            system=system, time=now, document=dict(document), scores=scores
        )
        with self._database.write() as connection:
            id = connection.execute(insert.returning(models.c.key)).scalar_one()
            if active:
                _activate(connection, system, id)
        return ModelEntry(id, system, now, active=active, scores=scores)

    def all(self) -> list[ModelEntry]:
        """The newest first."""
        active = active_models.c.model_key.is_not(None)
        query = sa.select(models.c.key, models.c.system, models.c.time, active, models.c.scores)
        query = query.outerjoin_from(models, active_models).order_by(models.c.key.desc())
        with self._database.read() as connection:
            return [ModelEntry(*row) for row in connection.execute(query)]

    def get(self, id: int) -> dict[str, Any]:
        """A model's document."""
        with self._database.read() as connection:
            return dict(_field(connection, id, models.c.document))

    def set_scores(self, id: int, scores: Mapping[str, float]) -> None:
        with self._database.write() as connection:
            connection.execute(
                models.update().where(models.c.key == id).values(scores=dict(scores))
            )

    def deactivate(self, system: str) -> None:
        """Go back to the system's starter. Its models stay stored."""
        with self._database.write() as connection:
            connection.execute(active_models.delete().where(active_models.c.system == system))

    def activate(self, id: int) -> None:
        with self._database.write() as connection:
            _activate(connection, _field(connection, id, models.c.system), id)

    def active_ids(self) -> dict[str, int]:
        """By system. With the workspace's UUID, an id is a safe key for caching a loaded model."""
        with self._database.read() as connection:
            return {row.system: row.model_key for row in connection.execute(active_models.select())}


def _field(connection: sa.Connection, id: int, column: sa.ColumnElement[Any]) -> Any:
    value = connection.scalar(sa.select(column).where(models.c.key == id))
    if value is None:
        raise WordpathError(f"This workspace has no model {id}. Choose one of its stored models.")
    return value


def _activate(connection: sa.Connection, system: str, id: int) -> None:
    connection.execute(active_models.delete().where(active_models.c.system == system))
    connection.execute(active_models.insert().values(system=system, model_key=id))
