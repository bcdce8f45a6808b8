"""What passes between a worker's editor and the workspace.

Checks and ordinary items go out and are acknowledged by the same code, which does not know an
item's role, so that nothing in the browser can tell them apart.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain

from ...errors import WordpathError
from ...records import check_label
from ...workspace import StoredItem, StoredLabel, Workspace
from ...workspace.people.crowds import Step, Worker, WorkerAnswer, add_answer
from ..queue import AnnotatorProgress
from ..tasks import Batch, Json, Receipt, Request
from ..tasks.batches import history_entry, prepare_tasks
from ..tasks.submissions import checked_submission, store_each, store_label
from .grading import is_right
from .links import Crowd
from .stages import Standing, standing_of


def given_item(workspace: Workspace, worker: Worker, key: object) -> StoredItem:
    """By its fingerprint, though its collection be renamed. A worker can reach no other item."""
    given = workspace.queue.items([step.item_key for step in worker.plan])
    named = (one for one in given if key == one.fingerprint)
    renamed = (one for one in given if str(key) in workspace.items.fingerprints(one))
    if stored := next(chain(named, renamed), None):
        return stored
    raise WordpathError("The item is not among those you were given. Tell the researcher.")


def store_answers(
    workspace: Workspace, crowd: Crowd, worker: Worker, submissions: Iterable[Json]
) -> Receipt:
    """Only an answer on an ordinary item becomes a label."""

    def store(submission: Json) -> bool:
        _store(workspace, crowd, standing_of(workspace, worker), submission)
        return True

    return store_each(workspace, submissions, store)


def worker_batch(workspace: Workspace, crowd: Crowd, standing: Standing, request: Request) -> Batch:
    """The items of the stage that they are at. Practice comes one at a time, for its feedback."""
    worker, campaign, steps = standing.worker, crowd.campaign, standing.steps
    keys = [step.item_key for step in steps]
    items = dict(zip(keys, workspace.queue.items(keys), strict=True))
    answers = {key: one for key, one in standing.answers.items() if key in items}
    queue = [items[key] for key in keys if key not in answers]
    put_off = frozenset(step.item_key for step in steps if not standing.is_settled(step))
    progress = AnnotatorProgress(len(steps), len(steps) - len(put_off), len(put_off) - len(queue))
    if worker.stage == "practice":
        queue, answers = queue[:1], {}
    offered = {one.fingerprint: one for one in (*queue, *map(items.__getitem__, answers))}
    lacking = (
        (offered[key], None)
        for key in dict.fromkeys([*request.wanted, *offered])
        if key in offered and key not in request.held
    )
    tasks = prepare_tasks(workspace, worker.annotator, campaign, lacking, opening=not request.held)
    names = {items[key].fingerprint: f"item {number}" for number, key in enumerate(keys, 1)}
    return Batch(
        queue=[stored.fingerprint for stored in queue],
        history=[
            history_entry(StoredLabel(items[key], answers[key].label), put_off)
            for key in reversed(answers)
        ],
        skips=[],
        unlisted_skips=0,
        tasks=[_unnamed(task, names[task["key"]]) for task in tasks],
        progress=progress,
        language=None,
        held_by_others=0,
        size=0,
        instructions=campaign.instructions,
        instructions_version=campaign.instructions_version,
        codes=None,
        trouble=None,
        near=[],
        edition=None,
        accepted=(0, 0),
    )


def _unnamed(task: Json, name: str) -> Json:
    """An item's id, row or place in its topic would set a check apart from its neighbours."""
    if "origin" in task.get("view", ()):
        task = task | {"view": task["view"] | {"origin": ""}}
    return task | {"id": name, "row": None}


def _store(workspace: Workspace, crowd: Crowd, standing: Standing, submission: Json) -> None:
    worker = standing.worker
    stored = given_item(workspace, worker, submission.get("item"))
    item, step = stored.item, _step_of(worker, stored)
    named = {"collection": stored.collection, "kind": item.kind, "name": item.id}
    named |= {"item": stored.fingerprint, "campaign": worker.campaign}
    _, label = checked_submission(workspace, worker.annotator, submission | named, confined=False)
    if not crowd.campaign.is_vote:
        # Storing a label checks it, and a check must be refused for the same faults.
        check_label(item, label)
    # A result stands once it is given. But one who failed may be put back, with all that they did.
    failed_here = worker.stage == "failed" and step.role in ("check", "ordinary")
    withdrawn = step.item_key in standing.removed and not standing.is_settled(step)
    late = not (step in standing.steps or failed_here or (withdrawn and step.expected is None))
    if step.expected is None and not late:
        earlier = standing.answers.get(stored.key)
        store_label(workspace, stored.key, label, frozenset([earlier.label.id] if earlier else []))
    closeness = crowd.settings.closeness
    correct = step.expected is not None and is_right(item, label, step.expected, closeness)
    with workspace.database.write() as connection:
        add_answer(connection, WorkerAnswer(stored.key, label, correct), late=late)


def _step_of(worker: Worker, stored: StoredItem) -> Step:
    return next(step for step in worker.plan if step.item_key == stored.key)
