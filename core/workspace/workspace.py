"""A workspace: one database, and a store for each job that is done on it."""

from __future__ import annotations

from pathlib import Path

import sqlalchemy as sa

from ..errors import WordpathError
from ..hosting import demo_folder
from ..locations import FILE_NAME, database_url, may_hold_workspace, workspace_folder
from ..records import Analyzer
from . import schema
from .analysis_cache import AnalysisCache
from .campaigns import Campaigns
from .corpus.items import Items
from .corpus.labels import Labels
from .database import (
    Database,
    PostgresDatabase,
    ReadOnlySqliteDatabase,
    SqliteDatabase,
    is_read_only,
)
from .jobs import Jobs
from .migrations import migrate, stored_revision
from .models import Models
from .people.access import Access
from .people.completion_codes import IssuedCodes
from .queue import Queue
from .sandbox import SandboxDatabase
from .settings import Settings
from .votes import Votes


class Workspace:
    """Safe to share between threads, and to open in several processes at once."""

    def __init__(self, folder: Path, database: Database) -> None:
        self.database = database
        self.folder = folder
        self.read_only = isinstance(database, ReadOnlySqliteDatabase)
        with database.read() as connection:
            self.uuid: str = connection.execute(sa.select(schema.workspace.c.uuid)).scalar_one()
        self.settings = Settings(database)
        self.access = Access(database, self.uuid)
        self.items = Items(database)
        self.labels = Labels(database)
        self.campaigns = Campaigns(database)
        self.queue = Queue(database)
        self.votes = Votes(database)
        self.codes = IssuedCodes(database)
        self.models = Models(database)
        self.jobs = Jobs(database)
        shared = database.analyzer if isinstance(database, SandboxDatabase) else None
        self.analyzer = shared or Analyzer(AnalysisCache(database))

    @classmethod
    def open(cls, folder: str | Path | None = None, *, create: bool = True) -> Workspace:
        """Open a workspace, upgrading one of an earlier version and refusing one of a later."""
        folder = workspace_folder(folder)
        if not create and not cls.exists(folder):
            raise WordpathError(
                f"There is no workspace in {folder}. Name another folder with --workspace, "
                "or start one with `wordpath import FILE`."
            )
        database = _database(folder)
        try:
            migrate(database)
            if isinstance(database, ReadOnlySqliteDatabase):
                database.freeze()
            return cls(folder, database)
        except BaseException:
            database.close()
            raise

    @staticmethod
    def exists(folder: str | Path | None = None) -> bool:
        """Whether there is a workspace to open. Asking creates nothing."""
        if not database_url():
            return may_hold_workspace(folder)
        database = _database(workspace_folder(folder))
        try:
            with database.read() as connection:
                return stored_revision(connection) is not None
        finally:
            database.close()

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Workspace:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _database(folder: Path) -> Database:
    if demo := demo_folder():
        return SandboxDatabase(folder / FILE_NAME, demo)
    if url := database_url():
        return PostgresDatabase(url)
    path = folder / FILE_NAME
    return ReadOnlySqliteDatabase(path) if is_read_only(path) else SqliteDatabase(path)
