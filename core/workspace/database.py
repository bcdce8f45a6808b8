"""Connections and transactions: all that differs between SQLite and PostgreSQL.

On both, writers take one lock for the whole workspace, so a store may read and then write within
`Database.write` without a race. Readers never wait.
"""

from __future__ import annotations

import os
import sqlite3
import time
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import TypeVar

import sqlalchemy as sa

from ..errors import WordpathError

_PATIENCE_SECONDS = 15.0
_PARAMETERS_A_QUERY = 500
_POSTGRES_LOCK = int.from_bytes(b"wordpath")
# Left alone, the driver waits minutes for a machine that has gone. The URL can say otherwise.
_POSTGRES_TIMEOUTS = {"connect_timeout": "5", "keepalives_idle": "10", "tcp_user_timeout": "30000"}

T = TypeVar("T")


class DatabaseError(WordpathError):
    """The database is locked, full, damaged or gone. The same call may succeed later."""

    def __init__(self, cause: object) -> None:
        reason = str(cause).strip().partition("\n")[0]
        super().__init__(
            f"The workspace's database cannot be used: {reason}. Check that it is "
            "still there, that its disk has room and that no program locks it, then try again."
        )


class Database(ABC):
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine

    @contextmanager
    def read(self) -> Iterator[sa.Connection]:
        """A connection on which each statement sees all that was committed before it."""
        try:
            self._check_present()
            with self._engine.connect() as connection:
                yield connection
        except sa.exc.DBAPIError as error:
            raise DatabaseError(error.orig) from error
        except (sa.exc.TimeoutError, OSError) as error:
            raise DatabaseError(error) from error

    @contextmanager
    def write(self, patience: float | None = None) -> Iterator[sa.Connection]:
        """A transaction that holds the write lock, after waiting `patience` seconds at most."""
        with self.read() as connection:
            self._lock(connection, round(1000 * (patience or _PATIENCE_SECONDS)))
            yield connection
            connection.commit()

    def close(self) -> None:
        self._engine.dispose()

    def prepare(self) -> None:  # noqa: B027
        """Make the settings that last, once the database is known to be of a readable version."""

    def _check_present(self) -> None:  # noqa: B027
        """Fail if the database has gone in a way that its driver would not notice."""

    @abstractmethod
    def _lock(self, connection: sa.Connection, milliseconds: int) -> None: ...


class SqliteDatabase(Database):
    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            # SQLite makes the file: closing a handle of our own would release its locks.
            self._connect().close()
            self._identity = path.stat()
        except (OSError, sqlite3.Error) as error:
            raise DatabaseError(f"{path} does not open ({error})") from error
        super().__init__(
            sa.create_engine(
                "sqlite://", creator=self._connect, poolclass=sa.QueuePool, max_overflow=-1
            )
        )

    def prepare(self) -> None:
        # SQLite does not wait for the lock that a change of journal needs.
        deadline = time.monotonic() + _PATIENCE_SECONDS
        with self.read() as connection:
            while True:
                try:
                    connection.exec_driver_sql("PRAGMA journal_mode = WAL").close()
                    return
                except sa.exc.OperationalError as error:
                    if "locked" not in str(error.orig) or time.monotonic() > deadline:
                        raise
                    time.sleep(0.02)

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self._path, timeout=_PATIENCE_SECONDS, isolation_level=None, check_same_thread=False
        )
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA foreign_keys = ON")
        return connection

    def _check_present(self) -> None:
        # An open connection would go on saving labels into a deleted file.
        if not (self._path.exists() and os.path.samestat(self._path.stat(), self._identity)):
            raise DatabaseError(f"{self._path} was moved, deleted or replaced while it was open")

    def _lock(self, connection: sa.Connection, milliseconds: int) -> None:
        connection.exec_driver_sql(f"PRAGMA busy_timeout = {milliseconds}").close()
        connection.exec_driver_sql("BEGIN IMMEDIATE")


class PostgresDatabase(Database):
    def __init__(self, url: str) -> None:
        # The URL may hold a password, so no message repeats it.
        advice = "Set WORDPATH_DATABASE_URL to postgresql://USER:PASSWORD@HOST/NAME, or unset it."
        if url.count("@") > 1:
            # The end of the password would be taken for the host, which messages do name.
            raise WordpathError(
                "The database's URL has more than one @, so its host is unclear. "
                "Write an @ in the name or the password as %40."
            )
        try:
            parsed = sa.make_url(url)
            if parsed.drivername in ("postgres", "postgresql"):
                parsed = parsed.set(drivername="postgresql+psycopg")
            if parsed.get_backend_name() != "postgresql":
                raise ValueError(parsed.get_backend_name())
            engine = sa.create_engine(
                parsed.set(query={**_POSTGRES_TIMEOUTS, **parsed.query}),
                # At a stricter level, a writer would not see what was saved while it waited.
                isolation_level="READ COMMITTED",
                pool_pre_ping=True,
                # Writers that wait for the lock must leave connections for readers.
                pool_size=10,
                max_overflow=25,
            )
            super().__init__(engine)
        except (sa.exc.ArgumentError, ValueError):
            raise WordpathError(f"The database's URL is not a PostgreSQL one. {advice}") from None
        except ImportError as error:
            raise WordpathError(
                "PostgreSQL needs a driver that is not installed. "
                'Run `pip install "psycopg[binary]"` in Wordpath\'s environment.'
            ) from error

    def _lock(self, connection: sa.Connection, milliseconds: int) -> None:
        connection.exec_driver_sql("SET LOCAL synchronous_commit = on")
        connection.exec_driver_sql(f"SET LOCAL lock_timeout = {milliseconds}")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_POSTGRES_LOCK})")


def batches(values: Iterable[T]) -> Iterator[list[T]]:
    """Lists that are short enough for an IN clause."""
    remaining = iter(values)
    while batch := list(islice(remaining, _PARAMETERS_A_QUERY)):
        yield batch
