"""Choosing what stands beside the baseline."""

from __future__ import annotations

from collections.abc import Sequence

import streamlit as st

from core.annotation.contenders import Contender, contenders
from core.annotation.workspace_models import stored_model
from core.systems import DEFAULT_SYSTEMS, Task
from core.workspace import Workspace


def choose_contenders(
    workspace: Workspace, task: Task, baseline: str, shown: Sequence[str]
) -> list[Contender]:
    """The baseline, and those beside it: at first `shown`, and one taught model's starter."""
    others, names = contenders(workspace, task), list(shown)
    first = others.pop(baseline)
    for name in (DEFAULT_SYSTEMS[task], *shown):
        id = others[name].model
        if f"{name}-starter" in others and not (id and stored_model(workspace, id).is_starter):
            names.insert(names.index(name), f"{name}-starter")
            break
    chosen = st.multiselect(
        f"Beside {first.title}",
        others,
        names,
        lambda name: others[name].title,
        key=f"{task}-systems",
    )
    return [first, *(others[name] for name in chosen)]
