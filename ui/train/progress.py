"""Watching a training job, on whichever page started it."""

from __future__ import annotations

import streamlit as st

from core.systems import LEARNERS
from core.training import stored_model
from core.workspace import Job, Workspace

from ..access_session import guarded
from ..page import page_link
from ..text import plain_errors, show_error, show_notice
from .models import labels_used

_POLL_SECONDS = 0.4


@st.fragment(run_every=_POLL_SECONDS)
@guarded
def show_progress(workspace: Workspace, drawn: Job) -> None:
    """Follow a running job, and redraw the whole page when it ends or has results."""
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
    # Once a model has been replaced, news of its training would pass for news of the active one.
    if job.result and job.result["models"].items() <= workspace.models.active_ids().items():
        titles: dict[str, list[str]] = {}
        inexact = False
        for name, id in job.result["models"].items():
            training = stored_model(workspace, id).training
            titles.setdefault(labels_used(training), []).append(LEARNERS[name].title)
            inexact |= bool(training.projected or training.skipped)
        lines = [f"Trained in {job.result['seconds']:.1f} s. The models are stored."]
        lines += [f"{', '.join(names)}: {summary}" for summary, names in titles.items()]
        show_notice("\n".join(lines), "success")
        if inexact:
            st.caption(
                "Projected: the label was no path of its graph, so the nearest path stood in. "
                "Skipped: no path was near, or the label keeps no word."
            )
        page_link("Compare", "See their sentences on Compare")
        for reason in job.result["failures"].values():
            show_notice(reason, "warning")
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
