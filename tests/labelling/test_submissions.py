import pytest

from core.labelling import store_submissions
from core.workspace import DatabaseError


def test_the_server_names_the_author_and_writes_the_text(workspace, submission):
    sent = submission(0, annotator="bob", text="Something else", origin="model")
    assert store_submissions(workspace, "ann", [sent]).stored == ["label-0"]
    [label] = workspace.labels.history(sent["item"])
    assert (label.annotator, label.origin, label.text) == ("ann", "person", "Ferry 0 sailed.")
    assert (label.shown, label.seconds) == ({"guiding_words": [0]}, 2.5)


def test_a_label_sent_again_is_acknowledged_and_undoes_no_revision(workspace, submission):
    first, revision = submission(0), submission(0, id="revision", answer=[1, 0, 1, 0, 1])
    store_submissions(workspace, "ann", [first, revision])
    assert store_submissions(workspace, "ann", [first]).stored == ["label-0"]
    assert len(workspace.labels.history(first["item"])) == 2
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
    assert workspace.labels.count_gold() == 1


def test_nothing_overtakes_a_label_that_the_database_could_not_take(
    workspace, submission, monkeypatch
):
    add = workspace.labels.add

    def failing(key, label):
        if label.id == "label-1":
            raise DatabaseError("disk full")
        return add(key, label)

    monkeypatch.setattr(workspace.labels, "add", failing)
    receipt = store_submissions(workspace, "ann", map(submission, range(3)))
    assert (receipt.stored, receipt.refused) == (["label-0"], {})
    assert "disk full" in receipt.trouble
    assert workspace.labels.count_gold() == 1
