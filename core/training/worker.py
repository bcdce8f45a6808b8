"""The process that does one training job: `python -m core.training.worker FOLDER JOB`.

Its progress is {"stage", "done", "losses": {learner: [mean loss a pass]}}, and its result is
{"models": {learner: id}, "failures": {learner: why}, "seconds"}.
"""

from __future__ import annotations

import sys
import threading
import time
from contextlib import suppress
from functools import partial
from typing import Any

from ..errors import WordpathError
from ..systems import Model, find_learner
from ..workspace import DatabaseError, Workspace
from .examples import Examples
from .fitting import train
from .jobs import TrainingRequest
from .stored import gold_lessons
from .uncertainty import MEASURES, prioritise

_HEARTBEAT_SECONDS = 0.25


class _CancelledError(Exception):
    pass


class _Reporter:
    """Holds the job's progress, which a thread sends with each heartbeat."""

    def __init__(self, workspace: Workspace, job_id: int, stages: int) -> None:
        self._send = partial(workspace.jobs.heartbeat, job_id)
        self._stages, self._begun = stages, 0
        self._stage, self._done = "Starting", 0.0
        self._losses: dict[str, list[float]] = {}
        self._stop = threading.Event()
        threading.Thread(target=self._beat, daemon=True).start()

    def begin(self, stage: str) -> None:
        self._stage, self._begun = stage, self._begun + 1
        self.advance(0.0)

    def advance(self, share: float) -> None:
        if self._stop.is_set():
            raise _CancelledError
        self._done = (self._begun - 1 + min(share, 1.0)) / self._stages

    def learned(self, learner: str, share: float, loss: float) -> None:
        self._losses = self._losses | {learner: [*self._losses.get(learner, ()), float(loss)]}
        self.advance(share)

    def send(self) -> None:
        with suppress(DatabaseError):
            if not self._send({"stage": self._stage, "done": self._done, "losses": self._losses}):
                self._stop.set()

    def _beat(self) -> None:
        while not self._stop.wait(_HEARTBEAT_SECONDS):
            self.send()


def run_job(workspace: Workspace, job_id: int) -> None:
    try:
        workspace.jobs.finish(job_id, _train_all(workspace, job_id))
    except _CancelledError:
        workspace.jobs.finish(job_id)
    except WordpathError as error:
        workspace.jobs.finish(job_id, error=str(error))
    except Exception as error:
        workspace.jobs.finish(job_id, error=f"Training failed unexpectedly: {error!r}")
        raise
    else:
        # After the job has finished, so that nobody waits for it to use their new models.
        for kind in MEASURES:
            prioritise(workspace, kind)


def _train_all(workspace: Workspace, job_id: int) -> dict[str, Any]:
    started = time.monotonic()
    request = TrainingRequest.from_json(workspace.jobs.get(job_id).request)
    learners = [find_learner(name) for name in request.learners]
    reporter = _Reporter(workspace, job_id, stages=len(learners) + 1)
    reporter.begin("Analysing the text")
    kinds = {learner.learns_from for learner in learners}
    lessons = {
        kind: gold_lessons(workspace, kind, request.collections, references=request.references)
        for kind in kinds
    }
    items = (lesson.record.item for of_kind in lessons.values() for lesson in of_kind)
    workspace.analyzer.prepare(items, reporter.advance)

    examples = Examples(workspace.analyzer)
    models: list[Model] = []
    failures: dict[str, str] = {}
    for learner in learners:
        reporter.begin(f"Training the {learner.title}")
        progress = partial(reporter.learned, learner.name)
        try:
            models.append(
                train(learner, lessons[learner.learns_from], examples, request.recipe, progress)
            )
        except WordpathError as error:
            failures[learner.name] = str(error)
    if not models:
        raise WordpathError("\n".join(failures.values()))
    # Nothing is stored until all is learned, so a cancelled job changes no active model.
    reporter.send()
    reporter.advance(1.0)
    ids = {model.system: workspace.models.add(model.system, model.to_json()).id for model in models}
    return {"models": ids, "failures": failures, "seconds": time.monotonic() - started}


if __name__ == "__main__":
    run_job(Workspace.open(sys.argv[1], create=False), int(sys.argv[2]))
