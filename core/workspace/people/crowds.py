"""Crowd links, the items with a known answer, workers, and their answers."""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, Literal

import sqlalchemy as sa

from ...records import Label
from ...records.judgement import Judgement
from ..corpus.rows import present, removed
from ..schema import (
    annotators,
    crowd_answers,
    crowd_workers,
    crowds,
    items,
    known_items,
)
from .annotators import ensure_annotator

Role = Literal["practice", "qualification", "check", "ordinary"]
Stage = Literal[
    "instructions", "practice", "qualification", "batch", "done", "screened out", "failed"
]

_KEPT_OF_A_LABEL = ("id", "annotator", "outcome", "text", "seconds", "flagged", "comment", "shown")
_WORKERS = sa.select(crowd_workers, annotators.c.left_out_of_gold.label("left_out")).join(
    annotators, annotators.c.name == crowd_workers.c.annotator
)


@dataclass(frozen=True)
class StoredCrowd:
    campaign: str
    token: str
    is_open: bool
    settings: dict[str, Any]


@dataclass(frozen=True)
class Step:
    """An item, and what it is given for."""

    item_key: int
    role: Role
    expected: Label | None = None
    """Only an ordinary item has none."""
    withdrawn: bool = False
    """Taken out of a batch. It stays in the plan, since an answer may still be on its way."""


@dataclass(frozen=True)
class Worker:
    annotator: str
    """The random name on their labels."""
    campaign: str
    worker_id: str
    details: dict[str, str]
    """The platform's other parameters."""
    consent: str
    """The text that they agreed to."""
    arrived: datetime
    seen: datetime
    """When they were last at their batch, to within a few minutes."""
    code: str
    browser_hash: str
    release_hash: str = ""
    """Of the secret that moves them to another browser."""
    stage: Stage = "instructions"
    plan: tuple[Step, ...] = ()
    """All that they have been given, in order. Later settings do not change it."""
    practised: int = 0
    """How many practice items' feedback they have read."""
    excused: bool = False
    """The organiser has overruled a failure."""
    left_out: bool = False


@dataclass(frozen=True)
class WorkerAnswer:
    item_key: int
    label: Label
    correct: bool


def read_crowd(connection: sa.Connection, **where: str) -> StoredCrowd | None:
    row = connection.execute(crowds.select().filter_by(**where)).first()
    return None if row is None else StoredCrowd(**row._mapping)


def write_crowd(connection: sa.Connection, crowd: StoredCrowd) -> None:
    connection.execute(crowds.delete().filter_by(campaign=crowd.campaign))
    connection.execute(crowds.insert(), vars(crowd))


def read_known(connection: sa.Connection, campaign: str, collection: str) -> list[Step]:
    rows = connection.execute(_known(campaign, collection).order_by(known_items.c.item_key))
    return [_step(row.item_key, row.role, row.expected) for row in rows]


def known_keys(connection: sa.Connection, campaign: str, collection: str) -> frozenset[int]:
    query = _known(campaign, collection).with_only_columns(known_items.c.item_key)
    return frozenset(connection.scalars(query))


def replace_known(connection: sa.Connection, campaign: str, steps: Iterable[Step]) -> None:
    """A removed item keeps its role, for when it is restored."""
    steps = list(steps)
    here = sa.exists().where(items.c.key == known_items.c.item_key, present(items))
    replaced = here | known_items.c.item_key.in_([step.item_key for step in steps])
    connection.execute(known_items.delete().filter_by(campaign=campaign).where(replaced))
    for step in steps:
        row = _step_row(step) | {"campaign": campaign}
        del row["withdrawn"]
        connection.execute(known_items.insert(), row)


def read_workers(
    connection: sa.Connection,
    campaign: str,
    *,
    worker_id: str | None = None,
    annotator: str | None = None,
) -> list[Worker]:
    """The earliest first. An id matches in any letter case."""
    query = _WORKERS.where(crowd_workers.c.campaign == campaign).order_by(crowd_workers.c.arrived)
    if worker_id is not None:
        query = query.where(sa.func.lower(crowd_workers.c.worker_id) == worker_id.lower())
    if annotator is not None:
        query = query.where(crowd_workers.c.annotator == annotator)
    workers = []
    for row in connection.execute(query):
        values: dict[str, Any] = dict(row._mapping, plan=tuple(_step(**step) for step in row.plan))
        workers.append(Worker(**values))
    return workers


