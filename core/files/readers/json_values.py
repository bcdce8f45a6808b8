"""The records of JSON Lines or of a JSON document, one at a time, each with its line."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from itertools import dropwhile
from typing import Any

from ...errors import WordpathError
from ...text.characters import check_text
from ..fields import check_depth, json_error, parse_json
from ..limits import RECORD_CHARACTERS, record_too_long
from ..report import Skipped
from .source import Source

_NOT_BLANK = re.compile(r"[^\s\ufeff]")
_FIRST_PIECE = 2**16
_DECODER = json.JSONDecoder()

Value = tuple[int, Any]


def json_values(source: Source) -> Iterator[Value | Skipped]:
    """A document's outermost list is opened, so a download that is cut off loses only its end."""
    return _line_values(source) if _has_a_record_a_line(source.head) else _document_values(source)


def _has_a_record_a_line(head: list[str]) -> bool:
    lines = dropwhile(lambda line: line[0] not in "[{", filter(None, map(str.strip, head)))
    first, second, *_ = [*lines, "", ""]
    if first.startswith("["):
        return first.endswith("]") and second.startswith(("[", "{"))
    return not first.startswith("{") or not (first.endswith(("{", "[")) or second.startswith('"'))


def _line_values(source: Source) -> Iterator[Value | Skipped]:
    for number, line in source.lines():
        try:
            if line.strip():
                yield number, parse_json(check_text(line, "The line").strip(), "The line")
        except WordpathError as error:
            yield Skipped(number, str(error))


def _document_values(source: Source) -> Iterator[Value | Skipped]:
    scanner = _Scanner(source)
    in_list = False
    while mark := scanner.peek():
        if mark in (",]" if in_list else "["):
            in_list = mark != "]"
            scanner.advance(1)
            continue
        line = scanner.line
        try:
            yield line, scanner.value()
        except WordpathError:
            # Unlike a line, a document has no place at which to start again.
            if not scanner.cut_off:
                raise
            yield Skipped(line, "The record is not complete. The file seems to be cut off here.")
            return
    if in_list:
        yield Skipped(scanner.line, "The list is not closed. The file seems to be cut off here.")


class _Scanner:
    """Holds only as much of the text as the next value needs."""

    def __init__(self, source: Source) -> None:
        self._stream = source.text()
        self._text = ""
        self._at = 0
        self.cut_off = False
        self.line = 1

    def peek(self) -> str:
        """The next character that is not blank, or nothing at the end."""
        while not (found := _NOT_BLANK.search(self._text, self._at)):
            self.advance(len(self._text) - self._at)
            if not self._read_more():
                return ""
        self.advance(found.start() - self._at)
        return found[0]

    def advance(self, count: int) -> None:
        self.line += self._text.count("\n", self._at, self._at + count)
        self._at += count

    def value(self) -> Any:
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._at)
                break
            except json.JSONDecodeError as error:
                if self._ends_early(error) and self._read_more():
                    continue
                self.cut_off = self._ends_early(error)
                line = self.line + self._text.count("\n", self._at, error.pos)
                raise json_error(error, f"Line {line}") from error
            except (RecursionError, ValueError) as error:
                raise json_error(error, f"The record at line {self.line}") from error
        check_depth(value, f"The record at line {self.line}")
        self.advance(end - self._at)
        return value

    def _ends_early(self, error: json.JSONDecodeError) -> bool:
        longest_word = len("-Infinity")
        return error.msg.startswith("Unterminated") or error.pos >= len(error.doc) - longest_word

    def _read_more(self) -> bool:
        held = len(self._text) - self._at
        if held >= RECORD_CHARACTERS:
            raise record_too_long(self.line)
        more = self._stream.read(min(max(3 * held, _FIRST_PIECE), RECORD_CHARACTERS - held))
        if more:
            self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)
