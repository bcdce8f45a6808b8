"""Copying an SQLite workspace while it is in use."""

from __future__ import annotations

import os
import sqlite3
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from ..errors import WordpathError
from ..locations import FILE_NAME, database_url
from .database import SqliteDatabase, connect_to_sqlite
from .people.access_after_restore import SUSPEND_ACCESS
from .workspace import Workspace


def back_up(folder: str | Path | None, target: str | Path | None = None) -> Path:
    """Copy the workspace as it is at one instant, and return the new file.

    A target that ends in `.db` is the file; any other is a folder, which becomes a workspace.
    The copy is checked before it gets its name, and nothing is ever overwritten.
    """
    if database_url():
        raise WordpathError(
            "This workspace is in PostgreSQL, which has its own tool for backups. Run "
            '`pg_dump --format=custom --file=wordpath.dump "$WORDPATH_DATABASE_URL"`.'
        )
    with Workspace.open(folder, create=False) as workspace:
        file = _file_for(workspace.folder, target)
        _write(workspace, file)
    return file


def _write(workspace: Workspace, file: Path) -> None:
    try:
        _refuse_to_overwrite(file)
        file.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=file.parent) as scratch:
            copy = Path(scratch) / FILE_NAME
            _copy(workspace, copy)
            _refuse_to_overwrite(file)
            copy.rename(file)
    except (OSError, sqlite3.Error) as error:
        raise WordpathError(
            f"No backup was made at {file}: {error}. Check that the place can be written to and "
            "has room, then try again."
        ) from error


def _file_for(folder: Path, target: str | Path | None) -> Path:
    if target is None:
        return folder / "backups" / f"{datetime.now(UTC):%Y-%m-%dT%H%M%SZ}" / FILE_NAME
    path = Path(target).expanduser().resolve()
    is_file = path.is_file() or (path.suffix == ".db" and not path.is_dir())
    return path if is_file else path / FILE_NAME


def _refuse_to_overwrite(file: Path) -> None:
    # SQLite would apply a log that another database left behind to the copy.
    for taken in (file, file.with_name(f"{file.name}-wal")):
        if os.path.lexists(taken):
            raise WordpathError(
                f"{taken} exists already, and a backup overwrites nothing. Name a new folder."
            )


def _copy(workspace: Workspace, target: Path) -> None:
    with closing(connect_to_sqlite(target)) as copy:
        assert isinstance(workspace.database, SqliteDatabase)
        workspace.database.copy_to(copy)
        # One file, which can be read from a disk that cannot be written to.
        copy.execute("PRAGMA journal_mode = DELETE")
        for statement in SUSPEND_ACCESS:
            copy.execute(statement)
        (verdict,) = copy.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise WordpathError(
            f"No backup was made, because the copy is damaged ({verdict}). The workspace may be "
            "too: keep your earlier backups, and save the labels with `wordpath export`."
        )
