"""Values as the cells of a spreadsheet, and back.

A cell may be run as a formula, cannot hold every character, and has a greatest length. So text
can be put behind an apostrophe, as it is or as a JSON string, and can go on in further columns.
"""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from typing import Any

from ...errors import WordpathError
from ..json_fields import Fields, parse_json
from .columns import ITEM_COLUMNS, LABEL_COLUMNS, TEXT, Column, marks_an_export

LONGEST_CELL = 32_767
"""Excel's limit, in UTF-16 code units. It applies to a CSV file too."""

_FORMULA = r"\s*[=+\-@＝＋－＠]|\t"
_STARTS_A_FORMULA = re.compile(_FORMULA)
_ESCAPED = re.compile(rf"""'(?:['"]|{_FORMULA})""")
# What XML forbids or rewrites, what tools take for a line end, and XLSX's own escapes (_x000D_),
# which its readers undo in different ways.
_FRAGILE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]|x(?=[0-9A-Fa-f]{4}_)"
)
_CONTINUATION = re.compile(r"(.+) \((\d{1,5})\)")
_COLUMNS = LABEL_COLUMNS | ITEM_COLUMNS
_TRUTHS = {"true": True, "1": True, "false": False, "0": False}


def text_cells(text: str, *, typed: bool) -> list[str]:
    """One cell, or several for a long text. A `typed` cell is marked as text by its file."""
    cells: list[str] = []
    start = 0
    while start < len(text) or not cells:
        length = LONGEST_CELL
        while _units(cell := _escaped(text[start : start + length], typed)) > LONGEST_CELL:
            length = length * 3 // 4
        cells.append(cell)
        start += length
    return cells


def continuation(name: str, number: int) -> str:
    """The heading of a long text's second cell, its third and so on."""
    return f"{name} ({number})"


def is_exported_table(header: Sequence[str]) -> bool:
    return marks_an_export({_heading(name) for name in header}.__contains__)


def exported_fields(header: Sequence[str], cells: Sequence[str]) -> Fields:
    """A row of an exported table, as the fields of the line that it stands for."""
    pieces: dict[str, dict[int, str]] = {}
    for heading, cell in zip(map(_heading, header), cells, strict=False):
        continued = _CONTINUATION.fullmatch(heading)
        name, number = (continued[1], int(continued[2])) if continued else (heading, 1)
        if cell and name in _COLUMNS:
            pieces.setdefault(name, {})[number] = _unescaped(cell, name)
    if "format" not in pieces and "format" in map(_heading, header):
        raise WordpathError('The row has no "format", so it may be cut off. Export it again.')
    texts = {name: "".join(map(found.__getitem__, sorted(found))) for name, found in pieces.items()}
    return Fields({name: _value(text, name, _COLUMNS[name]) for name, text in texts.items()})


def _heading(name: str) -> str:
    return name.strip().lower()


def _units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _escaped(text: str, typed: bool) -> str:
    if _FRAGILE.search(text):
        quoted = json.dumps(text, ensure_ascii=False)
        return "'" + _FRAGILE.sub(lambda found: f"\\u{ord(found[0]):04x}", quoted)
    if _ESCAPED.match(text) or (not typed and _STARTS_A_FORMULA.match(text)):
        return "'" + text
    return text


def _unescaped(cell: str, name: str) -> str:
    if cell.startswith("'\""):
        return str(parse_json(cell[1:], f'"{name}"'))
    return cell[1:] if _ESCAPED.match(cell) else cell


def _value(text: str, name: str, column: Column) -> Any:
    if column == TEXT:
        return text
    if column.depth:
        return parse_json(text, f'"{name}"')
    try:
        if column.type is bool:
            return _TRUTHS[text.strip().lower()]
        # A spreadsheet may have saved it again with a decimal comma, and pandas 3 as 3.0.
        number = float(text.replace(",", "."))
    except (KeyError, ValueError) as error:
        wanted = "TRUE or FALSE" if column.type is bool else "a number"
        raise WordpathError(f'"{name}" is {text[:40]!r}. Make it {wanted}.') from error
    return int(number) if column.type is int and number.is_integer() else number
