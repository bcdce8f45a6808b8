"""Starting training in a process of its own, so that the app stays quick for annotators."""

from __future__ import annotations

import json
import subprocess
import threading
import time
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Any

from ...systems import Recipe, find_learner
from ...workspace import DatabaseError, Job, Workspace
from ..worker_process import start_worker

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
        self._used = time.monotonic()
        self._jobs: dict[Workspace, int] = {}
        threading.Thread(target=self._supervise, daemon=True).start()

    def order(self, workspace: Workspace, job_id: int | None) -> None:
        assert self.process.stdin is not None
        self._used = time.monotonic()
        if job_id is not None:
            self._jobs[workspace] = job_id
        line = json.dumps([str(workspace.folder), workspace.uuid, job_id]) + "\n"
        # If the process has just ended, `_supervise` reports it.
        with suppress(OSError):
            self.process.stdin.write(line.encode())

    def end(self) -> None:
        assert self.process.stdin is not None
        self.process.kill()
        self.process.wait()
        self.process.stdin.close()

    def _unfinished(self) -> list[tuple[Workspace, int]]:
        found = []
        for workspace, id in self._jobs.items():
            with suppress(DatabaseError):
                if workspace.jobs.get(id).state in ("running", "dead"):
                    found.append((workspace, id))
        return found

    def _supervise(self) -> None:
        """End an idle worker, and report at once one that ends without finishing its job."""
        while self.process.poll() is None:
            time.sleep(0.2)
            with _lock:
                if time.monotonic() - self._used > _IDLE_SECONDS:
                    self._used = time.monotonic()
                    if not self._unfinished():
                        self.end()
        code = self.process.returncode
        fault = f"The training process ended early, with exit code {code}. Train again."
        with _lock:
            self.end()
            for workspace, id in self._unfinished():
                workspace.jobs.finish(id, error=fault)


_lock = threading.RLock()
_worker: _Worker | None = None


def start_training(workspace: Workspace, request: TrainingRequest) -> Job:
    """Start a job, or return the one that is still training: a second click starts nothing.

    A job that has stored its models and is only scoring them gives way.
    """
    for name in request.learners:
        find_learner(name).settings(request.recipe)
    with _lock:
        if (last := workspace.jobs.latest()) and last.state == "dead":
            stop_worker()
        job, is_new = workspace.jobs.start(asdict(request))
        if is_new:
            try:
                _living_worker().order(workspace, job.id)
            except OSError as error:
                fault = f"The training process could not start: {error}."
                workspace.jobs.finish(job.id, error=fault)
    return job


def warm_worker(workspace: Workspace) -> None:
    """Have the worker load its libraries and build the labels' graphs, ahead of a job."""
    with _lock, suppress(OSError):
        _living_worker().order(workspace, None)


def stop_worker() -> None:
    """End this process's worker now. Left alone, it ends soon after this process does."""
    with _lock:
        if _worker:
            _worker.end()


def _living_worker() -> _Worker:
    global _worker
    if _worker is None or _worker.process.poll() is not None:
        _worker = _Worker()
    return _worker
