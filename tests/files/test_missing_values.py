import io
import re
import zipfile

import pytest
from openpyxl.worksheet.formula import ArrayFormula

from core.files import read_bytes, read_text
from core.files.writers.zips import zipped
from tests.files.test_tables import as_csv, as_xlsx, texts

HEADER = ["story", "headline", "summary"]
FIRST = ["a", "Rain shuts roads", "Roads shut"]


def both(rows):
    return [read_bytes(as_xlsx(rows), "a.xlsx"), read_bytes(as_csv(rows).encode(), "a.csv")]


def calculated(rows, cell, type, value):
    """A workbook in which one formula has its result stored, which openpyxl cannot write."""
    with zipfile.ZipFile(io.BytesIO(as_xlsx(rows))) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    parts[sheet], count = re.subn(
        rf'<c r="{cell}">(<f>.*?</f>).*?</c>'.encode(),
        rf'<c r="{cell}" t="{type}">\1<v>{value}</v></c>'.encode(),
        parts[sheet],
    )
    assert count == 1
    return read_bytes(zipped(parts), "a.xlsx")


@pytest.mark.parametrize(
    "cell",
    ["#N/A", "#DIV/0!", "#NAME?", "#WERT!", "#¡VALOR!", "Err:502", "=B2", '=IF(D4="a b", "", D4)'],
)
def test_an_error_or_a_formula_without_a_value_is_reported_and_skipped(cell):
    for reading in both([HEADER, FIRST, ["a", cell, ""], ["a", "Roads close", cell]]):
        assert texts(reading) == [["Rain shuts roads", "Roads close"]]
        assert reading.records[0].item.references == ("Roads shut",)
        assert [row.line for row in reading.skipped] == [3, 4]
        assert all(cell in row.reason for row in reading.skipped)
    pasted = read_text(f"Rain shuts roads\n{cell}\nRoads close")
    assert (texts(pasted), pasted.skipped[0].line) == ([["Rain shuts roads", "Roads close"]], 2)


@pytest.mark.parametrize("cell", ["#WOW!", "#N/A is an error", "=A1 is the first cell", "NA"])
def test_text_that_only_looks_like_one_stays(cell):
    for reading in both([[*HEADER, "notes"], [*FIRST, "#REF!"], ["a", cell, "", "=A1"]]):
        assert (texts(reading), reading.skipped) == ([["Rain shuts roads", cell]], ())


@pytest.mark.parametrize(
    ("type", "value", "found", "reason"),
    [
        ("str", "Roads close", ["Roads close"], None),
        ("str", "", [], "is empty"),
        ("e", "#REF!", [], "error #REF!"),
        ("n", "0", [], "gives 0"),
    ],
)
def test_a_formula_gives_its_value(type, value, found, reason):
    reading = calculated([HEADER, FIRST, ["a", "=D3"]], "B3", type, value)
    assert texts(reading) == [["Rain shuts roads", *found]]
    assert [reason in row.reason for row in reading.skipped] == [True] * bool(reason)


def test_a_formulas_zero_can_name_a_cluster():
    reading = calculated([HEADER, FIRST, ["=1-1", "Snow falls"]], "A3", "n", "0")
    assert [record.item.id for record in reading.records] == ["a", "0"]


@pytest.mark.parametrize("formula", ["=1+1", ArrayFormula("B3", "=UPPER(D3:D4)")])
def test_any_formula_in_a_workbook_needs_a_value(formula):
    reading = read_bytes(as_xlsx([HEADER, FIRST, ["a", formula]]), "a.xlsx")
    assert texts(reading) == [["Rain shuts roads"]]
    assert "no value stored" in reading.skipped[0].reason


def test_rows_under_an_error_join_no_other_cluster():
    rows = [HEADER, FIRST, ["", "Roads close", ""], ["#N/A", "Snow falls", ""], ["", "Snow", ""]]
    for reading in both(rows):
        assert texts(reading) == [["Rain shuts roads", "Roads close"]]
        assert [row.line for row in reading.skipped] == [4, 5]
