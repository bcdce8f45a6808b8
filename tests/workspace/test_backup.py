import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from core.annotation.gold.workspace_gold import count_gold
from core.cli import main
from core.errors import WordpathError
from core.workspace import DatabaseError, Workspace
from core.workspace.backup import back_up
from tests.support import ROOT

RELEASED = ROOT / "tests" / "released" / "0.1"


def move_to_machine(monkeypatch, folder):
    monkeypatch.setattr(
        "core.workspace.people.access_after_restore.user_state_path", lambda *_, **__: folder
    )


class Crowd:
    """Ada keeps her link. After the backup, Bo's is revoked, Cy's replaced, and all sign out."""

    def __init__(self, workspace):
        access = self.access = workspace.access
        self.links = {name: access.make_link(name) for name in ("Ada", "Bo", "Cy")}
        self.sign_ins = [access.open_link(link, "laptop") for link in self.links.values()]
        self.sign_ins.append(access.sign_in("pw", "pw", "laptop"))

    def move_on(self):
        self.access.revoke("Bo")
        self.access.make_link("Cy", same_person=True)
        for secret in self.sign_ins:
            self.access.sign_out(secret, "pw")

    def let_in_by(self, restored):
        assert not any(restored.access.visitor(secret, "pw") for secret in self.sign_ins)
        return [name for name, link in self.links.items() if restored.access.visitor(link, "")]


def plain_copy(folder, target):
    shutil.copytree(folder, target)


@pytest.mark.parametrize("copy", [back_up, plain_copy])
def test_a_restore_revives_nothing_and_keeps_good_links(tmp_path, copy):
    with Workspace.open(tmp_path / "live") as live:
        crowd = Crowd(live)
    copy(live.folder, tmp_path / "copy")
    Workspace.open(tmp_path / "copy").close()
    crowd.move_on()
    live.close()
    shutil.rmtree(live.folder)
    with Workspace.open(tmp_path / "copy") as restored:
        assert crowd.let_in_by(restored) == ["Ada"]
        assert [each.annotator for each in restored.access.links() if each.revoked] == ["Bo", "Cy"]


def test_on_another_machine_links_wait_for_the_organiser(
    workspace, database, request, tmp_path, monkeypatch
):
    crowd = Crowd(workspace)
    if database == "sqlite":
        back_up(workspace.folder, tmp_path / "copy")
    else:
        url = request.getfixturevalue("postgres").restored(os.environ["WORDPATH_DATABASE_URL"])
        monkeypatch.setenv("WORDPATH_DATABASE_URL", url)
    crowd.move_on()
    move_to_machine(monkeypatch, tmp_path / "elsewhere")
    with Workspace.open(tmp_path / "copy") as restored:
        assert crowd.let_in_by(restored) == []
        with pytest.raises(WordpathError, match="paused"):
            restored.access.open_link(crowd.links["Ada"], "laptop")
        restored.access.resume("Ada")
    with Workspace.open(tmp_path / "copy") as restarted:
        assert crowd.let_in_by(restarted) == ["Ada"]


def test_a_plain_copy_revives_nothing_on_another_machine(tmp_path, monkeypatch):
    with Workspace.open(tmp_path / "live") as live:
        crowd = Crowd(live)
        plain_copy(live.folder, tmp_path / "copy")
        crowd.move_on()
    move_to_machine(monkeypatch, tmp_path / "elsewhere")
    with Workspace.open(tmp_path / "copy") as restored:
        assert crowd.let_in_by(restored) == []
    with Workspace.open(tmp_path / "live") as same_file:
        assert crowd.let_in_by(same_file) == ["Ada"]


def test_a_server_that_can_keep_no_notes_still_revokes(tmp_path, monkeypatch):
    (tmp_path / "a file").touch()
    move_to_machine(monkeypatch, tmp_path / "a file")
    with Workspace.open(tmp_path / "live") as live:
        crowd = Crowd(live)
        back_up(live.folder, tmp_path / "copy")
        crowd.move_on()
        assert crowd.let_in_by(live) == ["Ada"]
    with Workspace.open(tmp_path / "copy") as restored:
        assert crowd.let_in_by(restored) == []


def test_a_backup_of_release_0_1_keeps_its_link_until_it_is_revoked(tmp_path, monkeypatch):
    move_to_machine(monkeypatch, tmp_path)
    for name, revoked in (("first", False), ("second", True)):
        (tmp_path / name).mkdir()
        shutil.copy(RELEASED / "wordpath.db", tmp_path / name)
        with Workspace.open(tmp_path / name) as workspace:
            (link,) = workspace.access.links()
            assert (bool(link.revoked), link.paused) == (revoked, False)
            workspace.access.revoke(link.annotator)


# Root ignores permissions. The first export loads every module while the code can still be read.
EXPORT_AS_ANOTHER = """
import os, sys
from core.cli import main
main(["export", "--history", "--workspace", sys.argv[2], "--out", sys.argv[2] + "/first.jsonl"])
os.setuid(65534)
sys.exit(main(["export", "--history", "--workspace", sys.argv[1]]))
"""


def export_unprivileged(folder, scratch):
    command = ["-m", "core", "export", "--history", "--workspace", folder]
    if os.geteuid() == 0:
        shutil.copy(RELEASED / "wordpath.db", scratch)
        command = ["-c", EXPORT_AS_ANOTHER, folder, scratch]
    return subprocess.check_output([sys.executable, *command], cwd=ROOT)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
@pytest.mark.parametrize(
    ("made_by", "file_mode", "folder_mode"),
    [
        ("0.1", 0o444, 0o555),
        ("0.1", 0o444, 0o777),
        ("backup", 0o666, 0o555),
        ("plain copy", 0o444, 0o555),
    ],
)
def test_a_read_only_backup_is_exported_and_unchanged(tmp_path, made_by, file_mode, folder_mode):
    (tmp_path / "live").mkdir()
    source = Path(shutil.copy(RELEASED / "wordpath.db", tmp_path / "live"))
    if made_by == "backup":
        source = back_up(source.parent)
    elif made_by == "plain copy":
        Workspace.open(source.parent).close()
    # No other user can enter pytest's folders.
    with tempfile.TemporaryDirectory(prefix="100% #") as name:
        file = Path(shutil.copy(source, name))
        file.chmod(file_mode)
        file.parent.chmod(folder_mode)
        exported = export_unprivileged(name, tmp_path)
        assert (
            main(["export", "--history", f"--workspace={name}", f"--out={tmp_path}/h.jsonl"]) == 0
        )
        assert [(each, each.read_bytes()) for each in file.parent.iterdir()] == [
            (file, source.read_bytes())
        ]
    assert exported == (tmp_path / "h.jsonl").read_bytes()
    stored = (RELEASED / "history.jsonl").read_bytes()
    found, expected = (
        {json.loads(line)["label"] for line in each.splitlines()} for each in (exported, stored)
    )
    assert found == expected


def test_a_read_only_workspace_refuses_changes_and_can_be_copied(tmp_path, capsys):
    Path(shutil.copy(RELEASED / "wordpath.db", tmp_path)).chmod(0o444)
    with Workspace.open(tmp_path) as workspace, pytest.raises(DatabaseError, match="read-only"):
        workspace.settings.set("lost", 1)
    assert main(["serve", f"--workspace={tmp_path}"]) != 0
    assert "wordpath backup" in capsys.readouterr().err
    with Workspace.open(back_up(tmp_path, tmp_path / "copy").parent) as copy:
        copy.settings.set("kept", 1)
        assert count_gold(copy) > 0
