import gc
import subprocess
import sys
import weakref

import pytest

from core.annotation.importing import import_records
from core.annotation.tasks.suggestions import default_suggester
from core.demo.folders import held_folder
from core.errors import WordpathError
from core.files.limits import check_uploads
from core.hosting import DEMO_PREFIX
from core.records import SAMPLE, Record, make_item
from core.text import analysis
from core.workspace import DatabaseError, Workspace, sandbox
from tests.support import ROOT


def paste(workspace, *texts):
    return import_records(workspace, [Record(make_item("sentence", [one])) for one in texts], "own")


def names(workspace):
    return [one.name for one in workspace.items.collections()]


def test_what_one_guest_adds_reaches_no_other_nor_any_file_of_theirs(demo, folder):
    first, second = demo.workspace_of("a"), demo.workspace_of("b")
    paste(first, "The zugzwang ended at noon.")
    first.analyzer.prepare(one.item for one in first.items.all(collection="own"))
    first.models.add("crf", {})
    later = demo.workspace_of("c")
    assert demo.workspace_of("a") is first
    assert [*map(names, (first, second, later))] == [["own", SAMPLE], [SAMPLE], [SAMPLE]]
    assert second.models.all() == []
    assert len({first.uuid, second.uuid, later.uuid}) == 3
    files = [one for one in folder.rglob("*.db*") if b"zugzwang" in one.read_bytes()]
    assert {one.parent for one in files} == {first.folder}


def test_guests_share_a_cluster_by_its_text_and_not_by_its_row_or_id(demo):
    def cluster(guest, text):
        workspace = demo.workspace_of(guest)
        import_records(workspace, [Record(make_item("cluster", [text, "Fog"], id="one"))], "own")
        return workspace.queue.items([workspace.items.all(collection="own")[0].key])[0].item

    first, same, other = map(cluster, "abc", ["Fog lifts", "Fog lifts", "Fog stays"])
    assert first.documents is same.documents and other.sentences[0].text == "Fog stays"


def test_guests_share_the_starters_suggestions_and_no_others(demo):
    guests = [demo.workspace_of(name) for name in "ab"]
    first, second = (default_suggester(one, "sentence") for one in guests)
    assert first == second
    for one in guests:
        one.models.add("crf", {})
    first, second = (default_suggester(one, "sentence") for one in guests)
    assert first.model == second.model and first != second


def test_the_sample_is_tagged_already(demo, monkeypatch):
    workspace = demo.workspace_of("a")
    monkeypatch.setattr(analysis, "tag_sentences", lambda *_: pytest.fail("tagged again"))
    items = [one.item for one in workspace.items.all()]
    workspace.analyzer.prepare(items)
    assert workspace.analyzer.sentence(items[0]).tokens[0].pos


def test_a_demo_opens_nothing_but_its_sandboxes(demo, tmp_path, monkeypatch):
    monkeypatch.setenv("WORDPATH_DATABASE_URL", "no URL, so that using it would fail")
    own = demo.workspace_of("a")
    with Workspace.open(own.folder) as as_a_worker_does:
        assert as_a_worker_does.uuid == own.uuid
    (tmp_path / "wordpath.db").touch()
    for other in (tmp_path, tmp_path / "new", own.folder.with_name("new")):
        with pytest.raises(DatabaseError, match="no such workspace"):
            Workspace.open(other)
    assert [(one.name, one.stat().st_size) for one in tmp_path.iterdir()] == [("wordpath.db", 0)]


def test_a_full_demo_turns_guests_away_until_one_has_long_been_idle(demo, clock):
    _, idlest, _ = map(demo.workspace_of, "abc")
    clock.minutes += 14
    demo.workspace_of("a")
    with pytest.raises(WordpathError, match="full: it has room for 3"):
        demo.workspace_of("d")
    demo.start_over("c")
    clock.minutes += 2
    demo.workspace_of("d")
    assert [secret in demo for secret in "abcd"] == [True, False, True, True]
    assert not idlest.folder.exists()


def test_an_idle_sandbox_is_deleted_and_forgotten(demo, clock):
    idle = demo.workspace_of("a")
    clock.minutes += 100
    demo.workspace_of("b")
    clock.minutes += 21
    demo.delete_idle()
    assert ("a" in demo, "b" in demo, idle.folder.exists()) == (False, True, False)
    with pytest.raises(DatabaseError, match=r"^This demo workspace has been deleted\. [^/]*$"):
        idle.items.count()
    remembered = weakref.ref(idle)
    del idle
    gc.collect()
    assert remembered() is None


def test_starting_over_leaves_only_the_sample(demo):
    paste(before := demo.workspace_of("a"), "A ferry sailed.")
    demo.start_over("a")
    after = demo.workspace_of("a")
    assert (names(after), before.folder.exists()) == ([SAMPLE], False)
    assert after.uuid != before.uuid


def test_an_import_past_the_number_of_items_stores_nothing(demo, monkeypatch):
    monkeypatch.setattr(sandbox, "OWN_ITEMS", 3)
    paste(workspace := demo.workspace_of("a"), "One.", "Two.")
    with pytest.raises(WordpathError, match=r"^A demo workspace holds up to 3 items"):
        paste(workspace, "Three.", "Four.")
    assert workspace.items.count(collection="own") == 2
    paste(workspace, "Three.")


def test_a_full_sandbox_takes_no_model_or_text_but_keeps_room_for_the_rest(demo):
    workspace = demo.workspace_of("a")
    with pytest.raises(WordpathError, match="holds up to 20 MB"):
        workspace.models.add("crf", {"weights": "0" * sandbox.BYTES})
    workspace.settings.set("filling", "0" * sandbox.BYTES)
    with pytest.raises(WordpathError, match="holds up to 20 MB"):
        paste(workspace, "One.")
    with pytest.raises(WordpathError, match="is full"):
        workspace.settings.set("more", "0" * sandbox.BYTES)


def test_a_guest_uploads_a_few_files_at_a_time(demo):
    check_uploads(5)
    with pytest.raises(WordpathError, match="6 files, and the demo reads up to 5"):
        check_uploads(6)


def test_a_new_demo_deletes_what_a_killed_one_left_and_spares_a_running_one(tmp_path):
    killed, running, new = (tmp_path / f"{DEMO_PREFIX}{name}" for name in "abc")
    script = """if True:
        import os, pathlib, sys
        from core.demo.folders import held_folder

        with held_folder(folder := pathlib.Path(sys.argv[1])):
            (folder / "template.db").touch()
            os._exit(0)
    """
    with held_folder(running):
        (running / sandbox.TEMPLATE).touch()
        subprocess.run([sys.executable, "-c", script, killed], check=True, cwd=ROOT)
        assert killed.exists()
        with held_folder(new):
            assert sorted(tmp_path.iterdir()) == [running, new]
    assert not any(tmp_path.iterdir())
