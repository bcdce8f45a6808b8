"""Whom the link lets in, and how many."""

import pytest

from core.annotation.campaigns.organising import set_state
from core.annotation.crowd import admission, links
from core.annotation.crowd.admission import enrol, is_id, release_worker, returning_worker
from core.annotation.crowd.stages import leave_out
from core.errors import WordpathError
from tests.annotation.crowd.workers import ANN, BOB, Seat, filled, on_sqlite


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


@on_sqlite
def test_a_worker_who_has_gone_frees_their_place_and_the_cap_holds(workspace, crowd):
    gone = Seat(workspace, crowd, "gone")
    busy = Seat(workspace, crowd, ANN).qualify()
    assert admission.places_taken(workspace, crowd) == 2
    gone.away(31)
    assert admission.places_taken(workspace, crowd) == 1
    busy.work().away(31)
    assert admission.places_taken(workspace, crowd) == 1
    Seat(workspace, crowd, BOB).qualify()
    with pytest.raises(WordpathError, match="full"):
        Seat(workspace, crowd, "late")
    with pytest.raises(admission.PlaceLostError):
        gone.qualify()


def test_an_abandoned_batch_frees_its_place_and_its_answers_are_still_stored(workspace, crowd):
    ann, bob = (Seat(workspace, crowd, id).qualify() for id in (ANN, BOB))
    waiting, label = ann.batch.queue, ann.given("ordinary")[0]
    ann.away(29)
    assert admission.places_taken(workspace, crowd) == 2
    ann.away(31)
    assert admission.places_taken(workspace, crowd) == 1
    third = Seat(workspace, crowd, "third").qualify()
    assert ann.send(label).stored and filled(workspace, crowd) == 1
    with pytest.raises(admission.PlaceLostError):
        ann.work()
    third.away(31)
    assert ann.batch.queue == [item for item in waiting if item != label]
    assert admission.places_taken(workspace, crowd) == 2
    # A batch that was finished, but not delivered, earns its code whatever the cap.
    waiting = bob.batch.queue
    bob.away(31)
    assert third.batch.queue and all(bob.send(item).stored for item in waiting)
    assert bob.ending.code == "C1"


@pytest.mark.parametrize(
    "text", ["", "{{%PROLIFIC_PID%}}", "${workerId}", "PROLIFIC_PID", "=1+1", "a\0", "null"]
)
def test_a_placeholder_is_no_id(text):
    assert not is_id(text)
