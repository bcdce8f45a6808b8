"""A crowd worker at their editor, without a browser."""

from datetime import UTC, datetime, timedelta

import pytest

from core.annotation.crowd.admission import enrol
from core.annotation.crowd.exchange import store_answers, worker_batch
from core.annotation.crowd.stages import advance, ending_of, move_on
from core.annotation.queue import campaign_progress
from core.annotation.tasks import Request
from core.workspace.people.crowds import update_worker
from core.workspace.queue import read_holds, replace_holds

GOOD, UNTOUCHED = [1, 0, 1, 0, 1], [1] * 5
ANN, BOB = "5f3a9c0b7d1e2f4a6b8c0d1e", "123456789012345678901e23"
on_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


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

    def away(self, minutes):
        """As if all that they have done were that long ago. Their holds last ten minutes."""
        then, worker = datetime.now(UTC) - timedelta(minutes=minutes), self.worker
        with self.workspace.database.write() as connection:
            update_worker(connection, worker.annotator, arrived=then, seen=then)
            held = [one[0] for one in read_holds(connection, worker.campaign)]
            replace_holds(connection, worker.campaign, worker.annotator, held, [], timedelta(0))
        return self

    def given(self, role):
        keys = [step.item_key for step in self.standing.given(role)]
        return [one.fingerprint for one in self.workspace.queue.items(keys)]

    @property
    def ending(self):
        return ending_of(self.crowd, self.standing)


def filled(workspace, crowd):
    return campaign_progress(workspace, crowd.campaign.id, "news").places_filled
