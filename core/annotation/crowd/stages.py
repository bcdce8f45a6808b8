"""A worker's way from the instructions, by practice and a qualification, through one batch."""

from __future__ import annotations

import random
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any

from ...errors import WordpathError
from ...workspace import Connection, Workspace
from ...workspace.people.annotators import set_left_out
from ...workspace.people.crowds import (
    Role,
    Stage,
    Step,
    Worker,
    WorkerAnswer,
    overrule_failure,
    read_answers,
    read_workers,
    removed_from_plan,
    update_worker,
)
from ..queue import assign_items, hold_batch
from .admission import check_batches_left, keep_place
from .links import Crowd, Ending, known_steps

_ROLES: dict[Stage, tuple[Role, ...]] = {
    "practice": ("practice",),
    "qualification": ("qualification",),
    "batch": ("check", "ordinary"),
}
_FAILURES: tuple[Stage, ...] = ("screened out", "failed")
# Nothing that a worker knows may predict where the checks are.
_RANDOM = random.SystemRandom()


@dataclass(frozen=True)
class Standing:
    """A worker, and their current answers by item."""

    worker: Worker
    answers: dict[int, WorkerAnswer]
    removed: frozenset[int] = frozenset()
    """Keys of items that they need not answer. An answer that they gave is still work done."""

    def given(self, *roles: Role) -> list[Step]:
        steps = (step for step in self.worker.plan if step.role in roles)
        return [one for one in steps if one.item_key not in self.removed or self.is_settled(one)]

    @property
    def steps(self) -> list[Step]:
        """Those of the stage that they are at."""
        return self.given(*_ROLES.get(self.worker.stage, ()))

    @property
    def stopped(self) -> bool:
        worker = self.worker
        return worker.stage != "done" and (worker.left_out or worker.stage in _FAILURES)

    @property
    def feedback(self) -> tuple[Step, WorkerAnswer] | None:
        """The practice item that they have answered and not yet moved on from."""
        if self.worker.stage != "practice":
            return None
        unread = self.steps[self.worker.practised :][:1]
        answered = (step for step in unread if step.item_key in self.answers)
        return next(((step, self.answers[step.item_key]) for step in answered), None)

    def is_settled(self, step: Step) -> bool:
        """A skip only puts an item off, or the hard checks could be dodged. A flag gives it up."""
        answer = self.answers.get(step.item_key)
        return answer is not None and (answer.label.outcome != "skip" or answer.label.flagged)

    def graded(self, *roles: Role) -> list[Step]:
        """An item may have been removed for its faults, so it speaks for and against nobody."""
        return [step for step in self.given(*roles) if step.item_key not in self.removed]

    def marks(self, *roles: Role) -> list[bool]:
        steps = filter(self.is_settled, self.graded(*roles))
        return [self.answers[step.item_key].correct for step in steps]


def read_standing(connection: Connection, worker: Worker) -> Standing:
    """Of a worker who has just been read."""
    answers = read_answers(connection, worker.annotator)
    withdrawn = {step.item_key for step in worker.plan if step.withdrawn}
    return Standing(worker, answers, removed_from_plan(connection, worker) | withdrawn)


def standing_of(workspace: Workspace, worker: Worker) -> Standing:
    with workspace.database.read() as connection:
        return _standing(connection, worker)


def move_on(workspace: Workspace, crowd: Crowd, worker: Worker) -> None:
    """They have read the instructions, or the feedback that `worker` is at."""
    standing = standing_of(workspace, worker)
    if standing.worker != worker:
        return
    if worker.stage == "instructions":
        known = known_steps(workspace, crowd)
        tests = [step for step in known if step.role == "qualification"]
        plan = [step for step in known if step.role == "practice"] + _shuffled(tests)
        _change(workspace, crowd, standing, stage="practice", plan=plan)
    elif standing.feedback:
        _change(workspace, crowd, standing, practised=worker.practised + 1)


def advance(workspace: Workspace, crowd: Crowd, worker: Worker) -> Standing:
    """Go through every stage that the stored answers have finished, and hold what is left."""
    while True:
        standing = standing_of(workspace, worker)
        if standing.stopped or not (changes := _due(workspace, crowd, standing)):
            return standing
        _change(workspace, crowd, standing, **changes)


def ending_of(crowd: Crowd, standing: Standing) -> Ending | None:
    """None until their batch is stored, or they are stopped."""
    worker, settings = standing.worker, crowd.settings
    if worker.stage == "done":
        return Ending.of(settings.completion or worker.code)
    if standing.stopped:
        return Ending.of(
            settings.screened_out if worker.stage == "screened out" else settings.failed
        )
    return None


def leave_out(workspace: Workspace, annotator: str, left_out: bool = True) -> None:
    """Putting back a worker who failed overrules that, and they go on where they stopped."""
    with workspace.database.write() as connection:
        set_left_out(connection, annotator, left_out)
        if not left_out:
            overrule_failure(connection, annotator)


