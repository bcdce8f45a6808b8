"""Starting training in a process of its own, so that the app stays quick for annotators."""

from __future__ import annotations

import json
import subprocess
import threading
import time
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from ...hosting import is_demo
from ...systems import Recipe, find_learner
from ...worker_process import start_worker
from ...workspace import Job, Workspace
from .turns import Turn, WaitingLine

GUESTS_SECONDS = 120
"""How long a guest may have the worker, to train and again to score."""
_IDLE_SECONDS = 1800


@dataclass(frozen=True)
class TrainingRequest:
    learners: list[str]
    collections: list[str] | None = None
    """Whose gold to learn from. None means all but the sample."""
    recipe: Recipe = field(default_factory=Recipe)
    references: bool = False
    """Also learn from the references of clusters that have no label."""
    score: bool = False
    """Cross-validate, once the models are stored."""

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> TrainingRequest:
        return cls(**{**data, "recipe": Recipe(**data["recipe"])})


class _Worker:
    """The worker process, which ends when its pipe closes."""

    def __init__(self) -> None:
        self.process = start_worker(f"{__package__}.worker", subprocess.DEVNULL)
        self.turn: Turn | None = None
        self._used = time.monotonic()
        threading.Thread(target=self._supervise, daemon=True).start()

    def order(self, workspace: Workspace, job_id: int | None) -> None:
        assert self.process.stdin is not None
        self._used = time.monotonic()
        line = json.dumps([str(workspace.folder), workspace.uuid, job_id]) + "\n"
        # If the process has just ended, `_supervise` reports it.
        with suppress(OSError):
            self.process.stdin.write(line.encode())

    def end(self, fault: str | None = None) -> None:
        """A job that it has not finished fails."""
        assert self.process.stdin is not None
        self.process.kill()
        self.process.wait()
        self.process.stdin.close()
        if turn := self.turn:
            self.turn, code = None, self.process.returncode
            turn.finish(
                fault or f"The training process ended early, with exit code {code}. Train again."
            )

    def check_turn(self) -> None:
        """End the turn if its work is done, or if it would keep other guests waiting in vain."""
        if (turn := self.turn) is None:
            return
        job = turn.job()
        if job and job.state not in ("running", "dead"):
            self.turn = None
        elif not is_demo():
            # A job whose database has gone will never be heard of again.
            self.turn = None if job is None and _line else turn
        elif job and not turn.scoring and awaits_scoring(job):
            self.turn = None
            _line.join(replace(turn, scoring=True))
        elif not turn.workspace.folder.exists():
            self.end()
        elif time.monotonic() - turn.began > GUESTS_SECONDS:
            self.end(
                f"{'Scoring' if turn.scoring else 'Training'} was stopped at the demo's limit of "
                f"{GUESTS_SECONDS} seconds. Try fewer learners or labels, or the usual settings."
            )

    def _supervise(self) -> None:
        """Hand out turns, end an idle worker, and report at once one that ends in mid-job."""
        while self.process.poll() is None:
            time.sleep(0.2)
            with _lock:
                _advance()
                if self.turn is None and time.monotonic() - self._used > _IDLE_SECONDS:
                    self.end()
        with _lock:
            self.end()
            _advance()


_lock = threading.RLock()
_worker: _Worker | None = None
_line = WaitingLine()


def start_training(workspace: Workspace, request: TrainingRequest) -> Job:
    """Start a job, or return the one that is still training: a second click starts nothing.

    A job that has stored its models and is only scoring them gives way. While another workspace
    has the worker, the job waits, and its progress says so.
    """
    for name in request.learners:
        find_learner(name).settings(request.recipe)
    with _lock:
        turn, last = _worker.turn if _worker else None, workspace.jobs.latest()
        if turn and turn.workspace.uuid == workspace.uuid and last and last.state == "dead":
            stop_worker()
        job, is_new = workspace.jobs.start(asdict(request))
        if is_new:
            _line.join(Turn(workspace, job.id))
            _advance()
    return job


def awaits_scoring(job: Job) -> bool:
    """Whether all that is left of it is to cross-validate. In a demo that takes another turn."""
    return bool(job.request["score"] and job.result and "previews" in job.result)


def warm_worker(workspace: Workspace) -> None:
    """Have an idle worker load its libraries and build the labels' graphs, ahead of a job."""
    with _lock, suppress(OSError):
        _advance()
        if (worker := _living_worker()).turn is None:
            worker.order(workspace, None)


def stop_worker() -> None:
    """End this process's worker now. Left alone, it ends soon after this process does."""
    with _lock:
        if _worker:
            _worker.end()


def _advance() -> None:
    """Give the worker the next job if it is free, and tell the others how many are ahead."""
    if _worker:
        _worker.check_turn()
    while not (_worker and _worker.turn) and (turn := _line.take()):
        try:
            worker = _living_worker()
        except OSError as error:
            turn.finish(f"The training process could not start: {error.strerror}.")
        else:
            worker.turn = turn
            worker.order(turn.workspace, turn.job_id)
    _line.tell_places()


def _living_worker() -> _Worker:
    global _worker
    if _worker is None or _worker.process.poll() is not None:
        _worker = _Worker()
    return _worker
