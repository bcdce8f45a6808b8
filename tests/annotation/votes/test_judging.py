import json
from collections import Counter
from dataclasses import asdict, replace

import pytest

from core.annotation import collections
from core.annotation.campaign_settings import get_campaign
from core.annotation.campaigns.offers import first_task
from core.annotation.campaigns.organising import set_settings, set_state
from core.annotation.gold.workspace_gold import read_gold
from core.annotation.queue import campaign_progress
from core.annotation.tasks import store_submissions
from core.annotation.tasks.judging import ballot_view
from core.annotation.votes.results import vote_result
from core.errors import WordpathError
from core.records.judgement import output_id
from core.workspace import Workspace
from core.workspace.backup import back_up
from tests.annotation.votes.voting import batch_of, judge, submission, vote_on

on_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


def current(workspace, vote):
    return [one.id for _, one in workspace.votes.history(vote.id) if one.current]


@on_sqlite
def test_nothing_sent_tells_the_system_and_each_order_is_as_likely(workspace):
    vote = vote_on(workspace, [["a", "b", "a", "c"]])
    batch = batch_of(workspace, vote, "ann")
    assert "system" not in json.dumps(asdict(batch)).lower()
    stored = workspace.items.find("news", "sentence", "s0")
    views = [ballot_view(workspace, f"judge {n}", vote, stored) for n in range(300)]
    orders = Counter("".join(one["text"] for one in view["outputs"]) for view in views)
    assert len(orders) == 6
    assert all(15 < count < 95 and sorted(order) == [*"abc"] for order, count in orders.items())
    workspace.votes.texts = lambda *_: ["c", "c", "b", "a"]
    assert ballot_view(workspace, "ann", vote, stored) == batch.tasks[0]["view"]


def test_the_queue_gives_only_what_was_drawn_and_refills_a_left_out_judges_places(workspace):
    vote = vote_on(workspace, ["ab", "aa", "cd"], annotators_per_item=1)
    assert first_task(workspace, "ann") == "preference"
    assert batch_of(workspace, vote, "ann").progress.total == 2
    judge(workspace, vote, "ann", "s0", "a")
    judge(workspace, vote, "ann", "s2", None)
    batch = batch_of(workspace, vote, "ann")
    assert [one["outcome"] for one in batch.history + batch.skips] == ["skip", "answer", "skip"]
    assert batch.history[1]["answer"] == {output_id("a"): {"best": 1}, output_id("b"): {"best": 0}}
    assert [task["id"] for task in batch_of(workspace, vote, "bo").tasks] == ["s2"]
    judge(workspace, vote, "bo", "s2", "cd")
    assert campaign_progress(workspace, vote.id, "news").finished == 2
    workspace.labels.leave_out("ann")
    assert [task["id"] for task in batch_of(workspace, vote, "cy").tasks] == ["s0"]
    assert not workspace.labels.any_saved()
    assert not read_gold(workspace, "sentence", "news")


def test_no_judgement_is_lost_or_undone(workspace):
    vote = vote_on(workspace, ["ab"])
    first = submission(workspace, vote, "s0", "a")
    revision = submission(workspace, vote, "s0", "b", revises=first["id"])
    skip = submission(workspace, vote, "s0", None, revises=revision["id"])
    other_tab = submission(workspace, vote, "s0", "ab")
    workspace.queue.note_opened("ann", vote.id, "news")
    set_state(workspace, vote.id, "closed")
    sent = [first, revision, first, skip, other_tab, other_tab]
    receipt = store_submissions(workspace, "ann", sent, confined=True)
    assert receipt.stored == [one["id"] for one in sent]
    assert [*receipt.set_aside] == [other_tab["id"]]
    assert len(workspace.votes.history(vote.id)) == 4
    assert current(workspace, vote) == [revision["id"]]


@on_sqlite
def test_what_does_not_fit_is_refused_and_never_becomes_a_label(workspace):
    vote = vote_on(workspace, ["ab", "aa"], people=["ann"])
    a, b = map(output_id, "ab")
    faults = [
        {"answer": None},
        {"answer": {a: {"best": 1}}},
        {"answer": {a: {"best": 0}, b: {"best": 0}}},
        {"answer": {a: {"best": 2}, b: {"best": 0}}},
        {"answer": {a: {"best": True}, b: {"best": 0}}},
        {"answer": {a: {"grammar": 1}, b: []}},
        {"outcome": "none"},
        {"id": "\0"},
        {"campaign": "c-lost", "outcome": "skip"},
    ]
    sent = [submission(workspace, vote, "s0", "a") | fault for fault in faults]
    sent += [submission(workspace, vote, item, None) for item in ("s1", "s2")]
    assert len(store_submissions(workspace, "ann", sent, confined=True).refused) == len(sent)
    stranger = [submission(workspace, vote, "s0", "a")]
    assert store_submissions(workspace, "eve", stranger, confined=True).refused
    assert not workspace.votes.history(vote.id)
    assert not workspace.labels.any_saved()
    for change in ({"collection": None}, {"suggestions": True}):
        with pytest.raises(WordpathError, match="keeps the items"):
            set_settings(workspace, vote.id, replace(vote.settings, **change))


@on_sqlite
def test_a_backup_holds_it_all(workspace, tmp_path):
    vote = vote_on(workspace, ["ab", "cd"])
    judge(workspace, vote, "ann", "s0", "a")
    with Workspace.open(back_up(workspace.folder, tmp_path / "copy").parent) as copy:
        assert vote_result(copy, vote) == vote_result(workspace, vote)
        assert [task["id"] for task in batch_of(copy, vote, "ann").tasks] == ["s1", "s0"]


@on_sqlite
def test_a_vote_follows_its_collection(workspace):
    vote = vote_on(workspace, ["ab", "cd"])
    judge(workspace, vote, "ann", "s0", "a")
    waiting = submission(workspace, vote, "s1", "d")
    workspace.queue.note_opened("ann", vote.id, "news")
    collections.rename_collection(workspace, "news", "olds")
    vote = get_campaign(workspace, vote.id)
    collections.remove_items(workspace, [workspace.items.find("olds", "sentence", "s1")])
    assert store_submissions(workspace, "ann", [waiting], confined=True).stored
    assert [task["id"] for task in batch_of(workspace, vote, "bo").tasks] == ["s0"]
    result = vote_result(workspace, vote)
    assert (result.judgements, result.removed) == (1, 1)
    collections.restore_all_items(workspace, "olds")
    assert vote_result(workspace, vote).judgements == 2
    assert batch_of(workspace, vote, "ann").progress.labelled == 2
