"""Plain text: each line is a sentence or a document, and a blank line ends a cluster or topic."""

from __future__ import annotations

from collections.abc import Iterator

from ..errors import WordpathError
from ..text import Kind, make_item
from .decoding import check_text, split_lines
from .record import Record, Row, Skipped


def read_plain(text: str, kind: Kind | None) -> Iterator[Row]:
    block: dict[int, str] = {}
    for number, line in enumerate([*split_lines(text), ""], start=1):
        try:
            if check_text(line, "The line").strip():
                block[number] = line
        except WordpathError as error:
            yield Skipped(number, str(error))
        if block and (kind == "sentence" or not line.strip()):
            yield min(block), Record(make_item(kind or "cluster", block.values()))
            block = {}
