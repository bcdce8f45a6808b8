"""Finding a table's header among its first rows, below any title."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ....errors import WordpathError
from ....text import tokenize
from ....text.alignment import mask_of
from ....text.characters import check_text
from ...export_schema.cells import is_exported_table
from ...options import ReadOptions
from .columns import known_names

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
    ranks = [_rank(row, width, options) for row in rows]
    if any(best_rank := max(ranks)):
        best = ranks.index(best_rank)
        # A title can be a column's name too, as "Headlines" is.
        best += best_rank == (1, 1) and ranks[best + 1 : best + 2] == [best_rank]
        return Header(rows[best], best + 1, len(known_names(rows[best], options.columns)))
    first = next(index for index, row in enumerate(rows) if _width(row) >= width)
    named = _reads_like_names(rows[first], options) and not _are_pairs(rows[first:][:1])
    known = len(known_names(rows[first], options.columns)) * named
    if not (known or options.columns) and _are_pairs(rows[first + named :]):
        return Header(["sentence", "compression"], first + named, 2, given=False)
    if named:
        return Header(rows[first], first + 1, known)
    widest = max(map(_width, rows))
    return Header([str(number + 1) for number in range(widest)], first, 0, given=False)


def _rank(row: Sequence[str], usual_width: int, options: ReadOptions) -> tuple[int, int]:
    """Zeros, unless the row can be a header that names the text. Data can read like "story 1"."""
    if _width(row) < min(usual_width, 2) or not _reads_like_names(row, options):
        return 0, 0
    known = known_names(row, options.columns)
    if "text" not in known.values():
        return 0, 0
    return sum(not row[index].strip()[-1].isdigit() for index in known), _width(row)


def _width(row: Sequence[str]) -> int:
    """Up to the last cell that is filled."""
    return max((index + 1 for index, cell in enumerate(row) if cell.strip()), default=0)


def _reads_like_names(row: Sequence[str], options: ReadOptions) -> bool:
    """A row with a sentence in it is data, unless it has more than one known name."""
    short = all(len(cell[:200].split()) <= _WORDS_IN_A_NAME for cell in row)
    return short or len(known_names(row, options.columns)) >= min(2, sum(map(bool, row)))


def _are_pairs(rows: Sequence[Sequence[str]]) -> bool:
    aligned = sum(_width(row) == 2 and _is_deletion(*row[:2]) for row in rows[:20])
    return 2 * aligned > len(rows[:20])


def _is_deletion(sentence: str, compression: str) -> bool:
    if not len(compression) <= len(sentence) < 5000:
        return False
    try:
        return any(mask_of(tokenize(check_text(sentence, "It")), compression))
    except WordpathError:
        return False
