import errno
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from matplotlib.figure import Figure
from openpyxl import load_workbook

from core.cli import main
from core.errors import WordpathError
from core.files.writers.kinds import BUNDLE, MODEL, export_kind, kind_of
from core.fusion import Reranker
from core.locations import FILE_NAME
from core.systems import Model
from core.training.experiments import find_experiment, write_report
from tests.support import ROOT

RECORD = {"id": "s", "tokens": ["Rain", "really", "fell"], "keep": [[1, 0, 1]]}
DATABASE = f"annotations/{FILE_NAME}"
FORMATS = ["jsonl", "csv", "xlsx", "conll", "bundle"]
ROWS = [
    {"learner": one, "nodes": 10, "alpha": 0.1, "accuracy": 0.5} for one in ("ssvm", "perceptron")
]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links and devices")


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    def run(command, code=0):
        assert main(command.split()) == code
        return capsys.readouterr().err

    monkeypatch.chdir(tmp_path)
    Path("news.jsonl").write_text(json.dumps(RECORD))
    run("import news.jsonl")
    return run


@pytest.fixture
def refused(run, monkeypatch):
    """The message of a command that ends before its work, and changes no file."""

    def refused(command):
        before = files()
        with monkeypatch.context() as patch:
            for work in "training.train", "annotation.export.export":
                patch.setattr(f"core.{work}", None)
            patch.setattr("core.training.experiments.artificial.train_perceptron", None)
            message = run(command, code=2)
        assert files() == before
        return message

    return refused


@pytest.fixture
def full_disk(monkeypatch):
    def fill(after=0):
        synced = []

        def fsync(descriptor):
            if len(synced) == after:
                raise OSError(errno.ENOSPC, "No space left on device")
            synced.append(descriptor)

        monkeypatch.setattr(os, "fsync", fsync)

    return fill


@pytest.mark.parametrize("command", ["train crf", "export", "experiment artificial", "backup"])
@pytest.mark.parametrize("ending", ["", "-wal", "-shm", "-journal", "-wal/inner"])
def test_nothing_takes_a_name_of_the_database(refused, command, ending):
    flag = "" if command == "backup" else "--out"
    message = refused(f"{command} {flag} {DATABASE}{ending}")
    assert "own database" in message or "overwrites nothing" in message
    assert not [path for path in Path("annotations").iterdir() if path.is_dir()]


@pytest.mark.parametrize("command", ["train crf", "export"])
def test_a_backup_under_any_name_and_a_users_own_files_stay(run, refused, command):
    run("backup monday.db")
    shutil.copy("monday.db", "model.json")
    assert "is a database" in refused(f"{command} --out model.json")
    assert "backup" in refused(f"{command} --out monday.db-wal")
    own = [b"notes", b"\n", b'{"format": 1}', b"item,text\n", b"PK\3\4cut off", b"\xff\xfe", b"{["]
    for content in (*own, Path("news.jsonl").read_bytes()):
        Path("own.jsonl").write_bytes(content)
        assert "that Wordpath wrote" in refused(f"{command} --out own.jsonl")


@posix_only
@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_a_link_is_judged_by_what_it_leads_to(refused, link):
    link(DATABASE, "a.json")
    link("news.jsonl", "b.json")
    assert "database" in refused("train crf --out a.json")
    assert "is read by" in refused("train crf news.jsonl --out b.json")


@posix_only
def test_a_link_to_a_model_stays_a_link_and_a_loop_is_a_message(run, refused):
    Model("reranker", Reranker()).save("old.json")
    Path("latest.json").symlink_to("old.json")
    run("train crf --out latest.json")
    assert Path("latest.json").is_symlink()
    assert Model.load("old.json").system == "crf"
    Path("loop").symlink_to("loop")
    assert "Cannot write" in refused("train crf --out loop")


def test_an_input_stays_even_if_it_is_of_the_kind_written(refused, monkeypatch):
    Path("corpus/inner").mkdir(parents=True)
    Model("reranker", Reranker()).save("corpus/inner/model.json")
    for inputs in "corpus", "news.jsonl corpus/inner/../inner/model.json", "-":
        with Path("corpus/inner/model.json").open() as piped:
            monkeypatch.setattr(sys, "stdin", piped)
            assert "is read by" in refused(f"train crf {inputs} --out corpus/inner/model.json")


