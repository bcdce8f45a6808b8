import os

import psycopg
import pytest

from core.errors import WordpathError
from core.workspace import DatabaseError, Workspace
from core.workspace.backup import back_up

pytestmark = pytest.mark.parametrize("database", ["postgresql"], indirect=True)


def test_a_restarted_database_is_reconnected_to(workspace, postgres):
    workspace.settings.set("kept", 1)
    postgres.stop()
    try:
        with pytest.raises(DatabaseError) as refusal:
            workspace.settings.set("kept", 2)
    finally:
        postgres.start()
    assert postgres.password not in str(refusal.value)
    assert workspace.settings.get("kept") == 1


def test_a_lock_stops_writers_but_not_readers(workspace, monkeypatch):
    monkeypatch.setattr("core.workspace.database._PATIENCE_SECONDS", 0.05)
    url = os.environ["WORDPATH_DATABASE_URL"]
    monkeypatch.setenv("WORDPATH_DATABASE_URL", url.replace("postgresql:", "postgres:"))
    with Workspace.open(workspace.folder) as other, other.database.write():
        with pytest.raises(DatabaseError, match="lock timeout"):
            workspace.models.add("crf", {})
        assert workspace.models.all() == []
    assert workspace.models.add("crf", {}).active


def test_no_message_shows_the_password(database, postgres, tmp_path, monkeypatch):
    url = os.environ["WORDPATH_DATABASE_URL"]
    for password in ("hunter2", "x@127.0.0.1:1/hunter2"):
        monkeypatch.setenv("WORDPATH_DATABASE_URL", url.replace(postgres.password, password))
        with pytest.raises(WordpathError, match=r"authentication failed|%40") as refusal:
            Workspace.open(tmp_path)
        assert "hunter2" not in str(refusal.value)
    with pytest.raises(WordpathError, match="pg_dump") as refusal:
        back_up(tmp_path)
    assert "hunter2" not in str(refusal.value)


def test_a_newer_workspace_is_refused_untouched(database, tmp_path):
    with psycopg.connect(os.environ["WORDPATH_DATABASE_URL"], autocommit=True) as connection:
        connection.execute("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
        with pytest.raises(WordpathError, match="newer Wordpath"):
            Workspace.open(tmp_path)
        tables = connection.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        assert tables.fetchall() == [("alembic_version",)]


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_another_encoding_is_refused_untouched(database, postgres, tmp_path, monkeypatch, encoding):
    url = postgres.new_database(f"ENCODING '{encoding}' TEMPLATE template0")
    monkeypatch.setenv("WORDPATH_DATABASE_URL", url)
    with pytest.raises(WordpathError, match=f"encoding {encoding}.*--encoding=UTF8"):
        Workspace.open(tmp_path)
    assert not Workspace.exists(tmp_path)
