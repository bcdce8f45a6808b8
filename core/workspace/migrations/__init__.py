"""Bringing a database to today's schema. Alembic is slow to import, so it loads only if needed."""

from __future__ import annotations

import threading
from pathlib import Path

import sqlalchemy as sa

from ...errors import WordpathError
from ..database import Database

REVISIONS = ("0001", "0002", "0003", "0004", "0005", "0006", "0007", "0008", "0009")
"""Every revision in versions/, oldest first."""

# Alembic keeps the running migration in module globals.
_ALEMBIC_LOCK = threading.Lock()


def migrate(database: Database) -> None:
    with database.read() as connection:
        current = _is_current(connection)
        if not current and stored_revision(connection) is None:
            database.check_suitable(connection)
    database.prepare()
    if not current:
        with _ALEMBIC_LOCK, database.write() as connection:
            # Another process may have done it while this one waited for the lock.
            if not _is_current(connection):
                _upgrade(connection)


def stored_revision(connection: sa.Connection) -> str | None:
    if not sa.inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(sa.text("SELECT version_num FROM alembic_version"))
    return revision


def _is_current(connection: sa.Connection) -> bool:
    revision = stored_revision(connection)
    if revision is not None and revision not in REVISIONS:
        raise WordpathError(
            f"The workspace has format {revision}, from a newer Wordpath; this one reads up to "
            f"{REVISIONS[-1]}. Nothing was changed. Upgrade Wordpath to open it."
        )
    return revision == REVISIONS[-1]


def _upgrade(connection: sa.Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(
        attributes={"connection": connection, "upgrading_from": stored_revision(connection)}
    )
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    command.upgrade(config, REVISIONS[-1])
