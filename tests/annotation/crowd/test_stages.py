"""A worker's way from the instructions to their code."""

import json
from dataclasses import asdict, replace

import pytest

from core.annotation import collections
from core.annotation.campaign_settings import get_campaign
from core.annotation.crowd import links
from core.annotation.crowd.results import crowd_results
from core.annotation.crowd.stages import leave_out
from core.annotation.gold.workspace_gold import read_gold
from core.annotation.importing import import_records
from core.annotation.queue import campaign_progress
from core.annotation.votes.making import VotePlan, make_vote
from core.annotation.votes.results import vote_result
from core.errors import WordpathError
from core.records import Record, make_item
from core.records.judgement import output_id
from core.workspace.people.crowds import Step
from tests.annotation.crowd.workers import ANN, BOB, GOOD, UNTOUCHED, Seat, filled, on_sqlite
from tests.annotation.votes.voting import judge, vote_on


def test_a_worker_practises_qualifies_and_gets_the_code_with_the_last_answer(workspace, crowd):
    ann = Seat(workspace, crowd, ANN).work(UNTOUCHED)
    assert not ann.standing.feedback[1].correct
    ann.move_on()
    *first, last = ann.work().batch.queue
    assert len(first) == 4 and filled(workspace, crowd) == 0
    for item in first:
        ann.send(item)
    assert ann.batch.queue == [last]
    ann.send(last, outcome="skip")
    assert ann.ending is None and ann.batch.history[0]["closed"] is False
    ann.send(last)
    assert ann.ending == links.Ending("C1", "https://example.org/done?cc=C1")
    for item in (*first, last):
        assert ann.send(item, UNTOUCHED).stored
    labelled = workspace.labels.by_item("sentence", "news")
    assert {one.item.id: [*label.keep] for one, (label,) in labelled} == {
        "gold6": GOOD,
        "gold7": GOOD,
    }
    assert campaign_progress(workspace, crowd.campaign.id, "news").items == 4
    (result,) = crowd_results(workspace, crowd)
    assert (result.decision, result.right, result.graded, result.seconds) == ("approve", 5, 5, 2)


@on_sqlite
def test_nothing_sent_tells_a_check_from_an_ordinary_item(workspace, crowd):
    ann = Seat(workspace, crowd, ANN).qualify()
    batch = ann.batch
    assert "gold" not in json.dumps(asdict(batch)) and len(batch.tasks) == 5
    for task in batch.tasks:
        assert task["view"]["suggestion"] is None
    rest = [{**task, "key": 0, "id": 0, "view": sorted(task["view"])} for task in batch.tasks]
    assert all(each == rest[0] for each in rest)
    assert all(ann.send(item, id="\0").refused for item in batch.queue)
    receipts = [replace(ann.send(item), stored=[]) for item in batch.queue[:4]]
    assert all(each == receipts[0] for each in receipts)
    history = [entry | {"id": 0, "item": 0} for entry in ann.batch.history]
    assert history == [history[0]] * 4
    assert ann.send(workspace.items.all()[-1].fingerprint).refused


@on_sqlite
def test_those_who_fail_stop_and_their_places_go_to_others(workspace, crowd):
    assert Seat(workspace, crowd, "lazy").qualify(UNTOUCHED).ending.code == "S1"
    bob = Seat(workspace, crowd, BOB).qualify().work(UNTOUCHED)
    assert bob.ending.code == "F1" and filled(workspace, crowd) == 0
    assert len(read_gold(workspace, "sentence")) == 6
    ann = Seat(workspace, crowd, ANN).qualify().work()
    assert [[*one.labels[0].keep] for one in read_gold(workspace)] == [GOOD] * 8
    lazy, failed, good = crowd_results(workspace, crowd)
    assert [one.decision for one in (lazy, failed, good)] == ["screened out", "reject", "approve"]
    assert failed.agreement == pytest.approx(2 / 3) and good.agreement is None
    leave_out(workspace, ann.worker.annotator)
    leave_out(workspace, bob.worker.annotator, False)
    assert [one.decision for one in crowd_results(workspace, crowd)][1:] == ["approve", "reject"]
    assert bob.ending.code == "C1"


