"""Watching a training job, on whichever page started it."""

from __future__ import annotations

from typing import Any

import streamlit as st

from core.annotation.workspace_models import stored_model
from core.hosting import is_demo
from core.systems import LEARNERS
from core.training.habits import why_unchanged
from core.workspace import Job, Workspace

from ..access_session import guarded
from ..page import page_link
from ..text import plain_errors, show_error, show_notice
from .models import labels_used

# Someone is waiting for the models, while the scores may take their time.
_TRAINING_POLL_SECONDS, _SCORING_POLL_SECONDS = 0.15, 0.5
if is_demo():
    # A whole class may be waiting.
    _TRAINING_POLL_SECONDS, _SCORING_POLL_SECONDS = 1.0, 2.0


def show_progress(workspace: Workspace, job: Job) -> None:
    """Follow a running job, and redraw the whole page when it ends or has results."""
    seconds = _TRAINING_POLL_SECONDS if job.busy else _SCORING_POLL_SECONDS
    st.fragment(_follow, run_every=seconds)(workspace, job)


@guarded
def _follow(workspace: Workspace, drawn: Job) -> None:
    with plain_errors():
        job = workspace.jobs.get(drawn.id)
        if job.state != "running" or job.result != drawn.result:
            st.rerun()
        progress = job.progress or {"stage": "Starting", "done": 0.0}
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.progress(progress["done"], "Stopping" if job.cancel_requested else progress["stage"])
            label = "Cancel" if job.busy else "Cancel scoring"
            st.button(label, on_click=guarded(workspace.jobs.cancel), args=(job.id,))
        if job.busy:
            show_loss_curves(job)


def show_outcome(workspace: Workspace, job: Job) -> None:
    if job.result:
        _show_stored(workspace, job.result)
    if job.state == "cancelled":
        show_notice(
            "Scoring was cancelled. The new models are kept."
            if job.result
            else "Training was cancelled. The models are as they were."
        )
    elif job.state == "dead":
        show_error("The training process stopped answering. No label is lost: train again.")
    elif job.error:
        show_error(job.error)


def _show_stored(workspace: Workspace, result: dict[str, Any]) -> None:
    active = workspace.models.active_ids()
    waiting = {name: id for name, id in result["models"].items() if active.get(name) != id}
    held_back = result.get("held_back", {})
    # Once a model has been replaced, news of its training would pass for news of the active one.
    if any(name not in held_back or active.get(name, 0) > id for name, id in waiting.items()):
        return
    models = {
        LEARNERS[name].title: stored_model(workspace, id)
        for name, id in result["models"].items()
        if name not in waiting
    }
    trained = f"Trained in {result['seconds']:.1f} s."
    with st.container(gap="xsmall"):
        if taught := {t: labels_used(m.training) for t, m in models.items() if not m.is_starter}:
            show_notice(f"{trained} {'. '.join(_grouped(taught))}.", "success")
        if unchanged := {
            title: f"{labels_used(model.training)}. {why_unchanged(model)}"
            for title, model in models.items()
            if model.is_starter
        }:
            show_notice("\n".join([trained] * (not taught) + _grouped(unchanged)))
        for name, id in waiting.items():
            told = f"{LEARNERS[name].title} is stored as model {id}, but not made active."
            with st.container(horizontal=True, vertical_alignment="center"):
                show_notice(f"{told} {held_back[name]}", "warning")
                activate = guarded(workspace.models.activate)
                st.button(f"Make model {id} active anyway", on_click=activate, args=(id,))
        for reason in result["failures"].values():
            show_notice(reason, "warning")
        if any(one.training.projected or one.training.skipped for one in models.values()):
            st.caption(
                "Projected: the label was no path of its graph, so the nearest path stood in. "
                "Skipped: no path was near, or the label keeps no word."
            )
        page_link("Compare", "See their sentences on Compare")


def _grouped(texts: dict[str, str]) -> list[str]:
    """Each text once, after the titles that have it."""
    return [
        f"{', '.join(title for title in texts if texts[title] == text)}: {text}"
        for text in dict.fromkeys(texts.values())
    ]


def show_loss_curves(job: Job) -> None:
    losses = (job.progress or {}).get("losses", {})
    if not losses:
        return
    for column, name in zip(st.columns(len(job.request["learners"])), losses, strict=False):
        points = [{"pass": step, "loss": loss} for step, loss in enumerate(losses[name], start=1)]
        chart = {
            "title": {"text": LEARNERS[name].title, "fontSize": 13},
            "data": {"values": points},
            "mark": {"type": "line", "point": len(points) < 20},
            "encoding": {
                "x": {"field": "pass", "type": "quantitative", "axis": {"tickMinStep": 1}},
                "y": {"field": "loss", "type": "quantitative", "title": "mean loss"},
            },
        }
        column.vega_lite_chart(spec=chart, height=190)
