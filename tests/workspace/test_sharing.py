"""Several processes on one workspace: two writers, and a backup among them."""

import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from core.annotation.importing import import_records
from core.cli import main
from core.records import Record, make_item
from core.workspace import Workspace
from tests.support import ROOT

on_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)

# Labels are numbered alike in every writer, as when a browser sends them to one server after
# another. A negative count never ends.
WRITE = """
import itertools, sys
from core.records import Label
from core.workspace import Workspace
workspace = Workspace.open(sys.argv[1])
print("ready", flush=True)
sys.stdin.readline()
for number in itertools.takewhile(int(sys.argv[2]).__ne__, itertools.count()):
    if workspace.labels.add(1, Label(id=str(number), annotator="Ada", keep=(1, 1, 0, 1))):
        print(number, flush=True)
"""


def start_writers(workspace, *counts):
    import_records(workspace, [Record(make_item("sentence", ["Rain fell today."]))], "news")
    writers = [
        subprocess.Popen(
            [sys.executable, "-c", WRITE, str(workspace.folder), str(count)],
            cwd=ROOT,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        for count in counts
    ]
    assert all(writer.stdout.readline() == "ready\n" for writer in writers)
    for writer in writers:
        print(file=writer.stdin, flush=True)
    return writers


def saved_in_a_chain(workspace):
    history = workspace.labels.history(1)
    ids = [label.id for label in history]
    assert ids == [*map(str, range(len(ids)))]
    assert [label.supersedes for label in history] == [None, *ids[:-1]]
    assert workspace.labels.current()[0].labels == (history[-1],)
    return len(ids)


def test_two_processes_store_each_label_once(workspace):
    writers = start_writers(workspace, 40, 40)
    new = [int(number) for writer in writers for number in writer.communicate()[0].split()]
    assert [writer.returncode for writer in writers] == [0, 0]
    assert sorted(new) == [*range(40)]
    assert saved_in_a_chain(workspace) == 40


@on_sqlite
def test_a_backup_among_writes_holds_all_that_was_acknowledged(workspace, tmp_path):
    (writer,) = start_writers(workspace, -1)
    with writer:
        try:
            for attempt in range(4):
                acknowledged = max(int(writer.stdout.readline()) for _ in range(10))
                target = tmp_path / f"copy {attempt}"
                assert main(["backup", str(target), "--workspace", str(workspace.folder)]) == 0
                assert [file.name for file in target.iterdir()] == ["wordpath.db"]
                with Workspace.open(target, create=False) as copy:
                    assert copy.uuid == workspace.uuid
                    assert saved_in_a_chain(copy) > acknowledged
        finally:
            writer.kill()


@on_sqlite
def test_a_backup_overwrites_nothing(workspace, tmp_path, capsys):
    def backup(*target):
        return main(["backup", *map(str, target), "--workspace", str(workspace.folder)])

    assert (backup(), backup(tmp_path / "monday.db")) == (0, 0)
    assert len([*workspace.folder.glob("backups/*/wordpath.db")]) == 1
    for taken in (tmp_path / "monday.db", workspace.folder, workspace.folder / "wordpath.db"):
        assert backup(taken) == 2
        assert "overwrites nothing" in capsys.readouterr().err
    assert backup(tmp_path / "monday.db" / "inside") == 2
    assert main(["backup", "--workspace", str(tmp_path / "none")]) == 2
    assert not (tmp_path / "none").exists()


@on_sqlite
@pytest.mark.parametrize(
    "command", ["backup", "export", "serve", "train crf", "import TEXT", "compress TEXT"]
)
def test_commands_refuse_a_newer_workspace_untouched(workspace, tmp_path, capsys, command):
    workspace.close()
    with closing(sqlite3.connect(workspace.folder / "wordpath.db")) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    text = tmp_path / "text.txt"
    text.write_text("Rain fell today.\n", encoding="utf-8")
    before = {file: file.read_bytes() for file in workspace.folder.iterdir()}
    words = [str(text) if word == "TEXT" else word for word in command.split()]
    assert main([*words, "--workspace", str(workspace.folder)]) == 2
    assert "newer Wordpath" in capsys.readouterr().err
    assert {file: file.read_bytes() for file in workspace.folder.iterdir()} == before
