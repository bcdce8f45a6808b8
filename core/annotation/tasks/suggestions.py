"""A model's answer as an annotator's starting point, and the record of it on the label."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ...errors import WordpathError
from ...records import Kind
from ...systems import KIND_OF_TASK, Options, Result, Task, find_system, runner_for
from ...workspace import Workspace
from ..workspace_models import stored_model

_TASK_OF_KIND = {kind: task for task, kind in KIND_OF_TASK.items()}


@dataclass(frozen=True)
class Suggester:
    workspace: Workspace
    task: Task
    system: str
    model: int | None
    """The id of a stored model, or None for the starter."""

    def answer(self, subject: object) -> Result:
        model = None if self.model is None else stored_model(self.workspace, self.model)
        return runner_for(self.task, self.system, model).answer(subject, Options())

    def signed(self, answer: object) -> dict[str, Any]:
        return {"system": self.system, "model": self.model or "starter", "answer": answer}


def default_suggester(workspace: Workspace, kind: Kind) -> Suggester:
    """The default system, with the model that is active now."""
    task = _TASK_OF_KIND[kind]
    system = find_system(task, None)
    return Suggester(
        workspace, task, system.name, workspace.models.active_ids().get(system.learner or "")
    )


def read_suggestion(
    shown: dict[str, Any],
    kind: Kind,
    current: Callable[[], dict[str, Any] | None],
    legal: Callable[[object], object],
) -> dict[str, Any]:
    """What a label's `shown` says of a suggestion.

    Only the browser knows whether it showed one, since its task may be older than the campaign's
    settings. The suggestion is the server's `current` one if the same model is named. One by an
    earlier model is taken at its word, once `legal` has read its answer.
    """
    match shown.get("suggestion"):
        case None:
            return {}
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
