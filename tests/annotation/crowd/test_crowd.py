"""Workers who come by one link, from the door to the approve list."""

import csv
import io
import json
import zipfile
from dataclasses import asdict, replace
from datetime import timedelta

import pytest
from openpyxl import load_workbook
from streamlit.testing.v1 import AppTest

from core.annotation import collections
from core.annotation.campaign_settings import CampaignSettings, get_campaign
from core.annotation.campaigns.organising import set_state, start_campaign
from core.annotation.crowd import admission, links
from core.annotation.crowd.admission import enrol, is_id, release_worker, returning_worker
from core.annotation.crowd.exchange import store_answers, worker_batch
from core.annotation.crowd.grading import is_right
from core.annotation.crowd.results import crowd_results, results_file
from core.annotation.crowd.stages import advance, ending_of, leave_out, move_on
from core.annotation.export import Request as Export
from core.annotation.export import export
from core.annotation.gold.workspace_gold import adjudicate, read_gold
from core.annotation.importing import import_records
from core.annotation.queue import campaign_progress
from core.annotation.tasks import Request
from core.annotation.votes.making import VotePlan, make_vote
from core.annotation.votes.results import vote_result
from core.cli import main
from core.errors import WordpathError
from core.records import Label, Record, make_item
from core.records.judgement import Judgement, output_id
from core.workspace.people.crowds import Step
from tests.annotation.votes.voting import judge, vote_on
from tests.support import ROOT

GOOD, UNTOUCHED = [1, 0, 1, 0, 1], [1] * 5
ROLES = ["practice", "qualification", "qualification", "check", "check", "check"]
ANN, BOB = "5f3a9c0b7d1e2f4a6b8c0d1e", "123456789012345678901e23"
on_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


@pytest.fixture
def crowd(workspace):
    """Six known items and four others. A batch has two of those, and an item wants one worker."""
    items = [make_item("sentence", [f"Ferry {n} sailed today."], id=f"gold{n}") for n in range(10)]
    import_records(workspace, map(Record, items), "news")
    for stored in workspace.items.all()[:6]:
        adjudicate(workspace, stored.key, Label(id="known", annotator="me", keep=tuple(GOOD)))
    settings = CampaignSettings("news", 1, batch_size=2, suggestions=True)
    campaign = start_campaign(workspace, "Main", "sentence", settings)
    answers = links.known_answers(workspace, campaign, None, 100)
    known = [Step(one.key, role, label) for (one, label), role in zip(answers, ROLES, strict=True)]
    settings = links.CrowdSettings(2, completion="https://example.org/done?cc=C1", failed="F1")
    return links.save_crowd(workspace, campaign.id, replace(settings, screened_out="S1"), known)


class Seat:
    def __init__(self, workspace, crowd, id):
        self.workspace, self.crowd, self.sent = workspace, crowd, 0
        self.worker = enrol(workspace, crowd, id, f"browser of {id}", {"SESSION_ID": "s-" + id})
        self.move_on()

    @property
    def standing(self):
        return advance(self.workspace, self.crowd, self.worker)

    @property
    def batch(self):
        return worker_batch(self.workspace, self.crowd, self.standing, Request())

    def move_on(self):
        move_on(self.workspace, self.crowd, self.standing.worker)

    def send(self, item, answer=GOOD, **changes):
        self.sent += 1
        sent = {"id": f"{self.worker.annotator}-{self.sent}", "item": item, "outcome": "answer"}
        sent |= {"answer": answer, "shown": {"guiding_words": []}, "seconds": 2} | changes
        return store_answers(self.workspace, self.crowd, self.worker, [sent])

    def work(self, answer=GOOD):
        for item in self.batch.queue:
            assert self.send(item, answer).stored
        advance(self.workspace, self.crowd, self.worker)
        return self

    def qualify(self, answer=GOOD):
        self.work().move_on()
        return self.work(answer)

    @property
    def ending(self):
        return ending_of(self.crowd, self.standing)


