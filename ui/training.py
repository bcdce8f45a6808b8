"""Watching a training job, on whichever page started it."""

from __future__ import annotations

from collections.abc import Sequence

import streamlit as st

from core.formats import SAMPLE
from core.systems import LEARNERS, System
from core.training import TrainingRequest, start_training, stored_model
from core.workspace import Job, Workspace

from .page import Page
from .text import plain_errors, show_error, show_notice

_POLL_SECONDS = 0.4


def offer_sample_training(page: Page, untrained: Sequence[System], *, key: str) -> None:
    job = page.workspace.jobs.latest()
    if job and job.state == "running":
        show_progress(page.workspace, job.id, curves=False)
        return
    if job and job.state in ("failed", "dead"):
        show_outcome(page.workspace, job)
    learners = [system.learner for system in untrained if system.learner]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.text(f"Not trained yet: {', '.join(system.title for system in untrained)}.")
        if st.button("Train on the sample", key=f"{key}-train"):
            start_training(page.workspace, TrainingRequest(learners, [SAMPLE]))
            st.rerun()


@st.fragment(run_every=_POLL_SECONDS)
def show_progress(workspace: Workspace, job_id: int, *, curves: bool = True) -> None:
    """Follow a running job, and redraw the whole page when it ends."""
    with plain_errors():
        job = workspace.jobs.get(job_id)
        if job.state != "running":
            st.rerun()
        progress = job.progress or {"stage": "Starting", "done": 0.0}
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.progress(progress["done"], "Stopping" if job.cancel_requested else progress["stage"])
            st.button("Cancel", on_click=workspace.jobs.cancel, args=(job_id,))
        if curves:
            show_loss_curves(job)


def show_outcome(workspace: Workspace, job: Job) -> None:
    if job.state == "done":
        lines = [f"Trained in {job.result['seconds']:.1f} s."]
        for name, id in job.result["models"].items():
            lines.append(f"{LEARNERS[name].title}: {stored_model(workspace, id).training.summary}")
        show_notice("\n".join(lines), "success")
        for reason in job.result["failures"].values():
            show_notice(reason, "warning")
    elif job.state == "cancelled":
        show_notice("Training was cancelled. The models are as they were.")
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
