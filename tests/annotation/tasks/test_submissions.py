import pytest

from core.annotation.gold.workspace_gold import count_gold
from core.annotation.importing import import_records
from core.annotation.tasks import store_submissions
from core.records import Record, make_item
from core.workspace import DatabaseError, Workspace


def test_the_server_names_the_author_and_writes_the_text(workspace, submission):
    sent = submission(0, annotator="bob", text="Something else", origin="model")
    assert store_submissions(workspace, "ann", [sent]).stored == ["label-0"]
    [label] = workspace.labels.history(1)
    assert (label.annotator, label.origin, label.text) == ("ann", "person", "Ferry 0 sailed.")
    assert (label.shown, label.seconds) == ({"guiding_words": [0]}, 2.5)


def test_a_label_sent_again_is_acknowledged_and_undoes_no_revision(workspace, submission):
    first, revision = submission(0), submission(0, id="revision", answer=[1, 0, 1, 0, 1])
    store_submissions(workspace, "ann", [first, revision])
    assert store_submissions(workspace, "ann", [first]).stored == ["label-0"]
    assert len(workspace.labels.history(1)) == 2
    assert workspace.queue.recent("ann", "sentence", 1)[0].label.id == "revision"


@pytest.mark.parametrize(
    "fault",
    [
        {"answer": [1, 1]},
        {"answer": [0, 0, 0, 0, 1]},
        {"answer": [1, 2, 1, 1, 1]},
        {"answer": [True] * 5},
        {"answer": "11111"},
        {"answer": None},
        {"outcome": "none"},
        {"outcome": ["answer"]},
        {"item": 10**30},
        {"item": 999},
        {"item": "1"},
        {"name": "another"},
        {"name": "s1"},
        {"name": "\0"},
        {"collection": None},
        {"collection": "other"},
        {"seconds": -1},
        {"seconds": float("nan")},
        {"seconds": None},
        {"shown": {"guiding_words": [5]}},
        {"shown": None},
    ],
    ids=str,
)
def test_an_illegal_label_is_refused_and_the_next_is_stored(workspace, submission, fault):
    receipt = store_submissions(workspace, "ann", [submission(0, **fault), submission(1)])
    assert (list(receipt.refused), receipt.stored) == (["label-0"], ["label-1"])
    assert count_gold(workspace) == 1


def test_nothing_overtakes_a_label_that_the_database_could_not_take(
    workspace, submission, monkeypatch
):
    add = workspace.labels.add

    def failing(key, label, **options):
        if label.id == "label-1":
            raise DatabaseError("disk full")
        return add(key, label, **options)

    monkeypatch.setattr(workspace.labels, "add", failing)
    receipt = store_submissions(workspace, "ann", map(submission, range(3)))
    assert (receipt.stored, receipt.refused) == (["label-0"], {})
    assert "disk full" in receipt.trouble
    assert count_gold(workspace) == 1


def restored(folder, *collections):
    """A copy of the workspace from before "news", filled otherwise since."""
    workspace = Workspace.open(folder / "restored")
    for name, text in collections:
        import_records(workspace, [Record(make_item("sentence", [text], id="s0"))], name)
    return workspace


def labelled(workspace):
    return [(one.collection, one.labels[0].text) for one in workspace.labels.current()]


def test_after_a_restore_a_label_finds_its_item_in_another_row(tmp_path, submission):
    collections = ("other", "Dogs bit nobody today."), ("news", "Ferry 0 sailed today.")
    with restored(tmp_path, *collections) as workspace:
        assert store_submissions(workspace, "ann", [submission(0)]).stored == ["label-0"]
        assert labelled(workspace) == [("news", "Ferry 0 sailed.")]


@pytest.mark.parametrize(
    ("collection", "reason"), [("news", "has other text now"), ("other", "no longer")]
)
def test_after_a_restore_a_label_stays_off_the_item_in_its_row(
    tmp_path, submission, collection, reason
):
    with restored(tmp_path, (collection, "Dogs bit nobody today.")) as workspace:
        assert reason in store_submissions(workspace, "ann", [submission(0)]).refused["label-0"]
        assert labelled(workspace) == []


def test_a_label_from_release_0_1_is_stored(workspace, submission):
    workspace.settings.set("last_item_of_0_1", 30)
    assert store_submissions(workspace, "ann", [submission(29, item=30)]).stored == ["label-29"]
    assert labelled(workspace) == [("news", "Ferry 29 sailed.")]


@pytest.mark.parametrize(("collection", "last"), [("other", 1), ("news", 0)])
def test_a_label_from_release_0_1_stays_off_a_row_that_was_filled_again(
    tmp_path, submission, collection, last
):
    with restored(tmp_path, (collection, "Dogs bit nobody today.")) as workspace:
        workspace.settings.set("last_item_of_0_1", last)
        assert list(store_submissions(workspace, "ann", [submission(0, item=1)]).refused)
        assert labelled(workspace) == []


def test_a_label_from_release_0_1_follows_an_id_that_is_its_texts_hash(workspace, submission):
    item = make_item("sentence", ["Dogs bit nobody today."])
    workspace.settings.set("last_item_of_0_1", 0)
    import_records(workspace, [Record(item)], "news")
    store_submissions(workspace, "ann", [submission(0, item=1, name=item.id)])
    assert labelled(workspace) == [("news", "Dogs bit nobody.")]


def test_an_answer_that_was_never_seen_is_not_replaced(workspace, submission, tmp_path):
    def current(workspace):
        return workspace.queue.recent("ann", "sentence", 1)[0].label.id

    first = submission(0, id="first", revises=None)
    second = submission(0, id="second", revises=None, answer=[1, 0, 1, 0, 1])
    for _ in range(2):
        receipt = store_submissions(workspace, "ann", [first, second])
        assert (receipt.stored, list(receipt.set_aside)) == (["first", "second"], ["second"])
        assert current(workspace) == "first"
    with Workspace.open(tmp_path / "copy") as copy:
        import_records(copy, workspace.labels.full_history())
        assert current(copy) == "first"
    revisions = [submission(0, id=id, revises="first") for id in ("revision", "rival")]
    assert list(store_submissions(workspace, "ann", [first, *revisions]).set_aside) == ["rival"]
    assert current(workspace) == "revision"
    store_submissions(workspace, "ann", [submission(0, id="later", revises="lost in a restore")])
    assert current(workspace) == "later"
