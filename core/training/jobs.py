"""Starting training in a process of its own, so that the app stays quick for annotators."""

from __future__ import annotations

import os
import subprocess
import sys
import threading
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from ..systems import Recipe, find_learner
from ..workspace import Job, Workspace


@dataclass(frozen=True)
class TrainingRequest:
    learners: list[str]
    collections: list[str] | None = None
    """Whose gold to learn from. None means all but the sample."""
    recipe: Recipe = field(default_factory=Recipe)
    references: bool = False
    """Also learn from the references of clusters that have no label."""

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> TrainingRequest:
        return cls(**{**data, "recipe": Recipe(**data["recipe"])})


def start_training(workspace: Workspace, request: TrainingRequest) -> Job:
    """Start a job, or return the one that is running: a second click starts nothing."""
    for name in request.learners:
        find_learner(name).settings(request.recipe)
    job, is_new = workspace.jobs.start(asdict(request))
    if is_new:
        threading.Thread(target=_supervise, args=(workspace, job.id), daemon=True).start()
    return job


def _supervise(workspace: Workspace, job_id: int) -> None:
    """Run the worker, and report at once if it ends without finishing its job.

    Should this process die first, the worker carries on, and its heartbeat tells of its health.
    `multiprocessing` is no option: it would run the page's script again, or deadlock.
    """
    # The package is `core` in a checkout and may be `wordpath.core` when installed.
    root = Path(__file__).resolve().parents[__package__.count(".") + 1]
    search_path = os.pathsep.join(filter(None, [str(root), os.environ.get("PYTHONPATH")]))
    command = [
        sys.executable,
        "-P",
        "-m",
        f"{__package__}.worker",
        str(workspace.folder),
        str(job_id),
    ]
    # One thread: the arrays are too small to gain from more, and annotators need the other cores.
    environment = os.environ | {"PYTHONPATH": search_path, "OMP_NUM_THREADS": "1"}
    try:
        code = subprocess.run(command, env=environment, stdin=subprocess.DEVNULL).returncode
        fault = f"The training process ended early, with exit code {code}. Train again."
    except OSError as error:
        fault = f"The training process could not start: {error}."
    if workspace.jobs.get(job_id).state in ("running", "dead"):
        workspace.jobs.finish(job_id, error=fault)
