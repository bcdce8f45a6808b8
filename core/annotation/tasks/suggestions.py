"""A model's answer as an annotator's starting point, and the record of it on the label."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from ...errors import WordpathError
from ...records import Kind
from ...systems import KIND_OF_TASK, Model, Options, Result, Runner, Task, find_system, runner_for
from ...workspace import Workspace
from ..workspace_models import stored_model

_TASK_OF_KIND = {kind: task for task, kind in KIND_OF_TASK.items()}


@dataclass(frozen=True)
class LiveLayer:
    """A model fitted to one annotator's labels while they work. No workspace stores it."""

    digest: str
    model: Model = field(compare=False)

    @classmethod
    def from_json(cls, document: Any) -> LiveLayer:
        digest = hashlib.sha256(json.dumps(document).encode()).hexdigest()[:12]
        return cls(digest, Model.from_json(document))


@dataclass(frozen=True)
class Suggester:
    workspace: Workspace | None
    """That of the model. The starter has none, so a demo's guests share its cached answers."""
    task: Task
    system: str
    learner: str
    model: int | None
    """The id of a stored model, or None for the starter."""
    live: LiveLayer | None = None
    """It answers in that model's place."""

    @property
    def runner(self) -> Runner:
        if self.live:
            return runner_for(self.task, self.system, self.live.model)
        model = stored_model(self.workspace, self.model) if self.workspace and self.model else None
        return runner_for(self.task, self.system, model)

    @property
    def edition(self) -> str:
        """It changes whenever the answers may."""
        return self.live.digest if self.live else str(self.model or "starter")

    def answer(self, subject: object) -> Result:
        return self.runner.answer(subject, Options())

    def signed(self, answer: object) -> dict[str, Any]:
        signature = {"system": self.system, "model": self.model or "starter", "answer": answer}
        if self.live is None:
            return signature
        return signature | {"model": "live", "labels": len(self.live.model.training.items)}


def default_suggester(workspace: Workspace, kind: Kind, live: LiveLayer | None = None) -> Suggester:
    """The default system, with the model that is active now."""
    task = _TASK_OF_KIND[kind]
    system = find_system(task, None)
    assert system.learner is not None
    active = workspace.models.active_ids().get(system.learner)
    return Suggester(workspace if active else None, task, system.name, system.learner, active, live)


def read_suggestion(
    shown: dict[str, Any],
    kind: Kind,
    current: Callable[[], dict[str, Any] | None],
    legal: Callable[[object], object],
) -> dict[str, Any]:
    """What a label's `shown` says of a suggestion.

    Only the browser knows whether it showed one, since its task may be older than the campaign's
    settings. The suggestion is the server's `current` one if the same model is named. One by an
    earlier or a live model is taken at its word, once `legal` has read its answer.
    """
    match shown.get("suggestion"):
        case None:
            return {}
        case {"system": str(system), "model": "live", "labels": int(labels), "answer": answer}:
            name = find_system(_TASK_OF_KIND[kind], system).name
            said = {"system": name, "model": "live", "labels": labels, "answer": legal(answer)}
            return {"suggestion": said}
        case {"system": str(system), "model": int() | "starter" as model, "answer": answer}:
            known = current()
            if known and (known["system"], known["model"]) == (system, model):
                return {"suggestion": known}
            name = find_system(_TASK_OF_KIND[kind], system).name
            return {"suggestion": {"system": name, "model": model, "answer": legal(answer)}}
    raise WordpathError(
        "The suggestion that came with the label names no model. Reload the page and label the "
        "item again."
    )
