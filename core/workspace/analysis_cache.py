"""Tags and parses that outlive the process."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from contextlib import suppress

import sqlalchemy as sa

from .database import Database, DatabaseError, batches
from .schema import analyses

# Tagging again later costs less than keeping a page waiting now.
_PATIENCE_SECONDS = 0.2


class AnalysisCache:
    """An `AnalysisStore`. When the database fails it forgets, and the caller carries on."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get_many(self, keys: Collection[str]) -> Mapping[str, str]:
        with suppress(DatabaseError), self._database.read() as connection:
            return _find(connection, keys)
        return {}

    def put_many(self, entries: Mapping[str, str]) -> None:
        with suppress(DatabaseError), self._database.write(_PATIENCE_SECONDS) as connection:
            if new := entries.keys() - _find(connection, entries).keys():
                rows = [{"digest": key, "tags": entries[key]} for key in new]
                connection.execute(analyses.insert(), rows)


def _find(connection: sa.Connection, keys: Collection[str]) -> dict[str, str]:
    return {
        row.digest: row.tags
        for batch in batches(keys)
        for row in connection.execute(analyses.select().where(analyses.c.digest.in_(batch)))
    }
