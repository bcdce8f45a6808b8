"""CSV and TSV, with commas, semicolons, tabs or bars between the cells.

`csv.Sniffer`, which pandas uses too, finds no separator below a title or in a single column, so
the separator is chosen by the column names that it brings out.
"""

from __future__ import annotations

import csv
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from ..limits import RECORD_CHARACTERS
from .draft import Row
from .source import Source
from .tables.header import HEAD_ROWS, Header, find_header
from .tables.rows import Cells, non_empty, read_table

_SEPARATORS = "\t,;|"
_NO_SEPARATOR = "\x1f"
"""For a table of one column, in which commas are text."""
_Line = tuple[int, str]


def read_delimited(source: Source) -> Iterator[Row]:
    separator, _, _ = _best_separator(source)
    return read_table(_rows(source.lines(), separator), source)


def looks_like_table(source: Source) -> bool:
    """For text whose name does not tell. A headline with a comma in it must not pass."""
    separator, header, rows = _best_separator(source)
    if not header or len(header.names) < 2:
        return False
    fitting = [len(row) == len(header.names) for row in rows[header.start :]]
    if separator == "\t" and len(rows) > 2 and all(fitting) and all(row[0] for row in rows):
        return True
    enough = 1 if separator == "\t" or not any(" " in name for name in header.names) else 2
    return header.known >= enough and 2 * sum(fitting) > len(fitting)


def _best_separator(source: Source) -> tuple[str, Header | None, list[Sequence[str]]]:
    """The separator that gives the most known names, or else the most rows of one width."""
    lines = [(number, line + "\n") for number, line in enumerate(source.head, start=1)]
    readings = [
        (separator, find_header(rows, source.options), rows)
        for separator in (_NO_SEPARATOR, *_SEPARATORS)
        if any(rows := [row.cells for row in islice(non_empty(_rows(lines, separator)), HEAD_ROWS)])
    ]
    return max(readings, key=lambda one: _separator_rank(*one)) if readings else (",", None, [])


def _separator_rank(
    separator: str, header: Header, rows: list[Sequence[str]]
) -> tuple[int, bool, int]:
    """Without known names, a separator must cut nearly all rows alike, and not as prose is cut."""
    width, body = len(header.names), rows[header.start :] or rows
    even = width > 1 and sum(len(row) == width for row in body) > 0.9 * len(body)
    prose = separator != "\t" and all(cell[:1] == " " for row in body for cell in row[1:])
    return header.known * (width > 1), even and not prose, header.known


def _rows(lines: Iterable[_Line], separator: str) -> Iterator[Cells]:
    """Quotes work as in RFC 4180. One that breaks those rules costs at most its own line."""
    csv.field_size_limit(RECORD_CHARACTERS)
    waiting: deque[_Line] = deque()
    unread = iter(lines)
    while first := waiting.popleft() if waiting else next(unread, None):
        number, line = first
        taken = [first]
        cells: Sequence[str] | None = line.removesuffix("\n").split(separator)
        if '"' in line:
            cells = _quoted(_row_lines(taken, waiting, unread), separator)
            if cells is None or (separator == "\t" and _are_whole_rows(taken)):
                waiting.extendleft(reversed(taken[1:]))
                yield _misquoted(number, line, separator)
                continue
        yield Cells(number, cells or (), unended=not taken[-1][1].endswith("\n"))


def _row_lines(taken: list[_Line], waiting: deque[_Line], unread: Iterator[_Line]) -> Iterator[str]:
    """The row's first line, then as many more as the parser asks for, which join `taken`."""
    yield taken[0][1]
    while line := waiting.popleft() if waiting else next(unread, None):
        taken.append(line)
        yield line[1]


def _quoted(lines: Iterator[str], separator: str) -> list[str] | None:
    try:
        return next(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return None


def _are_whole_rows(lines: Sequence[_Line]) -> bool:
    """Most programs quote nothing in TSV, so a sentence's opening quote can seem to span rows."""
    tabs = {line.count("\t") for _, line in lines if line.strip()}
    return len(lines) > 1 and len(tabs) == 1 and tabs != {0}


def _misquoted(number: int, line: str, separator: str) -> Cells:
    """Quotes that open a sentence are text. One that is never closed may be a cut-off download."""
    cells = line.removesuffix("\n").split(separator)
    if all(cell.count('"') % 2 == 0 for cell in cells) or (
        separator == "\t" and line.endswith("\n")
    ):
        return Cells(number, cells, unended=not line.endswith("\n"))
    cause = "" if line.endswith("\n") else " The file seems to be cut off here."
    return Cells(number, (), f'A quote is not closed. In a quoted cell, write " as "".{cause}')
