"""The choices that a user can make about how files are read."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

Role = Literal["text", "cluster", "reference", "compression", "id"]
"""The columns that can be chosen."""


@dataclass(frozen=True)
class ReadOptions:
    """Whatever is left open is worked out from the file."""

    columns: tuple[tuple[Role, str], ...] = ()
    """A column for a role, by name or by number from 1. An empty name means no column."""
    format: str | None = None
    """A name in `FORMATS`."""
    sheet: str | None = None
    encoding: str | None = None
    language: str = "en"
    """Of records that name none."""
    by_event: bool = False
    """Take all sentences as one list, and group them into clusters."""
    min_size: int | None = None
    """Leave out clusters with fewer sentences."""
    convert: bool = True
    """Whether records of another kind than the one asked for are converted to it."""
    jobs: int = 1