@pytest.mark.parametrize("format", FORMATS)
def test_an_export_replaces_one_of_its_format_and_no_other(run, refused, format):
    Path("out").touch()
    contents = ["--items", "--system keep-all", "--gold"] if format in FORMATS[:3] else [""]
    for content in (*contents, ""):
        run(f"export {content} --format {format} --out out")
    assert "not a model" in refused("train crf --out out")
    for other in set(FORMATS) - {format}:
        assert "so it stays" in refused(f"export --format {other} --out out")


@pytest.mark.parametrize("change", ["column", "sheet"])
def test_an_export_that_someone_added_to_is_theirs(run, refused, change):
    run("export --out a.xlsx")
    book = load_workbook("a.xlsx")
    sheet = book.active if change == "column" else book.create_sheet("mine")
    sheet.cell(1, sheet.max_column + 1, "my verdict")
    book.save("a.xlsx")
    assert "so it stays" in refused("export --out a.xlsx")


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("bundle.zip", BUNDLE),
        ("models/crf.json", MODEL),
        ("items.jsonl", export_kind("jsonl")),
        *((f"history.{one}", export_kind(one)) for one in ("jsonl", "csv", "xlsx")),
    ],
)
def test_the_files_of_an_earlier_release_are_known(name, kind):
    with (ROOT / "tests/released/0.1" / name).open("rb") as file:
        assert kind_of(file) == kind


@pytest.mark.parametrize("format", ["jsonl", "csv", "xlsx", "conll"])
def test_an_export_of_nothing_leaves_the_earlier_one(run, format):
    run(f"export --out a.{format}")
    before = Path(f"a.{format}").read_bytes()
    assert "stays as it was" in run(f"export --only clusters --out a.{format}", code=2)
    assert Path(f"a.{format}").read_bytes() == before
    for _ in range(2):
        assert "no labels" in run(f"export --only clusters --out new.{format}")


def test_an_experiment_leaves_a_users_table_and_figure(refused):
    Path("artificial.csv").write_text("learner,accuracy\nmine,1\n")
    assert "not an experiment's table" in refused("experiment artificial")
    Path("artificial.csv").unlink()
    Figure().savefig("artificial.png")
    assert "not an experiment's figure" in refused("experiment artificial")


def test_saving_a_model_from_python_is_as_careful(run):
    before = files()
    for name in DATABASE, f"{DATABASE}-wal", "news.jsonl", "annotations":
        with pytest.raises(WordpathError):
            Model("reranker", Reranker()).save(name)
    assert files() == before


def test_a_place_that_is_read_only_is_refused_first(refused, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: False)
    assert "read-only" in refused("train crf --out model.json")


@pytest.mark.parametrize("command", ["train crf --out a", "export --out a"])
def test_a_full_disk_leaves_the_old_file_and_no_other(run, full_disk, command):
    run(command)
    before = Path("a").read_bytes(), set(files())
    full_disk()
    assert "Make room" in run(command, code=2)
    assert (Path("a").read_bytes(), set(files())) == before


def test_a_table_is_not_replaced_without_its_figure(run, full_disk):
    experiment = find_experiment("artificial")
    write_report(experiment, ROWS, Path())
    before = files()
    full_disk(after=1)
    with pytest.raises(WordpathError, match="No space"):
        write_report(experiment, ROWS[::-1], Path())
    assert files() == before


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_behind_standard_output_is_a_message(run, tmp_path):
    command = [sys.executable, "-m", "core", "export", "--workspace", tmp_path / "annotations"]
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, cwd=ROOT)
    assert done.returncode == 2
    assert done.stderr.startswith("wordpath: No space")
    assert len(done.stderr.splitlines()) == 1


@posix_only
@pytest.mark.parametrize(
    "command", ["export --out a.xlsx", "train crf --preset paper --out a", "backup a.db"]
)
def test_a_disk_that_fills_under_a_library_is_a_message_too(run, command):
    shutil.copy(ROOT / "annotations/sample/labels.jsonl", "more.jsonl")
    run("import more.jsonl --collection more")
    run("train crf --out a")
    before = set(files())
    limited = f'ulimit -f 80; exec "$0" -m core {command}'
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run(
        ["sh", "-c", limited, sys.executable], capture_output=True, text=True, env=environment
    )
    assert (done.returncode, "room" in done.stderr, "Traceback" in done.stderr) == (2, True, False)
    assert set(files()) == before
