"""An item gets no more answers than it wants, however workers come and go."""

from dataclasses import replace

from core.annotation.crowd import links
from tests.annotation.crowd.workers import ANN, BOB, Seat, on_sqlite


def answers(workspace):
    found = workspace.labels.by_item("sentence", "news")
    return [sum(one.outcome != "skip" for one in labels) for _, labels in found]


def changed(workspace, crowd, **changes):
    settings, known = replace(crowd.settings, **changes), links.known_steps(workspace, crowd)
    return links.save_crowd(workspace, crowd.campaign.id, settings, known)


def test_a_late_returner_gets_free_items_and_other_checks(workspace, crowd):
    crowd = changed(workspace, crowd, checks_per_batch=1)
    ann = Seat(workspace, crowd, ANN).qualify()
    first = ann.batch.queue
    ann.away(11)
    Seat(workspace, crowd, BOB).qualify().work()
    assert len(ann.batch.queue) == 3 and not {*first} & {*ann.batch.queue}
    assert ann.work().ending.code == "C1" and answers(workspace) == [1] * 4


@on_sqlite
def test_a_late_returner_holds_their_items_again(workspace, crowd):
    ann = Seat(workspace, crowd, ANN).qualify()
    first = ann.batch.queue
    assert ann.away(11).batch.queue == first
    Seat(workspace, crowd, BOB).qualify().work()
    assert ann.batch.queue == first
    assert ann.work().ending.code == "C1" and answers(workspace) == [1] * 4


@on_sqlite
def test_with_no_item_free_a_batch_shrinks_and_a_given_answer_is_kept(workspace, crowd):
    crowd = changed(workspace, crowd, most_workers=3)
    ann = Seat(workspace, crowd, ANN).qualify()
    lost = ann.given("ordinary")
    ann.away(11)
    for id in (BOB, "third"):
        Seat(workspace, crowd, id).qualify().work()
    assert ann.batch.queue == ann.given("check")
    assert ann.send(lost[0]).stored and ann.given("ordinary") == lost[:1]
    assert ann.work().ending.code == "C1" and sorted(answers(workspace)) == [1, 1, 1, 2]


@on_sqlite
def test_an_item_that_was_withdrawn_can_come_back(workspace, crowd):
    crowd = changed(workspace, crowd, most_workers=3)
    ann = Seat(workspace, crowd, ANN).qualify()
    first = ann.given("ordinary")
    ann.away(11)
    bob = Seat(workspace, crowd, BOB).qualify()
    assert not {*first} & {*ann.given("ordinary")}
    ann.away(11)
    Seat(workspace, crowd, "third").qualify().work()
    bob.away(11)
    assert sorted(ann.given("ordinary")) == sorted(first)
    assert ann.work().ending and bob.work().ending and answers(workspace) == [1] * 4


@on_sqlite
def test_a_skipped_item_stays_theirs_unless_it_is_flagged(workspace, crowd):
    ann = Seat(workspace, crowd, ANN).qualify()
    put_off, flagged = ann.given("ordinary")
    ann.send(put_off, outcome="skip")
    ann.send(flagged, outcome="skip", flagged=True)
    assert ann.ending is None
    given = Seat(workspace, crowd, BOB).qualify().given("ordinary")
    assert flagged in given and put_off not in given
