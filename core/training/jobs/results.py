"""What training jobs found out about the models that are active now."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ...systems import LEARNERS
from ...workspace import Job, Workspace
from ..learned_weights import in_words


def jobs_of_active_models(workspace: Workspace) -> list[Job]:
    """The newest first, each without what it says of models that others have since replaced.

    A model that was uploaded, or trained by the command, has no job.
    """
    wanted, found = workspace.models.active_ids(), []
    for job in workspace.jobs.with_results():
        if not wanted:
            break
        if own := {name: id for name, id in job.result["models"].items() if wanted.get(name) == id}:
            found.append(_only(job, own))
            wanted = {name: id for name, id in wanted.items() if name not in own}
    return found


def _only(job: Job, models: Mapping[str, int]) -> Job:
    replaced = job.result["models"].keys() - models.keys()
    kinds = {LEARNERS[name].learns_from for name in models}

    def kept(by_key: Mapping[str, Any], keys: Any) -> dict[str, Any]:
        return {key: value for key, value in by_key.items() if key in keys}

    def without_replaced(table: dict[str, Any]) -> dict[str, Any]:
        rows = [
            row for row in table["rows"] if row["system"].removesuffix("-starter") not in replaced
        ]
        return table | {"rows": rows}

    # A job of release 0.1 has the weights that moved most.
    weights = {name: in_words(changes) for name, changes in job.result.get("taught", {}).items()}
    tables = kept(job.result["evaluations"], kinds)
    result = job.result | {
        "models": dict(models),
        "evaluations": {kind: without_replaced(table) for kind, table in tables.items()},
        "unscored": kept(job.result["unscored"], kinds),
        "habits": kept(job.result.get("habits", weights), models),
        "previews": kept(job.result.get("previews", {}), models),
    }
    return replace(
        job,
        request=job.request | {"learners": list(models)},
        progress={"losses": kept((job.progress or {}).get("losses", {}), models)},
        result=result,
    )
