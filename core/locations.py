"""Where a workspace is. Asking loads no database library, which commands on files never need."""

from __future__ import annotations

import os
from pathlib import Path

FILE_NAME = "wordpath.db"


def workspace_folder(folder: str | Path | None = None) -> Path:
    """The folder given, else WORDPATH_WORKSPACE, else `annotations`."""
    named = folder or os.environ.get("WORDPATH_WORKSPACE") or "annotations"
    return Path(named).expanduser().resolve()


def database_url() -> str | None:
    return os.environ.get("WORDPATH_DATABASE_URL")


def may_hold_workspace(folder: str | Path | None = None) -> bool:
    """Of a database on a server, only `Workspace.exists` can tell."""
    return bool(database_url()) or (workspace_folder(folder) / FILE_NAME).is_file()