def count_workers(
    connection: sa.Connection, campaign: str, grace: timedelta, *, newcomers: bool = True
) -> int:
    """Those who have finished, or are at their batch, and `newcomers`, unless they are left out.

    The last two count for `grace`, except for one whom the organiser has put back.
    """
    worker, since = crowd_workers.c, datetime.now(UTC) - grace
    placed = (worker.stage == "batch") & (worker.excused | (worker.seen > since))
    placed |= worker.stage == "done"
    if newcomers:
        placed |= worker.arrived > since
    counting = _WORKERS.where(worker.campaign == campaign, ~annotators.c.left_out_of_gold, placed)
    return connection.execute(
        sa.select(sa.func.count()).select_from(counting.subquery())
    ).scalar_one()


def insert_worker(connection: sa.Connection, worker: Worker) -> None:
    ensure_annotator(connection, worker.annotator, is_model=False)
    row = {name: getattr(worker, name) for name in crowd_workers.c.keys()}  # noqa: SIM118
    connection.execute(crowd_workers.insert(), row | {"plan": [*map(_step_row, worker.plan)]})


def update_worker(connection: sa.Connection, annotator: str, **values: Any) -> None:
    if "plan" in values:
        values["plan"] = [*map(_step_row, values["plan"])]
    connection.execute(crowd_workers.update().filter_by(annotator=annotator).values(values))


def overrule_failure(connection: sa.Connection, annotator: str) -> None:
    """Anyone who is no worker, or has not failed, stays as they are."""
    for failure, stage in (("failed", "batch"), ("screened out", "qualification")):
        failed = crowd_workers.update().filter_by(annotator=annotator, stage=failure)
        connection.execute(failed.values(stage=stage, excused=True))


def removed_from_plan(connection: sa.Connection, worker: Worker) -> frozenset[int]:
    """The keys of their items that have been removed since."""
    planned = items.c.key.in_([step.item_key for step in worker.plan])
    rows = connection.execute(sa.select(items.c.key, removed(items)).where(planned))
    return frozenset(key for key, is_removed in rows if is_removed)


def erase_from_plans(connection: sa.Connection, item_keys: Container[int]) -> None:
    for row in connection.execute(crowd_workers.select()).all():
        plan = [step for step in row.plan if step["item_key"] not in item_keys]
        if plan != row.plan:
            read = [step for step in row.plan if step["role"] == "practice"][: row.practised]
            values = {"plan": plan, "practised": sum(step in plan for step in read)}
            connection.execute(crowd_workers.update().filter_by(annotator=row.annotator), values)


def add_answer(connection: sa.Connection, answer: WorkerAnswer, *, late: bool) -> None:
    """One that is sent again changes nothing. A `late` one is kept, but never read for a score."""
    identity = {"annotator": answer.label.annotator, "id": answer.label.id}
    if connection.execute(crowd_answers.select().filter_by(**identity)).first() is None:
        row = vars(answer) | identity | {"label": _label_json(answer.label), "late": late}
        connection.execute(crowd_answers.insert(), row)


def read_answers(connection: sa.Connection, annotator: str) -> dict[int, WorkerAnswer]:
    """The current one by item, in the order of saving. A skip replaces no judgement."""
    query = crowd_answers.select().filter_by(annotator=annotator, late=False)
    current: dict[int, WorkerAnswer] = {}
    for row in connection.execute(query.order_by(crowd_answers.c.key)):
        label, earlier = _label(row.label), current.get(row.item_key)
        if label.outcome != "skip" or earlier is None or earlier.label.outcome == "skip":
            current.pop(row.item_key, None)
            current[row.item_key] = WorkerAnswer(row.item_key, label, row.correct)
    return current


def worker_names(connection: sa.Connection) -> Sequence[str]:
    return connection.scalars(sa.select(crowd_workers.c.annotator)).all()


def _known(campaign: str, collection: str) -> sa.Select[Any]:
    return (
        known_items.select()
        .join_from(known_items, items)
        .where(known_items.c.campaign == campaign, items.c.collection == collection, present(items))
    )


def _step_row(step: Step) -> dict[str, Any]:
    return vars(step) | {"expected": step.expected and _label_json(step.expected)}


def _step(
    item_key: int, role: Role, expected: dict[str, Any] | None, withdrawn: bool = False
) -> Step:
    return Step(item_key, role, _label(expected) if expected else None, withdrawn)


def _label_json(label: Label) -> dict[str, Any]:
    scores = ("scores",) if isinstance(label, Judgement) else ()
    names = (*_KEPT_OF_A_LABEL, "keep", "path", "dropped", *scores)
    return {name: getattr(label, name) for name in names}


def _label(json: dict[str, Any]) -> Label:
    if "scores" in json:
        return Judgement(**{name: json[name] for name in (*_KEPT_OF_A_LABEL, "scores")})
    return Label(
        **{name: json[name] for name in _KEPT_OF_A_LABEL},
        keep=tuple(json["keep"]),
        path=tuple(map(tuple, json["path"])),
        dropped=tuple(json["dropped"]),
    )