@on_sqlite
def test_a_crowd_judges_a_vote(workspace):
    texts = ["Storm closes the harbour", "A heavy storm closes the old harbour for two days today"]
    import_records(workspace, [Record(make_item("cluster", texts))], "news")
    plan = VotePlan("news", "cluster", ["filippova", "shortest"], task="rating")
    vote = make_vote(workspace, "Vote", plan)
    crowd = links.save_crowd(workspace, vote.id, links.CrowdSettings(), [])
    for id, grammar in ((ANN, 2), (BOB, 0)):
        seat = Seat(workspace, crowd, id)
        (task,) = seat.batch.tasks
        scores = {one["id"]: {"grammar": grammar, "meaning": 2} for one in task["view"]["outputs"]}
        assert seat.send(task["key"], scores).stored and seat.ending.code == seat.worker.code
    assert len(workspace.votes.history(vote.id)) == 2
    assert [one.agreement for one in crowd_results(workspace, crowd)] == [0.5, 0.5]


def test_a_votes_judges_are_tested_on_a_trusted_judges_items(workspace):
    vote = vote_on(workspace, [["Good", "Bad"]] * 5)
    for item in ("s0", "s1", "s2"):
        judge(workspace, vote, "me", item, ["Good"])
    answers = links.known_answers(workspace, vote, "me", 100)
    roles = ("practice", "qualification", "check")
    known = [Step(one.key, role, label) for (one, label), role in zip(answers, roles, strict=True)]
    crowd = links.save_crowd(workspace, vote.id, links.CrowdSettings(), known)
    good, bad = (
        {output_id(text): {"best": int(text == best)} for text in ("Good", "Bad")}
        for best in ("Good", "Bad")
    )
    for id, tested, later in ((ANN, good, good), (BOB, good, bad), ("lazy", bad, bad)):
        seat = Seat(workspace, crowd, id).work(good)
        seat.move_on()
        seat.work(tested).work(later)
    decisions = [one.decision for one in crowd_results(workspace, crowd)]
    assert decisions == ["approve", "reject", "screened out"]
    result = vote_result(workspace, vote)
    assert (result.items, result.judgements, result.rows[0].scores["best"].mean) == (5, 5, 100)


@pytest.mark.parametrize("text", ["javascript:alert(1)", "example.org/done", "https://[", "a\nb"])
def test_an_ending_is_a_code_or_a_web_address(text):
    with pytest.raises(WordpathError, match="neither a code"):
        links.CrowdSettings(completion=text)


def test_a_batch_outlasts_a_rename_a_removal_and_an_erasure(workspace, crowd):
    seat = Seat(workspace, crowd, ANN)
    while seat.standing.worker.stage != "batch":
        seat.send(seat.batch.queue[0])
        seat.move_on()
    keys = [step.item_key for step in seat.standing.given("ordinary")]
    shown = [one.fingerprint for one in workspace.queue.items(keys)]
    collections.rename_collection(workspace, "news", "ferries")
    seat.crowd = replace(crowd, campaign=get_campaign(workspace, crowd.campaign.id))
    checks = [step.item_key for step in seat.standing.given("check")[1:]]
    gone = workspace.queue.items([*keys, *checks])
    collections.remove_items(workspace, gone)
    assert len(seat.batch.queue) == 1
    assert checks[0] not in {step.item_key for step in links.known_steps(workspace, seat.crowd)}
    assert seat.send(shown[0]).stored
    collections.restore_items(workspace, gone[:1])
    collections.erase_items(workspace, gone[1:])
    assert gone[0].item in [record.item for record in read_gold(workspace, "sentence")]
    seat.send(seat.batch.queue[0])
    assert seat.standing.worker.stage == "done"
    collections.remove_collection(workspace, "ferries")
    import_records(workspace, [Record(gone[0].item)], "ferries")
    assert get_campaign(workspace, crowd.campaign.id).settings.collection == "ferries (removed)"
