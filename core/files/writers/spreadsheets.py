"""Rows as CSV and as XLSX."""

from __future__ import annotations

import csv
import io
import json
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime

from ...errors import WordpathError
from ..export_schema.cells import continuation, text_cells
from ..export_schema.columns import Column, Columns, Row
from .zips import zipped

Cell = str | bool | int | float | None

_ROWS_A_SHEET = 1_048_576
_WIDTHS = {"text": 60, "comment": 30, "sentences": 60, "references": 40, "time": 32}
_WIDTH = 14


def csv_file(columns: Columns, rows: Iterable[Row]) -> bytes:
    header, *body = _grid(columns, rows, typed=False)
    text = io.StringIO(newline="")
    csv.writer(text).writerow(header)
    # Outside quotes, many readers trim a text's spaces.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [str(cell).upper() if isinstance(cell, bool) else cell for cell in cells] for cells in body
    )
    # Without the byte order mark, Excel takes the file for the system's code page.
    return text.getvalue().encode("utf-8-sig")


def xlsx_file(columns: Columns, rows: Iterable[Row], title: str) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter
    from openpyxl.writer.excel import ExcelWriter

    grid = _grid(columns, rows, typed=True)
    if len(grid) > _ROWS_A_SHEET:
        raise WordpathError(
            f"There are {len(grid):,} rows, and a sheet holds {_ROWS_A_SHEET:,}. "
            "Export one collection, or use CSV or JSON Lines."
        )
    book = Workbook(write_only=True)
    sheet = book.create_sheet(title)
    for number, name in enumerate(grid[0], start=1):
        sheet.column_dimensions[get_column_letter(number)].width = _WIDTHS.get(str(name), _WIDTH)
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(grid[0]))}{len(grid)}"

    def written(value: Cell, *, bold: bool = False) -> object:
        # Spreadsheets keep 15 digits of a number.
        if isinstance(value, float) and float(f"{value:.15g}") != value:
            value = repr(value)
        if not isinstance(value, str) or ((value[0].isalpha() or value[0] in "[{") and not bold):
            return value
        cell = WriteOnlyCell(sheet, value)
        # Else "=1" is a formula and "#N/A" an error. The prefix keeps it text when it is edited.
        cell.data_type, cell.quotePrefix = "s", True
        if bold:
            cell.font = Font(name="Calibri", size=11, bold=True)
        return cell

    try:
        sheet.append([written(name, bold=True) for name in grid[0]])
        for cells in grid[1:]:
            sheet.append([*map(written, cells)])
        sheet.close()
    except Exception as error:
        # The rows go to a temporary file, through lxml if that is installed.
        if not (isinstance(error, OSError) or str(error).startswith("IO_")):
            raise
        with suppress(Exception):
            sheet.close()
        raise WordpathError(
            f"The workbook could not be made in the temporary folder ({error}). "
            "Make room on its disk, or export as CSV."
        ) from error
    # With no time of writing in it, the same rows give the same bytes.
    book.properties.creator = "Wordpath"
    book.properties.created = book.properties.modified = datetime(1980, 1, 1)
    draft = io.BytesIO()
    ExcelWriter(book, zipfile.ZipFile(draft, "w")).save()
    with zipfile.ZipFile(draft) as parts:
        return zipped({name: parts.read(name) for name in parts.namelist()})


def _grid(columns: Columns, rows: Iterable[Row], *, typed: bool) -> list[list[Cell]]:
    """The header and the rows. A text that is too long for a cell goes on in added columns."""
    table = [[_cells(row[name], column, typed) for name, column in columns.items()] for row in rows]
    names = list(columns)
    added = [
        (at, piece)
        for at in range(len(names))
        for piece in range(1, max((len(row[at]) for row in table), default=0))
    ]
    header: list[Cell] = [*names, *(continuation(names[at], piece + 1) for at, piece in added)]
    return [header] + [
        [cells[0] for cells in row]
        + [row[at][piece] if piece < len(row[at]) else None for at, piece in added]
        for row in table
    ]


def _cells(value: object, column: Column, typed: bool) -> list[Cell]:
    if isinstance(value, bool | int | float):
        # -1 stands for "none" in a line, which can hold no null. A table leaves the cell empty.
        return [None if value == -1 else value]
    text = json.dumps(value, ensure_ascii=False) if column.depth else str(value)
    return [cell or None for cell in text_cells(text, typed=typed)]
