import csv

import pytest

from core.cli import main

ROWS = {"pre-selection": 2, "generic": 2, "words-dropped": 3, "candidates": 11, "learning-curve": 6}


@pytest.mark.parametrize("name", ROWS)
def test_each_writes_a_table_and_a_figure(tmp_path, name):
    options = ["--sample", "--words", "12", "--out", str(tmp_path), "--workspace", str(tmp_path)]
    preset = ["--preset", "default"] if name == "candidates" else []
    assert main(["experiment", name, *options, *preset]) == 0
    with (tmp_path / f"{name}.csv").open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table))
    assert len(rows) == ROWS[name]
    assert all(0 < float(row["ROUGE-SU4"]) < 1 for row in rows)
    assert (tmp_path / f"{name}.png").read_bytes().startswith(b"\x89PNG")
