"""The process that trains and scores: `python -m core.training.jobs.worker`.

It reads orders, a line each: [folder, the workspace's UUID, a job's id or null to warm up].

A job's progress is {"stage", "done", "losses": {learner: [mean loss a pass]}}. Its result is
published when the models are stored, as {"models": {learner: id}, "failures": {learner: why},
"held_back": {learner: why it is not active}, "seconds"}, and then gains "habits" and "previews" by
learner, "evaluations": {kind: table} and "unscored": {kind: why}. In a demo, a job is ordered a
second time for its scores, so that other guests can train in between.
"""

from __future__ import annotations

import _thread
import gc
import signal
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from types import FrameType
from typing import Any

from ...errors import WordpathError
from ...hosting import is_demo
from ...records import Kind
from ...systems import LEARNERS, Model, find_learner
from ...worker_process import read_orders
from ...workspace import DatabaseError, Workspace
from ..activation import objection
from ..evaluation import Evaluation, Plan, evaluate
from ..examples import Examples, Instance
from ..gold import gold_instances
from ..habits import habits_of
from ..previews import previews_of
from .launching import TrainingRequest, awaits_scoring
from .warming import Trainer, warming

_HEARTBEAT_SECONDS = 0.25
# At the usual 700, the collector keeps walking through all the cached graphs.
_OBJECTS_A_COLLECTION = 200_000
_IMPORTER = "<frozen importlib._bootstrap>"

_server_gone = threading.Event()


class _CancelledError(Exception):
    pass


class _Reporter:
    """Holds the job's progress, which a thread sends with each heartbeat."""

    def __init__(self, workspace: Workspace, job_id: int) -> None:
        self._send = partial(workspace.jobs.heartbeat, job_id)
        earlier = workspace.jobs.get(job_id).progress or {}
        self._stage, self._place, self._done = "Starting", (0, 1), 0.0
        self._losses: dict[str, list[float]] = earlier.get("losses", {})
        self._stop, self._closed = threading.Event(), threading.Event()
        self._interruptible = self._ends_with_server = False
        self._thread = threading.Thread(target=self._beat, daemon=True)
        self._thread.start()

    def begin(self, stage: str, number: int, stages: int) -> None:
        self._stage, self._place = stage, (number, stages)
        self.advance(0.0)

    def advance(self, share: float) -> None:
        if self._stop.is_set():
            raise _CancelledError
        number, stages = self._place
        self._done = (number + min(share, 1.0)) / stages

    def learned(self, learner: str, share: float, loss: float) -> None:
        self._losses = self._losses | {learner: [*self._losses.get(learner, ()), float(loss)]}
        self.advance(share)

    def send(self) -> None:
        with suppress(DatabaseError):
            if not self._send({"stage": self._stage, "done": self._done, "losses": self._losses}):
                self._stop.set()

    @contextmanager
    def interruptible(self, *, ends_with_server: bool = False) -> Iterator[None]:
        """A fit or a fold can go minutes without reporting. So it stops as on Ctrl+C, which also
        ends any processes that it has started.
        """
        before = signal.signal(signal.SIGINT, self._interrupt)
        try:
            self._interruptible, self._ends_with_server = True, ends_with_server
            yield
        finally:
            self._interruptible = False
            signal.signal(signal.SIGINT, before)

    def close(self) -> None:
        self._closed.set()
        self._thread.join()

    def _beat(self) -> None:
        while not self._closed.wait(_HEARTBEAT_SECONDS):
            self.send()
            if self._interruptible and self._ends_with_server and _server_gone.is_set():
                self._stop.set()
            if self._interruptible and self._stop.is_set():
                _thread.interrupt_main()

    def _interrupt(self, _signal: int, frame: FrameType | None) -> None:
        """Half an import would break the jobs that follow, so then the next beat tries again."""
        files = (one.f_code.co_filename for one, _ in traceback.walk_stack(frame))
        wanted = self._stop.is_set() or self._ends_with_server
        if self._interruptible and wanted and _IMPORTER not in files:
            self._interruptible = False
            raise KeyboardInterrupt


