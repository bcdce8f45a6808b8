import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from core.errors import WordpathError
from core.locations import workspace_folder
from core.records import make_item
from core.workspace import DatabaseError, Workspace, schema
from tests.support import ROOT

on_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)

OPEN = """
import sys
from {package}.workspace import Workspace
print(Workspace.open(sys.argv[1]).uuid, "alembic" in sys.modules)
"""


def open_in_a_process(folder, package="core", cwd=ROOT):
    command = [sys.executable, "-c", OPEN.format(package=package), str(folder)]
    return subprocess.Popen(command, cwd=cwd, stdout=subprocess.PIPE, text=True)


def connect(workspace):
    return closing(sqlite3.connect(workspace.folder / "wordpath.db", isolation_level=None))


def test_the_migrations_build_the_schema(workspace):
    with workspace.database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


@on_sqlite
def test_sqlite_is_durable(workspace):
    with workspace.database.read() as connection:
        assert connection.scalar(sa.text("PRAGMA journal_mode")) == "wal"
        assert connection.scalar(sa.text("PRAGMA synchronous")) == 2
        assert connection.scalar(sa.text("PRAGMA fullfsync")) == 1


@on_sqlite
def test_the_file_alone_holds_what_was_saved(workspace, tmp_path):
    workspace.settings.set("latest", 1)
    copy = "import shutil, sys; shutil.copy(*sys.argv[1:])"
    subprocess.run([sys.executable, "-c", copy, workspace.folder / "wordpath.db", tmp_path])
    with Workspace.open(tmp_path, create=False) as copied:
        assert copied.settings.get("latest") == 1


def test_only_an_upgraded_workspace_notes_its_last_item(tmp_path):
    shutil.copy(ROOT / "tests/released/0.1/wordpath.db", tmp_path)
    with Workspace.open(tmp_path) as old, Workspace.open(tmp_path / "new") as new:
        keys = [one.key for kind in ("cluster", "sentence", "topic") for one in old.items.all(kind)]
        assert old.settings.get("last_item_of_0_1") == max(keys)
        assert new.settings.get("last_item_of_0_1") is None


def test_processes_opening_at_once_share_one_workspace_and_one_migration(database, tmp_path):
    processes = [open_in_a_process(tmp_path / "new") for _ in range(3)]
    uuids, migrated = zip(*(each.communicate()[0].split() for each in processes), strict=True)
    assert len(set(uuids)) == 1
    assert sorted(migrated) == ["False", "False", "True"]


def test_it_works_under_the_installed_name_and_in_odd_folders(tmp_path):
    site = tmp_path / os.fsdecode("100% sité".encode())
    shutil.copytree(ROOT / "core", site / "wordpath" / "core")
    assert "True" in open_in_a_process(site / "a #1", "wordpath.core", site).communicate()[0]


@on_sqlite
def test_a_newer_workspace_is_refused_untouched(workspace):
    workspace.close()
    with connect(workspace) as connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
        connection.execute("PRAGMA journal_mode = DELETE")
    before = {file: file.read_bytes() for file in workspace.folder.iterdir()}
    with pytest.raises(WordpathError, match="newer Wordpath"):
        Workspace.open(workspace.folder)
    assert {file: file.read_bytes() for file in workspace.folder.iterdir()} == before


@on_sqlite
def test_a_lock_stops_writers_but_not_readers_or_analysis(workspace, analyzer, monkeypatch):
    monkeypatch.setattr("core.workspace.database._PATIENCE_SECONDS", 0.01)
    item = make_item("sentence", ["Rain fell."])
    with connect(workspace) as connection:
        connection.execute("BEGIN IMMEDIATE")
        with pytest.raises(DatabaseError, match="locked"):
            workspace.models.add("crf", {})
        assert workspace.models.all() == []
        assert workspace.analyzer.sentence(item) == analyzer.sentence(item)
    assert workspace.models.add("crf", {}).active


def test_analysis_outlives_the_process(workspace, analyzer, monkeypatch):
    item = make_item("sentence", ["Roads shut."])
    expected = workspace.analyzer.sentence(item)
    monkeypatch.delattr("core.text.analysis.tag_sentences")
    with Workspace.open(workspace.folder) as again:
        assert again.analyzer.sentence(item) == expected


@on_sqlite
def test_a_full_database_stores_nothing(workspace):
    with workspace.database.read() as connection:
        connection.exec_driver_sql("PRAGMA max_page_count = 1").close()
    with pytest.raises(DatabaseError, match="full"):
        workspace.models.add("crf", {"weights": "x" * 100_000})
    assert workspace.models.all() == []


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be moved there")
@on_sqlite
def test_nothing_is_saved_into_a_database_that_is_gone(workspace, tmp_path):
    moved = workspace.folder.rename(tmp_path / "moved")
    with pytest.raises(DatabaseError, match="moved, deleted"):
        workspace.models.add("crf", {})
    moved.rename(workspace.folder)
    assert workspace.models.add("crf", {}).active


def test_a_foreign_file_is_refused(tmp_path):
    (tmp_path / "wordpath.db").write_bytes(b"not a database" * 100)
    for folder in (tmp_path, tmp_path / "wordpath.db"):
        with pytest.raises(DatabaseError):
            Workspace.open(folder)


def test_a_bad_url_is_refused_without_showing_its_password(tmp_path, monkeypatch):
    monkeypatch.setenv("WORDPATH_DATABASE_URL", "nonsense:hunter2")
    with pytest.raises(WordpathError, match="not a PostgreSQL one") as refusal:
        Workspace.open(tmp_path)
    assert "hunter2" not in str(refusal.value)


def test_the_folder_comes_from_argument_then_environment(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert workspace_folder().name == "annotations"
    monkeypatch.setenv("WORDPATH_WORKSPACE", "named")
    assert (workspace_folder().name, workspace_folder("given").name) == ("named", "given")
    assert not Workspace.exists()
    assert not any(tmp_path.iterdir())