def filled(workspace, crowd):
    return campaign_progress(workspace, crowd.campaign.id, "news").places_filled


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
def test_an_id_belongs_to_its_first_browser_until_it_is_released(workspace, crowd):
    ann = Seat(workspace, crowd, ANN).worker
    with pytest.raises(WordpathError, match="another browser"):
        enrol(workspace, crowd, ANN.upper(), "thief", {})
    secret = release_worker(workspace, ann)
    with pytest.raises(WordpathError, match="another browser"):
        returning_worker(workspace, crowd, ANN, "thief", "guess")
    assert returning_worker(workspace, crowd, ANN, "phone", secret).annotator == ann.annotator
    for browser in (f"browser of {ANN}", "thief"):
        with pytest.raises(WordpathError, match="another browser"):
            returning_worker(workspace, crowd, ANN, browser, secret)
    assert workspace.access.annotator(ANN) != ann.annotator
    for take in (workspace.access.annotator, workspace.access.make_link):
        with pytest.raises(WordpathError, match="crowd worker"):
            take(ann.annotator.upper())


@on_sqlite
def test_a_full_or_closed_link_takes_only_those_who_have_begun(workspace, crowd):
    ann, bob = Seat(workspace, crowd, ANN), Seat(workspace, crowd, BOB)
    with pytest.raises(WordpathError, match="full"):
        Seat(workspace, crowd, "third")
    leave_out(workspace, bob.worker.annotator)
    links.set_open(workspace, crowd, False)
    ann.crowd = links.crowd_at(workspace, crowd.token)
    with pytest.raises(WordpathError, match="closed"):
        Seat(workspace, ann.crowd, "third")
    waiting = ann.qualify().batch.queue
    set_state(workspace, crowd.campaign.id, "paused")
    ann.crowd = links.crowd_at(workspace, crowd.token)
    assert all(ann.send(item).stored for item in waiting) and ann.ending.code == "C1"


def test_a_worker_who_has_gone_frees_their_place_and_the_cap_holds(workspace, crowd, monkeypatch):
    gone = Seat(workspace, crowd, "gone")
    busy = Seat(workspace, crowd, ANN).qualify()
    assert admission.places_taken(workspace, crowd) == 2
    monkeypatch.setattr(admission, "_GRACE", timedelta(0))
    assert admission.places_taken(workspace, crowd) == 1
    busy.work()
    assert admission.places_taken(workspace, crowd) == 1
    Seat(workspace, crowd, BOB).qualify()
    with pytest.raises(WordpathError, match="full"):
        Seat(workspace, crowd, "late")
    with pytest.raises(WordpathError, match="full"):
        gone.qualify()


@on_sqlite
def test_removed_items_count_against_nobody(workspace, crowd):
    def verdicts():
        return [(one.decision, one.right, one.graded) for one in crowd_results(workspace, crowd)]

    def given(seat, role):
        return workspace.queue.items([step.item_key for step in seat.standing.given(role)])

    ann, bob = (Seat(workspace, crowd, id).qualify() for id in (ANN, BOB))
    faulty, unreached = given(ann, "check")[:2], given(bob, "ordinary")
    for stored in faulty:
        ann.send(stored.fingerprint, UNTOUCHED)
    bob.send(faulty[0].fingerprint, UNTOUCHED)
    assert ann.ending.code == "F1" and verdicts()[0] == ("reject", 2, 4)
    collections.remove_items(workspace, [*faulty, *unreached])
    assert bob.work().ending.code == "C1"
    assert verdicts() == [("review", 2, 2), ("approve", 3, 3)]
    collections.restore_items(workspace, faulty)
    assert verdicts()[0] == ("reject", 2, 4)


@on_sqlite
def test_putting_a_worker_back_on_review_overrules_their_failure(workspace, crowd, monkeypatch):
    bob = Seat(workspace, crowd, BOB).qualify().work(UNTOUCHED)
    monkeypatch.setenv("WORDPATH_WORKSPACE", str(workspace.folder))
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=60)
    app.switch_page("pages/4_Review.py").run()
    app.multiselect(key="review-left-out").unselect(bob.worker.annotator).run()
    assert [one.decision for one in crowd_results(workspace, crowd)] == ["approve"]