class _Run:
    """One job: store the models, say what they learned, then score them."""

    def __init__(
        self, workspace: Workspace, job_id: int, trainer: Trainer, reporter: _Reporter
    ) -> None:
        self._workspace, self._examples, self._reporter = workspace, trainer.examples, reporter
        self._trainer = trainer
        self._job = workspace.jobs.get(job_id)
        self._request = TrainingRequest.from_json(self._job.request)
        self._instances: dict[Kind, list[Instance]] = {}
        nothing: dict[str, Any] = {"failures": {}, "evaluations": {}, "unscored": {}}
        self._result: dict[str, Any] = self._job.result or nothing

    def take_turn(self) -> dict[str, Any] | None:
        """The result, or None if the scores are left for another turn."""
        if not awaits_scoring(self._job):
            self._store_models()
            if self._request.score and is_demo():
                return None
        if self._request.score:
            kinds = dict.fromkeys(LEARNERS[name].learns_from for name in self._result["models"])
            for number, kind in enumerate(kinds):
                self._reporter.begin(f"Cross-validating on {kind}s", number, len(kinds))
                self._score(kind)
                self._publish()
        return self._result

    def _gold(self, kind: Kind) -> list[Instance]:
        if kind not in self._instances:
            request = self._request
            self._instances[kind] = gold_instances(
                self._workspace,
                kind,
                request.collections,
                references=request.references,
                personal=request.recipe.start == "starter",
            )
        return self._instances[kind]

    def _store_models(self) -> None:
        # A guest's wait for others is no part of how long training takes.
        began = time.time() if is_demo() else self._job.started.timestamp()
        with self._reporter.interruptible():
            models = self._train()
            held_back = {one.system: why for one in models if (why := self._objection(one))}
        # Nothing is stored until all is learned, so cancelling before changes no active model.
        self._reporter.send()
        self._reporter.advance(1.0)
        add = self._workspace.models.add
        self._publish(
            models={
                one.system: add(one.system, one.to_json(), active=one.system not in held_back).id
                for one in models
            },
            held_back=held_back,
            seconds=time.time() - began,
        )
        self._describe(models)

    def _objection(self, model: Model) -> str:
        learner = LEARNERS[model.system]
        self._reporter.begin(f"Checking the {learner.title}", 0, 1)
        instances = self._instances[learner.learns_from]
        return objection(self._workspace, model, instances, self._examples)

    def _describe(self, models: list[Model]) -> None:
        habits, previews = {}, {}
        for model in models:
            instances = self._instances[LEARNERS[model.system].learns_from]
            habits[model.system] = habits_of(model, instances, self._examples)
            previews[model.system] = previews_of(self._workspace, model, self._examples)
        self._publish(habits=habits, previews=previews)

    def _publish(self, **news: Any) -> None:
        self._result |= news
        self._workspace.jobs.publish(self._job.id, self._result)

    def _train(self) -> list[Model]:
        request, reporter = self._request, self._reporter
        learners = [find_learner(name) for name in request.learners]
        reporter.begin("Analysing the text", 0, len(learners) + 1)
        kinds = {learner.learns_from for learner in learners}
        items = [instance.record.item for kind in kinds for instance in self._gold(kind)]
        self._examples.analyse(items, reporter.advance)
        models = []
        for number, learner in enumerate(learners, start=1):
            reporter.begin(f"Training the {learner.title}", number, len(learners) + 1)
            instances = self._instances[learner.learns_from]
            progress = partial(reporter.learned, learner.name)
            try:
                models.append(self._trainer.train(learner, instances, request.recipe, progress))
            except WordpathError as error:
                self._result["failures"][learner.name] = str(error)
        if not models:
            raise WordpathError("\n".join(self._result["failures"].values()))
        return models

    def _score(self, kind: Kind) -> None:
        ids = self._result["models"]
        names = [name for name in ids if LEARNERS[name].learns_from == kind]
        recipe = self._request.recipe
        # Layers refit quickly on the graphs that are kept here, which leaves Compare a core.
        plan = Plan(names, recipe, jobs=1 if recipe.start == "starter" or is_demo() else None)
        try:
            with self._reporter.interruptible(ends_with_server=True):
                table = evaluate(self._gold(kind), self._examples, plan, self._reporter.advance)
        except WordpathError as error:
            self._result["unscored"][kind] = str(error)
            return
        self._result["evaluations"][kind] = table.to_json()
        for name in names:
            self._workspace.models.set_scores(ids[name], _scores_of(name, table))


def _scores_of(system: str, table: Evaluation) -> dict[str, float]:
    row = next(row for row in table.rows if row.system == system)
    names = "difference", "difference, low", "difference, high"
    return row.scores | dict(zip(names, row.difference or (), strict=False))


def run_job(workspace: Workspace, job_id: int, trainer: Trainer) -> None:
    finish, reporter = partial(workspace.jobs.finish, job_id), _Reporter(workspace, job_id)
    try:
        if result := _Run(workspace, job_id, trainer, reporter).take_turn():
            finish(result)
    except (_CancelledError, KeyboardInterrupt):
        workspace.jobs.cancel(job_id)
        finish()
    except WordpathError as error:
        finish(error=str(error))
    except Exception as error:
        finish(error=f"Training failed unexpectedly: {error!r}")
        raise
    finally:
        reporter.close()


def main() -> None:
    """When the server goes, models that are in training are still stored, but not scored."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    orders = read_orders(_server_gone.set)
    workspace, trainer = None, None
    for folder, uuid, job_id in iter(orders.get, None):
        if job_id is None and not orders.empty():
            continue
        if workspace is None or (str(workspace.folder), workspace.uuid) != (folder, uuid):
            if workspace:
                workspace.close()
            try:
                workspace = Workspace.open(folder, create=False)
            except WordpathError:
                if job_id is not None:
                    raise
                workspace = None
                continue
        # A demo's guests share an analyzer, and so the sample's graphs.
        if trainer is None or trainer.examples.analyzer is not workspace.analyzer:
            trainer = Trainer(Examples(workspace.analyzer))
        if job_id is None:
            # A job that meets the same fault will say what it is.
            with suppress(WordpathError):
                for step in warming(workspace, trainer):
                    if not orders.empty():
                        break
                    step()
        else:
            run_job(workspace, job_id, trainer)
        trainer.examples.trim()


if __name__ == "__main__":
    main()
