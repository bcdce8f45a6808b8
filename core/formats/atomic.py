"""Writing a file so that a failure leaves the old one."""

from __future__ import annotations

import os
import uuid
from collections.abc import Iterable
from pathlib import Path

from ..errors import WordpathError


def write_atomically(path: Path, chunks: Iterable[bytes]) -> None:
    """Replace a file whole or not at all."""
    try:
        if path.exists() and not path.is_file():
            # A pipe or a device must be written to, not replaced; a folder fails here.
            path.write_bytes(b"".join(chunks))
        else:
            _replace(path.resolve(), chunks)
    except OSError as error:
        raise WordpathError(
            f"Cannot write {path}: {error.strerror}. Name a file in a folder that you can write to."
        ) from error


def _replace(path: Path, chunks: Iterable[bytes]) -> None:
    draft = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with draft.open("xb") as file:
            if path.exists():
                draft.chmod(path.stat().st_mode)
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
