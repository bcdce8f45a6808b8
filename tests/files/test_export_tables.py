import csv
import io
import json

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import WordpathError
from core.files.export_schema.bundle import bundle_members
from core.files.export_schema.cells import exported_fields, is_exported_table, text_cells
from core.files.export_schema.columns import LABEL_COLUMNS, TEXT
from core.files.writers import lines
from core.files.writers import spreadsheets as tables
from tests.annotation.export.busy import AWKWARD

COLUMNS = {"comment": TEXT}
ROWS = [{"comment": text} for text in AWKWARD]


def read_back(header, cells):
    return exported_fields(header, [cell or "" for cell in cells]).get("comment", str)


def fits_excel(cell):
    return len(cell.encode("utf-16-le")) <= 2 * 32_767


def test_no_csv_cell_starts_a_formula_or_outgrows_excel():
    content = tables.csv_file(COLUMNS, ROWS)
    assert content.startswith(b"\xef\xbb\xbfcomment,comment (2)")
    header, *rows = csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""))
    for cell in (cell for row in rows for cell in row):
        assert not cell.startswith(("\t", "\r"))
        assert not cell.lstrip().startswith(tuple("=+-@"))
        assert fits_excel(cell)
    assert tuple(read_back(header, row) for row in rows) == AWKWARD


def test_every_xlsx_cell_is_text_and_reads_as_typed():
    sheet = openpyxl.load_workbook(io.BytesIO(tables.xlsx_file(COLUMNS, ROWS, "labels"))).active
    assert {cell.data_type for row in sheet for cell in row if cell.value} == {"s"}
    header, *rows = sheet.values
    assert all(fits_excel(cell) for row in rows for cell in row if cell)
    assert {"=1+1", "-1", "007", "#N/A", "'tis"} <= {row[0] for row in rows}
    assert tuple(read_back(header, row) for row in rows) == AWKWARD


@given(st.text("'\"=-@ \t\r\n\\\x01_x05Fa😀", max_size=8), st.booleans())
def test_any_text_comes_back_from_its_cell(text, typed):
    assert read_back(["comment"], text_cells(text, typed=typed)) == text


def test_more_rows_than_a_sheet_holds_are_refused(monkeypatch):
    monkeypatch.setattr(tables, "_ROWS_A_SHEET", 3)
    with pytest.raises(WordpathError, match="use CSV"):
        tables.xlsx_file(COLUMNS, ROWS[:3], "labels")


@pytest.mark.parametrize(
    ("cells", "cause"),
    [(["maybe", "1", "1"], "TRUE or FALSE"), (["", "x", "1"], "a number"), (["TRUE"], "cut off")],
)
def test_a_damaged_row_names_its_cause(cells, cause):
    with pytest.raises(WordpathError, match=cause):
        exported_fields(["flagged", "seconds", "format"], cells)


def test_a_users_own_table_is_not_taken_for_an_export():
    assert is_exported_table([f" {name.upper()}" for name in LABEL_COLUMNS])
    assert not is_exported_table(["item", "annotator", "label", "text"])


def test_a_bundle_is_known_by_its_manifest():
    names = ["a/README.md", "a/history.jsonl", "a/gold.jsonl", "a/items.jsonl"]
    assert bundle_members(names) is None
    assert bundle_members([*names, "a/wordpath-bundle.json"]) == [names[3], names[1]]


def test_a_list_that_fills_late_in_a_long_file_is_shown_early(monkeypatch):
    def ids(rows):
        return [json.loads(line)["id"] for line in lines.json_lines(rows, iter)]

    rows = [{"id": id, "keep": [1] * (id < 5), "path": [1] * (id > 6)} for id in range(9)]
    assert ids(rows) == [*range(9)]
    monkeypatch.setattr(lines, "_TYPED_WITHIN", 100)
    order = ids(rows)
    assert order == [0, 7, 1, 2, 3, 4, 5, 6, 8]
    assert ids([rows[id] for id in order]) == order