def _due(workspace: Workspace, crowd: Crowd, standing: Standing) -> dict[str, Any]:
    worker, finished = standing.worker, all(map(standing.is_settled, standing.steps))
    if worker.stage == "practice" and worker.practised >= len(standing.steps):
        return {"stage": "qualification"}
    if worker.stage == "qualification" and finished:
        if cannot_pass(crowd, standing, "qualification"):
            return {"stage": "screened out"}
        if crowd.campaign.state == "open" and crowd.collection:
            plan = [*worker.plan, *_new_batch(workspace, crowd, worker)]
            return {"stage": "batch", "plan": plan, "excused": False, "seen": datetime.now(UTC)}
    if worker.stage == "batch":
        # One slip stops nobody before the end, since they may still go back and mend it.
        judged = finished or standing.marks("check").count(False) > 1
        if judged and cannot_pass(crowd, standing, "check"):
            return {"stage": "failed"}
        if finished:
            return {"stage": "done"}
        if crowd.campaign.state == "open" and crowd.collection:
            keep_place(workspace, crowd, worker)
            return _refilled_batch(workspace, crowd, standing)
    return {}


def cannot_pass(crowd: Crowd, standing: Standing, role: Role) -> bool:
    total, wrong = len(standing.graded(role)), standing.marks(role).count(False)
    short = 100 * (total - wrong) < crowd.settings.pass_percent * total
    return short and not standing.worker.excused


def _new_batch(workspace: Workspace, crowd: Crowd, worker: Worker) -> list[Step]:
    """It is short, or empty, if others have taken the items while this worker qualified."""
    campaign, seen = crowd.campaign, {step.item_key for step in worker.plan}
    with workspace.database.read() as connection:
        check_batches_left(connection, crowd)
    size = campaign.settings.batch_size
    assignment = assign_items(
        workspace, worker.annotator, campaign.id, crowd.collection, size, whole=True
    )
    if assignment.trouble:
        raise WordpathError(assignment.trouble)
    ordinary = [Step(key, "ordinary") for key in assignment.held if key not in seen]
    checks = _unseen_checks(workspace, crowd, worker) if ordinary else []
    return _shuffled(ordinary + checks[: crowd.settings.checks_per_batch])


def _refilled_batch(workspace: Workspace, crowd: Crowd, standing: Standing) -> dict[str, Any]:
    """The change of plan, if others have taken some of their items while they were away."""
    worker, left = standing.worker, [one for one in standing.steps if not standing.is_settled(one)]
    owed = [step.item_key for step in left if step.role == "ordinary"]
    held = hold_batch(workspace, worker.annotator, crowd.campaign.id, crowd.collection, owed)
    if not (lost := [key for key in owed if key not in held]):
        return {}
    barred = {*owed, *(step.item_key for step in worker.plan if step.role != "ordinary")}
    new = (Step(key, "ordinary") for key in held if key not in barred)
    instead = {key: next(new, None) for key in lost}
    # Checks change as often as the others do, or those that stayed would be known for checks.
    checks = (step.item_key for step in left if step.role == "check")
    changed = [key for key in checks if _RANDOM.random() < len(lost) / len(owed)]
    instead |= zip(changed, _unseen_checks(workspace, crowd, worker), strict=False)
    plan: list[Step] = []
    for step in worker.plan:
        if step.item_key in instead:
            plan += filter(None, [replace(step, withdrawn=True), instead[step.item_key]])
        # One that was withdrawn earlier, and is free again, has its new step only.
        elif not (step.withdrawn and step.role == "ordinary" and step.item_key in held):
            plan.append(step)
    return {"plan": plan}


def _unseen_checks(workspace: Workspace, crowd: Crowd, worker: Worker) -> list[Step]:
    seen, known = {step.item_key for step in worker.plan}, known_steps(workspace, crowd)
    return _shuffled([one for one in known if one.role == "check" and one.item_key not in seen])


def _change(workspace: Workspace, crowd: Crowd, standing: Standing, **changes: Any) -> None:
    """Unless another tab has moved them on, or answered, meanwhile."""
    worker = standing.worker
    with workspace.database.write() as connection:
        if _standing(connection, worker) == standing:
            if changes.get("stage") == "batch":
                check_batches_left(connection, crowd)
            update_worker(connection, worker.annotator, **changes)
            if changes.get("stage") in _FAILURES:
                set_left_out(connection, worker.annotator, True)


def _standing(connection: Connection, worker: Worker) -> Standing:
    (now,) = read_workers(connection, worker.campaign, annotator=worker.annotator)
    return read_standing(connection, now)


def _shuffled(steps: list[Step]) -> list[Step]:
    return _RANDOM.sample(steps, len(steps))