@on_sqlite
def test_ids_stay_text_in_the_list_and_out_of_a_bundle(workspace, crowd, tmp_path, capsys):
    for id in (ANN, BOB):
        Seat(workspace, crowd, id).qualify().work()
    results = crowd_results(workspace, crowd)
    sheet = load_workbook(io.BytesIO(results_file(results, "xlsx"))).active
    assert [cell.value for cell in sheet["A"]] == ["worker_id", ANN, BOB]
    command, out = ["crowd", "main", "--workspace", str(workspace.folder)], tmp_path / "list.csv"
    assert main([*command, "--out", str(out)]) == 0
    assert main([*command, "--out", str(out), "--leave-out", BOB]) == 0
    rows = [*csv.DictReader(io.StringIO(out.read_text("utf-8-sig")))]
    assert [(row["worker_id"], row["Approve"]) for row in rows] == [(ANN, "x"), (f"'{BOB}", "")]
    assert main([*command, "--approved"]) == 0 and capsys.readouterr().out == f"{ANN}\n"
    assert main([*command, "--put-back", "nobody"]) == 2
    with zipfile.ZipFile(
        io.BytesIO(export(workspace, Export("bundle", "bundle")).content)
    ) as bundle:
        everything = b"".join(map(bundle.read, bundle.namelist()))
    assert b"annotator-01" in everything
    for private in (ANN, BOB, crowd.token, *(one.worker.annotator for one in results)):
        assert private.encode() not in everything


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


@pytest.mark.parametrize(
    ("measure", "given", "known", "right"),
    [
        ("best", "100000000", "010000000", False),
        ("best", "11", "10", False),
        ("best", "010", "110", True),
        ("grammar", "2101", "2201", True),
        ("grammar", "2222", "2221", False),
        ("grammar", "2222", "2222", True),
        ("grammar", "2110", "2002", False),
    ],
)
def test_a_judgement_may_break_a_tie_or_differ_by_a_point(measure, given, known, right):
    def judgement(digits):
        scores = {f"o{n}": {measure: int(digit)} for n, digit in enumerate(digits)}
        return Judgement(id="a", annotator="a", scores=scores)

    item = make_item("sentence", ["Ferries sail"])
    assert is_right(item, judgement(given), judgement(known), 0.7) == right


@pytest.mark.parametrize(
    "text", ["", "{{%PROLIFIC_PID%}}", "${workerId}", "PROLIFIC_PID", "=1+1", "a\0", "null"]
)
def test_a_placeholder_is_no_id(text):
    assert not is_id(text)


@pytest.mark.parametrize("text", ["javascript:alert(1)", "example.org/done", "https://[", "a\nb"])
def test_an_ending_is_a_code_or_a_web_address(text):
    with pytest.raises(WordpathError, match="neither a code"):
        links.CrowdSettings(completion=text)


@pytest.mark.parametrize(
    ("answer", "right"),
    [
        ("The ferry will not sail this winter", True),
        ("The ferry will not sail .", True),
        ("The ferry will sail this winter .", False),
        ("The old ferry will not sail this winter , officials said .", False),
        ("not winter", False),
    ],
)
def test_a_deletion_may_differ_a_little(answer, right):
    item = make_item("sentence", ["The old ferry will not sail this winter, officials said."])

    def label(text):
        keep = tuple(int(word in text.split()) for word in item.sentences[0].words)
        return Label(id="a", annotator="a", keep=keep)

    expected = label("The ferry will not sail this winter .")
    assert is_right(item, label(answer), expected, 0.7) == right


def test_a_pick_may_differ_by_a_word():
    texts = ["Heavy storm closes the Marlow harbour today", "Ferry firm says it will reopen"]
    item = make_item("cluster", texts)

    def pick(sentence, start, end):
        return Label(id="a", annotator="a", path=tuple((sentence, n) for n in range(start, end)))

    none = Label(id="a", annotator="a", outcome="none")
    answers = [pick(0, 0, 7), pick(0, 1, 7), pick(0, 0, 3), pick(1, 0, 6), none]
    assert [is_right(item, one, answers[0], 0.7) for one in answers] == [True, True] + [False] * 3
    assert is_right(item, none, none, 0.7) and not is_right(item, answers[0], none, 0.7)
    # Saving the first candidate passes only where that is the known answer.
    whole, near = (replace(one, shown={"candidates": [answers[1].path]}) for one in answers[:2])
    assert [is_right(item, one, whole, 0.7) for one in (whole, near)] == [True, False]
    assert is_right(item, near, near, 0.7)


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
