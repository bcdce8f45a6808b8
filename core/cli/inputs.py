"""What several commands do with their arguments: read files, and open a workspace."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..formats import Record
    from ..text import Kind
    from ..workspace import Workspace


def note(message: str) -> None:
    print(message, file=sys.stderr)


def positive(text: str) -> int:
    """An argparse type."""
    if not (text.isascii() and text.isdigit() and int(text) > 0):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def read_files(paths: Iterable[str], kind: Kind | None) -> list[Record]:
    """The files' records in order, each in its file's collection. Skipped lines are reported."""
    from ..formats import default_collection, read_records

    records: list[Record] = []
    for path in paths:
        reading = read_records(path, kind)
        for skipped in reading.skipped:
            note(f"{path}: skipped {skipped}")
        name = default_collection(path)
        records += [replace(one, collection=one.collection or name) for one in reading.records]
    return records


def note_untagged(records: Iterable[Record]) -> None:
    from ..text import untagged_notice

    for language in dict.fromkeys(record.item.language for record in records):
        if notice := untagged_notice(language):
            note(notice)


@contextmanager
def existing_workspace(folder: str | None) -> Iterator[Workspace | None]:
    """A command that only reads files uses a workspace's models and cache, but creates none."""
    from ..workspace import Workspace

    if not Workspace.exists(folder):
        yield None
        return
    with Workspace.open(folder) as workspace:
        yield workspace
