"""Turning an annotator's queue into the tasks that an editor holds ahead."""

from __future__ import annotations

import time
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from ..errors import WordpathError
from ..text import Kind
from ..workspace import DatabaseError, Progress, StoredItem, StoredLabel, Workspace
from .task import Json, Material, task_for

# Acknowledgements travel with the batch, so slow items are spread over several replies.
_SECONDS_A_BATCH = 0.15
# An editor that opened with one item would stall on the first save, while the tagger warms up.
_TASKS_TO_OPEN_WITH = 5


@dataclass(frozen=True)
class Request:
    """What an editor has and needs."""

    held: frozenset[int] = frozenset()
    """Keys of the items whose tasks it has already."""
    wanted: tuple[int, ...] = ()
    """Keys of the items to prepare first."""
    history: int = 10
    """How many of the annotator's labels to list."""


@dataclass(frozen=True)
class Batch:
    queue: list[int]
    """Keys of the next items."""
    history: list[Json]
    """The annotator's current labels, the latest first."""
    tasks: list[Json]
    """Some of those that the editor lacks. It asks again for the others."""
    progress: Progress
    language: str | None
    """That of the next item."""


def next_batch(
    workspace: Workspace, annotator: str, kind: Kind, collection: str, request: Request
) -> Batch:
    progress = workspace.queue.progress(annotator, kind, collection)
    upcoming = workspace.queue.next(annotator, kind, task_for(kind).ahead, collection)
    # At the end of the queue the editor offers every skipped item, however far back it lies.
    reach = progress.total if progress.skipped and not upcoming else request.history
    recent = workspace.queue.recent(annotator, kind, reach, collection)
    recent[request.history :] = [
        each for each in recent[request.history :] if each.label.outcome == "skip"
    ]
    labelled = [each.item for each in recent]
    offered = {stored.key: stored for stored in (*upcoming, *labelled)}
    keys = [*request.wanted, *(stored.key for stored in (*upcoming, *labelled[:1]))]
    lacking = (key for key in dict.fromkeys(keys) if key in offered and key not in request.held)
    return Batch(
        queue=[stored.key for stored in upcoming],
        history=[*map(_earlier, recent)],
        tasks=_tasks(workspace, (offered[key] for key in lacking), opening=not request.held),
        progress=progress,
        language=upcoming[0].item.language if upcoming else None,
    )


def _earlier(stored: StoredLabel) -> Json:
    label, task = stored.label, task_for(stored.item.item.kind)
    answer = task.earlier_answer(label) if label.outcome == "answer" else None
    return {"id": label.id, "item": stored.item.key, "outcome": label.outcome, "answer": answer}


def _tasks(workspace: Workspace, items: Iterable[StoredItem], *, opening: bool) -> list[Json]:
    deadline = time.monotonic() + _SECONDS_A_BATCH
    tasks = []
    for stored in items:
        topic = workspace.items.topic_of(stored) if stored.item.place else None
        content = _prepared(Material(stored.item, workspace.analyzer, topic))
        tasks.append({"key": stored.key, "id": stored.item.id, **content})
        if time.monotonic() > deadline and (not opening or len(tasks) >= _TASKS_TO_OPEN_WITH):
            break
    return tasks


@lru_cache(maxsize=256)
def _prepared(material: Material) -> Json:
    """An item that cannot be prepared says why, and does not hold up the ones behind it."""
    try:
        return {"view": task_for(material.item.kind).prepare(material)}
    except DatabaseError:
        raise
    except WordpathError as error:
        return {"trouble": f"{error} Skip this item to go on."}
