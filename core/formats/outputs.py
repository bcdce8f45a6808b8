"""Texts to be scored, with their references. Unlike an item, such a text may be empty."""

from __future__ import annotations

import sys
from dataclasses import dataclass
from pathlib import Path

from ..errors import WordpathError
from ..text import make_item
from .decoding import check_text, decode, split_lines
from .fields import Fields
from .record import Skipped


@dataclass(frozen=True)
class Output:
    id: str
    text: str
    references: tuple[str, ...]
    language: str


def read_outputs(path: str) -> tuple[list[Output], list[Skipped]]:
    """The records of a JSON Lines file, or of standard input for "-", and the unusable lines."""
    try:
        content = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
    except OSError as error:
        raise WordpathError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    outputs, skipped = [], []
    for number, line in enumerate(split_lines(decode(content)), start=1):
        try:
            if line.strip():
                outputs.append(_output(Fields.parse(check_text(line, "The line"))))
        except WordpathError as error:
            skipped.append(Skipped(number, str(error)))
    return outputs, skipped


def _output(fields: Fields) -> Output:
    references = tuple(filter(str.strip, fields.one_or_more("references", str, 1)))
    if not fields.has("text") or not references:
        raise WordpathError('The record cannot be scored. Give it "text" and "references".')
    text, language = fields.get("text", str), fields.name("language") or "en"
    id = fields.name("id") or make_item("sentence", [text.strip() or references[0]]).id
    return Output(id, text, references, language)
