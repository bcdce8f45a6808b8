"""Rows as JSON Lines."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from ..export_schema.columns import Row

T = TypeVar("T")

# JSON allows these raw, but many tools take them for line ends.
_LINE_SEPARATORS = {character: f"\\u{ord(character):04x}" for character in "\x85\u2028\u2029"}
# Hugging Face `datasets` takes its types from the first 10 MiB.
_TYPED_WITHIN = 8 * 2**20


def json_lines(
    sources: Sequence[T], rows_of: Callable[[Iterable[T]], Iterator[Row]]
) -> list[bytes]:
    """The sources' rows, in order unless that would hide a column's type from a table library.

    A list that is empty all through a long file's start has no type there, and the file fails to
    load. Then the first source to fill each list moves to the front. `rows_of` must be lazy.
    """
    at = 0

    def followed() -> Iterator[T]:
        nonlocal at
        for index, source in enumerate(sources):
            at = index
            yield source

    lines: list[bytes] = []
    first_filled: dict[str, int] = {}
    size, late = 0, False
    for row in rows_of(followed()):
        if new := _filled_lists(row) - first_filled.keys():
            first_filled |= dict.fromkeys(new, at)
            late = size > _TYPED_WITHIN
        lines.append(_line(row))
        size += len(lines[-1])
    if not late:
        return lines
    front = set(first_filled.values())
    order = sorted(range(len(sources)), key=lambda index: index not in front)
    return [*map(_line, rows_of(sources[index] for index in order))]


def _filled_lists(row: Row) -> set[str]:
    return {name for name, value in row.items() if value and isinstance(value, list | tuple)}


def _line(row: Row) -> bytes:
    line = json.dumps(row, ensure_ascii=False)
    for character, escape in _LINE_SEPARATORS.items():
        line = line.replace(character, escape)
    return line.encode() + b"\n"
