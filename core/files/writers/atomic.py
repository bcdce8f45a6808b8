"""The one way to write a user's file: whole or not at all, and only over one of its own kind."""

from __future__ import annotations

import errno
import io
import os
import re
import stat
import sys
import uuid
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ...errors import WordpathError
from .kinds import kind_of

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)

_WORKSPACE_DATABASE = "wordpath.db"
_BESIDE_A_DATABASE = re.compile(r"(.+)-(wal|shm|journal)", re.IGNORECASE)


def check_target(path: Path, kind: str | None, reads: Iterable[str | Path] = ()) -> None:
    """Refuse a place where a file of `kind` cannot go, or would destroy something.

    Call it before long work. `reads` are the work's input files and folders, or "-".
    """
    with _explained(path):
        if _is_stream(path):
            return
        target = Path(os.path.realpath(path))
        check_not_of_a_database(target)
        if target.is_dir() or not target.parent.is_dir():
            raise WordpathError(f"Cannot write {path}. Name a file in a folder that exists.")
        if not all(os.access(one, os.W_OK) for one in (target, target.parent) if one.exists()):
            raise PermissionError(errno.EACCES, "It or its folder is read-only")
        if not os.path.lexists(target):
            return
        old = target.stat()
        if any(os.path.samestat(old, one) for one in _files_in(reads)):
            raise WordpathError(f"{path} is read by this command, so it stays. Name another file.")
        if not stat.S_ISREG(old.st_mode):
            raise WordpathError(f"{path} is no ordinary file. Name another.")
        with target.open("rb") as file:
            found = kind_of(file)
    if old.st_size and (found is None or found != kind):
        what = f"{found}, not {kind}" if found else f"not {kind} that Wordpath wrote"
        raise WordpathError(
            f"{path} exists and is {what}, so it stays. Name another file, or remove this one."
        )


def check_not_of_a_database(path: Path) -> None:
    """Refuse a file or folder under a name that SQLite needs, though nothing has it just now.

    This goes by name, because merely closing a database's file would end this process's locks.
    """
    target = Path(os.path.realpath(path))
    for part in (target, *target.parents):
        beside = _BESIDE_A_DATABASE.fullmatch(part.name)
        name = beside[1] if beside else part.name
        if name.casefold() == _WORKSPACE_DATABASE or (beside and part.with_name(name).is_file()):
            raise WordpathError(
                f"{part} belongs to a workspace's own database, or a backup's. Name another place."
            )


def write_atomically(path: Path, chunks: Iterable[bytes]) -> None:
    """Replace a file whole or not at all, where `check_target` allows it."""
    with _explained(path):
        write_together({path: b"".join(chunks)})


def write_together(files: Mapping[Path, bytes]) -> None:
    """No file is replaced until all are on the disk, so that a full one leaves the old set."""
    for path, content in files.items():
        check_target(path, kind_of(io.BytesIO(content)))
    drafts = {}
    with ExitStack() as cleanup:
        for path, content in files.items():
            with _explained(path):
                if _is_stream(path):
                    path.write_bytes(content)
                else:
                    drafts[path] = cleanup.enter_context(_draft(path.resolve(), content))
        for path, draft in drafts.items():
            with _explained(path):
                draft.replace(path.resolve())


def _is_stream(path: Path) -> bool:
    """Such as /dev/stdout, which is written to and not replaced."""
    return path.is_fifo() or path.is_char_device()


def _files_in(reads: Iterable[str | Path]) -> Iterator[os.stat_result]:
    """An input that cannot be read is reported when its turn comes."""
    for name in reads:
        for path in (Path(name), *Path(name).rglob("*")):
            with suppress(OSError):
                yield os.fstat(sys.stdin.fileno()) if name == "-" else path.stat()


@contextmanager
def _draft(path: Path, content: bytes) -> Iterator[Path]:
    draft = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with draft.open("xb") as file:
            if path.exists():
                draft.chmod(path.stat().st_mode)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        yield draft
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        advice = (
            "No file was changed. Make room, or name a place on another disk."
            if error.errno in NO_ROOM
            else "Name a file in a folder that you can write to."
        )
        raise WordpathError(f"Cannot write {path}: {error.strerror}. {advice}") from error
