"""Finding a table's header among its first rows, below any title."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ...errors import WordpathError
from ...text import tokenize
from ...text.alignment import mask_of
from ..exports import is_exported_table
from ..options import ReadOptions
from .columns import names_known

HEAD_ROWS = 60
_WORDS_IN_A_NAME = 3


@dataclass(frozen=True)
class Header:
    names: Sequence[str]
    start: int
    """How many of the rows come before the data."""
    known: int
    """How many of the names were recognised."""
    given: bool = True
    """Whether the names are a row of the table."""


def find_header(rows: Sequence[Sequence[str]], options: ReadOptions) -> Header:
    """The row with the most known names; else the first full row, unless that reads like data."""
    for index, row in enumerate(rows):
        if is_exported_table(row):
            return Header(row, index + 1, len(row))
    width = Counter(map(_width, rows)).most_common(1)[0][0]
    scores = [
        (names_known(row, options.columns), _width(row))
        if _reads_like_names(row, options) and (_width(row) > 1 or width == 1 or len(rows) < 3)
        else (0, 0)
        for row in rows
    ]
    best = scores.index(max(scores))
    if scores[best][0]:
        # A title can be a column's name too, as "Headlines" is.
        while scores[best + 1 : best + 2] == [scores[best]] and scores[best][0] == scores[best][1]:
            best += 1
        return Header(rows[best], best + 1, scores[best][0])
    first = next(index for index, row in enumerate(rows) if _width(row) >= width)
    if _reads_like_names(rows[first], options) and not _are_pairs(rows[first:][:1]):
        if _are_pairs(rows[first + 1 :]) and not options.columns:
            return Header(["sentence", "compression"], first + 1, 2, given=False)
        return Header(rows[first], first + 1, 0)
    if _are_pairs(rows[first:]) and not options.columns:
        return Header(["sentence", "compression"], first, 2, given=False)
    widest = max(map(_width, rows))
    return Header([str(number + 1) for number in range(widest)], first, 0, given=False)


def _width(row: Sequence[str]) -> int:
    """Up to the last cell that is filled."""
    return max((index + 1 for index, cell in enumerate(row) if cell.strip()), default=0)


def _reads_like_names(row: Sequence[str], options: ReadOptions) -> bool:
    """A row with a sentence in it is data, unless it has more than one known name."""
    short = all(len(cell[:200].split()) <= _WORDS_IN_A_NAME for cell in row)
    return short or names_known(row, options.columns) >= min(2, sum(map(bool, row)))


def _are_pairs(rows: Sequence[Sequence[str]]) -> bool:
    aligned = sum(_width(row) == 2 and _is_deletion(*row[:2]) for row in rows[:20])
    return 2 * aligned > len(rows[:20])


def _is_deletion(sentence: str, compression: str) -> bool:
    if not len(compression) <= len(sentence) < 5000:
        return False
    try:
        return any(mask_of(tokenize(sentence), compression))
    except WordpathError:
        return False
