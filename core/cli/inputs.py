"""What several commands share: notes to the user, an argument's type, and the workspace."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from ..locations import may_hold_workspace

if TYPE_CHECKING:
    from ..records import Record
    from ..workspace import Workspace


def note(message: str) -> None:
    print(message, file=sys.stderr)


def positive(text: str) -> int:
    """An argparse type."""
    if not (text.isascii() and text.isdigit() and int(text) > 0):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def note_untagged(records: Iterable[Record]) -> None:
    from ..systems.notes import missing_resources

    for notice in missing_resources(records):
        note(notice)


@contextmanager
def existing_workspace(folder: str | None) -> Iterator[Workspace | None]:
    """A command that only reads files uses a workspace's models and cache, but creates none."""
    if may_hold_workspace(folder):
        from ..workspace import Workspace

        if Workspace.exists(folder):
            with Workspace.open(folder) as workspace:
                yield workspace
            return
    yield None
