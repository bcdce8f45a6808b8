"""From a path, an upload or pasted text to records: the one way in for every command and page."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterable
from pathlib import Path, PurePath

from ..errors import WordpathError
from ..text import Kind
from .decoding import decode
from .jsonl import read_jsonl
from .plain import read_plain
from .record import Reading, Record, Row, Skipped, convert

_STARTS_WITH_JSON = re.compile(r'[\s\ufeff]*(\[\s*)?\{\s*"')
_REASONS_IN_AN_ERROR = 5


def _text_rows(text: str, kind: Kind | None) -> Iterable[Row]:
    return read_jsonl(text) if _STARTS_WITH_JSON.match(text) else read_plain(text, kind)


# A new format is a module that yields rows, and an entry here.
_READERS: dict[str, Callable[[bytes, Kind | None], Iterable[Row]]] = {
    ".txt": lambda content, kind: _text_rows(decode(content), kind),
    ".jsonl": lambda content, kind: read_jsonl(decode(content)),
}
SUFFIXES = tuple(_READERS)


def read_records(path: str | Path, kind: Kind | None = None) -> Reading:
    """Read a file, or standard input for "-".

    `kind` says what plain text holds (clusters by default), and converts records of another kind.
    Lines that cannot be used are skipped with their reasons; if none can, that is an error.
    """
    if str(path) == "-":
        return read_bytes(sys.stdin.buffer.read(), "standard input", kind)
    try:
        content = Path(path).read_bytes()
    except OSError as error:
        raise WordpathError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    return read_bytes(content, str(path), kind)


def read_bytes(content: bytes, name: str, kind: Kind | None = None) -> Reading:
    """Like `read_records`, for a file's content. The name's suffix gives the format."""
    suffix = PurePath(name).suffix.lower() or ".txt"
    try:
        if suffix not in _READERS:
            raise WordpathError(f"{suffix} is not a known format. Use {' or '.join(SUFFIXES)}.")
        return _gather(_READERS[suffix](content, kind), kind)
    except WordpathError as error:
        raise WordpathError(f"Cannot read {name}: {error}") from error


def read_text(text: str, kind: Kind | None = None) -> Reading:
    """Like `read_records`, for pasted plain text or JSON Lines."""
    return _gather(_text_rows(text, kind), kind)


def _gather(rows: Iterable[Row], kind: Kind | None) -> Reading:
    records: list[Record] = []
    skipped: list[Skipped] = []
    for row in rows:
        if isinstance(row, Skipped):
            skipped.append(row)
            continue
        line, record = row
        try:
            records += convert(record, kind)
        except WordpathError as error:
            skipped.append(Skipped(line, str(error)))
    skipped.sort(key=lambda row: row.line)
    if records:
        return Reading(tuple(records), tuple(skipped))
    if not skipped:
        raise WordpathError("There is no text in it. Give at least one sentence.")
    reasons = [str(row) for row in skipped[:_REASONS_IN_AN_ERROR]]
    if more := len(skipped) - len(reasons):
        reasons.append(f"and {more:,} more")
    raise WordpathError("\n  ".join(["No line can be used.", *reasons]))
