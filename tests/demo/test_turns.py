"""Guests share one training process. Here it is a stand-in, whose orders the test carries out."""

from dataclasses import replace
from types import SimpleNamespace

import pytest
from streamlit.testing.v1 import AppTest

from core.annotation.importing import import_records
from core.files import read_sample
from core.records import Record
from core.training import Examples
from core.training.jobs import launching, turns, worker
from core.training.jobs.launching import TrainingRequest, start_training
from core.training.jobs.warming import Trainer
from tests.pages.driving import shown
from tests.support import ROOT


class Process:
    returncode = None

    def __init__(self, *_):
        self.stdin = SimpleNamespace(write=len, close=lambda: None)

    def poll(self):
        return self.returncode

    wait = poll

    def kill(self):
        self.returncode = -9


@pytest.fixture
def guests(demo, monkeypatch):
    monkeypatch.setattr(launching, "start_worker", Process)
    monkeypatch.setattr(launching._Worker, "_supervise", lambda _: None)
    monkeypatch.setattr(launching, "_worker", None)
    monkeypatch.setattr(launching, "_line", turns.WaitingLine())
    monkeypatch.setattr(turns, "_SECONDS_BETWEEN_NEWS", 0)
    labelled = [one for one in read_sample() if one.item.kind == "sentence" and one.labels]
    guests = [demo.workspace_of(secret) for secret in "abc"]
    for guest in guests:
        import_records(
            guest,
            [
                Record(replace(one.item, place=None, group=None), one.labels)
                for one in labelled[:10]
            ],
            "own",
        )
    return guests


def click(guests, score=False):
    for guest in guests:
        start_training(guest, TrainingRequest(["crf"], ["own"], score=score))


def stages(guests):
    launching._advance()
    jobs = [guest.jobs.latest() for guest in guests]
    return [job.progress["stage"] if job.state == "running" else job.state for job in jobs]


def work(trainer):
    turn = launching._worker.turn
    worker.run_job(turn.workspace, turn.job_id, trainer)


def test_guests_wait_their_turn_and_all_train_before_any_is_scored(guests):
    first, second, _ = guests
    trainer = Trainer(Examples(first.analyzer))
    click([first], score=True)
    click(guests[1:])
    assert stages(guests) == [
        "Starting",
        "Training waits its turn: 1 other guest is ahead of you",
        "Training waits its turn: 2 other guests are ahead of you",
    ]
    work(trainer)
    assert [len(guest.models.all()) for guest in guests] == [1, 0, 0]
    assert stages(guests)[:2] == [
        "Scoring waits its turn: 2 other guests are ahead of you",
        "Starting",
    ]
    second.jobs.cancel(second.jobs.latest().id)
    for _ in range(3):
        work(trainer)
        found = stages(guests)
    assert found == ["done", "cancelled", "done"]
    assert [len(guest.models.all()) for guest in guests] == [1, 0, 1]
    job = first.jobs.latest()
    assert job.result["evaluations"].keys() == {"sentence"}
    assert job.progress["losses"].keys() == {"crf"}


def test_a_guests_scores_name_no_folder_of_the_server(demo, folder, guests, monkeypatch):
    monkeypatch.setattr("ui.guests.running_demo", lambda _: demo)
    click(guests[:1], score=True)
    trainer = Trainer(Examples(guests[0].analyzer))
    while stages(guests[:1]) != ["done"]:
        work(trainer)
    page = AppTest.from_file(ROOT / "app.py", default_timeout=120)
    page.session_state["guest-secret"] = "a"
    page.switch_page("pages/5_Train.py").run()
    assert "Scores of the active models" in [one.value for one in page.subheader]
    assert folder.name not in shown(page) + "".join(one.value for one in page.code)


def test_a_guest_who_cancels_leaves_the_line_at_once(guests):
    click(guests)
    guests[1].jobs.cancel(guests[1].jobs.latest().id)
    assert stages(guests)[1:] == [
        "cancelled",
        "Training waits its turn: 1 other guest is ahead of you",
    ]


def test_a_job_that_takes_too_long_is_stopped_and_the_next_goes_on(guests):
    click(guests)
    stuck = launching._worker
    stuck.turn.began -= launching.GUESTS_SECONDS + 1
    assert stages(guests)[:2] == ["failed", "Starting"]
    assert "limit of 120 seconds" in guests[0].jobs.latest().error
    assert stuck.process.poll() is not None


def test_neither_a_crash_nor_a_deleted_sandbox_costs_others_their_turn(demo, guests):
    click(guests)
    launching.stop_worker()
    assert stages(guests)[:2] == ["failed", "Starting"]
    demo.start_over("b")
    assert stages(guests[2:]) == ["Starting"]
