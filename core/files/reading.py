"""From a path, an upload or pasted text to records: the one way in for every command and page."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from ..errors import WordpathError
from ..progress import StepProgress, no_progress
from ..records import Kind
from .grouping import DEFAULT_MIN_SIZE, at_least, by_event
from .limits import FILE_BYTES, check_contents, check_file_size
from .options import ReadOptions
from .readers.draft import Row
from .readers.folder import read_folder
from .readers.formats import read_file
from .readers.members import file_content, folder_members, without_leftovers
from .readers.source import Findings, Source
from .report import Reading, Skipped
from .tokenizing import to_records

_DEFAULTS = ReadOptions()
_REASONS_IN_AN_ERROR = 5
Reader = Callable[[Source], Iterable[Row]]


def read_records(
    path: str | Path,
    kind: Kind | None = None,
    options: ReadOptions = _DEFAULTS,
    progress: StepProgress = no_progress,
) -> Reading:
    """Read a file, a folder, or standard input for "-".

    `kind` says what text without a kind of its own holds, and converts records of another kind.
    Lines that cannot be used are skipped with their reasons; if none can, that is an error.
    """
    with naming(path):
        return _read(path_reader(path), kind, options, progress)


def read_bytes(
    content: bytes,
    name: str,
    kind: Kind | None = None,
    options: ReadOptions = _DEFAULTS,
    progress: StepProgress = no_progress,
) -> Reading:
    """Like `read_records`, for a file's content."""
    with naming(name):
        return _read(_content_reader(content, name), kind, options, progress)


def read_uploads(
    files: Mapping[str, bytes],
    name: str,
    kind: Kind | None = None,
    options: ReadOptions = _DEFAULTS,
    progress: StepProgress = no_progress,
) -> Reading:
    """Like `read_records`, for the content of a folder's files by their relative names."""
    members = without_leftovers({member: content.__bytes__ for member, content in files.items()})
    with naming(name):
        check_contents(len(files), sum(map(len, files.values())))
        return _read(
            lambda source: read_folder(members, name, source, read_file), kind, options, progress
        )


def read_text(
    text: str,
    kind: Kind | None = None,
    options: ReadOptions = _DEFAULTS,
    progress: StepProgress = no_progress,
) -> Reading:
    """Like `read_records`, for pasted text, cells or JSON."""
    reader = _content_reader(text.encode(errors="surrogatepass"), "")
    return _read(reader, kind, replace(options, encoding="utf-8"), progress)


def path_reader(path: str | Path) -> Reader:
    if str(path) == "-":
        return _content_reader(sys.stdin.buffer.read(FILE_BYTES + 1), "standard input")
    if not Path(path).is_dir():
        return _content_reader(file_content(Path(path)), str(path))
    members, name = folder_members(Path(path)), Path(path).resolve().name
    return lambda source: read_folder(members, name, source, read_file)


@contextmanager
def naming(path: str | Path) -> Iterator[None]:
    """Put the file's name before an error's message."""
    try:
        yield
    except WordpathError as error:
        error.args = (f"Cannot read {'standard input' if str(path) == '-' else path}: {error}",)
        raise


def nothing_usable(skipped: Sequence[Skipped]) -> WordpathError:
    if not skipped:
        return WordpathError("There is no text in it. Give at least one sentence.")
    reasons = [str(row) for row in skipped[:_REASONS_IN_AN_ERROR]]
    if more := len(skipped) - len(reasons):
        reasons.append(f"and {more:,} more")
    return WordpathError("\n  ".join(["Nothing in it can be used.", *reasons]))


def _content_reader(content: bytes, name: str) -> Reader:
    check_file_size(len(content))
    return lambda source: read_file(replace(source, content=content, name=name))


def _read(
    reader: Reader, kind: Kind | None, options: ReadOptions, progress: StepProgress
) -> Reading:
    findings = Findings()
    flat = "sentence" if options.by_event else kind
    rows = list(reader(Source(b"", flat, options, findings, progress)))
    records, skipped = to_records(rows, flat if options.convert else None, options, progress)
    if not records:
        raise nothing_usable(skipped)
    reading = Reading(tuple(records), tuple(skipped), tuple(findings.notes), findings.layout)
    if not options.by_event:
        return at_least(reading, options.min_size or 1)
    if kind not in (None, "cluster"):
        raise WordpathError(f"Grouping by event makes clusters, not {kind}s. Leave it out.")
    return at_least(by_event(reading, progress), options.min_size or DEFAULT_MIN_SIZE)
