"""Whether the labels beat the baseline, by how much, and why."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, cast

import streamlit as st

from core.hosting import is_demo
from core.records import Kind
from core.systems import LEARNERS
from core.training.evaluation import Evaluation
from core.training.evaluation.command import command_for
from core.training.jobs.launching import TrainingRequest
from core.workspace import Job, Workspace

from ..text import show_notice, show_text

_TASKS = {"cluster": "Fusion", "sentence": "Compression", "topic": "Summaries"}


def show_scores(workspace: Workspace, jobs: Sequence[Job]) -> None:
    """Of the active models, whose jobs are given."""
    tables = {
        f"{_TASKS[kind]}: {_named(job.result['models'], kind)}": (job, Evaluation.from_json(table))
        for job in jobs
        for kind, table in job.result["evaluations"].items()
    }
    if tables:
        st.subheader("Scores of the active models", anchor=False)
    for _, table in tables.values():
        show_text(table.conclusion())
    _show_unscored(workspace, jobs)
    if not tables:
        return
    for tab, (job, table) in zip(st.tabs(list(tables)), tables.values(), strict=True):
        request = TrainingRequest.from_json(job.request)
        with tab:
            _show_table(table, command_for(request, cast(Kind, table.kind), workspace.folder), job)


def _named(models: Mapping[str, int], kind: str) -> str:
    ids = [str(id) for name, id in models.items() if LEARNERS[name].learns_from == kind]
    return f"model{'s' * (len(ids) > 1)} {', '.join(ids)}"


def _show_unscored(workspace: Workspace, jobs: Sequence[Job]) -> None:
    told = set()
    for job in jobs:
        for kind, reason in job.result["unscored"].items():
            show_notice(f"{_TASKS[kind]} has no scores yet. {reason}")
        kinds = job.result["evaluations"].keys() | job.result["unscored"].keys()
        told |= {
            name
            for name in job.result["models"]
            if job.state == "running" or LEARNERS[name].learns_from in kinds
        }
    active = workspace.models.active_ids()
    if others := [
        f"{LEARNERS[name].title} (model {active[name]})" for name in active.keys() - told
    ]:
        show_text(f"Active, but not scored here: {', '.join(sorted(others))}.", "caption")


def _show_table(table: Evaluation, command: str, job: Job) -> None:
    header, *rows = table.table()
    st.dataframe(
        [dict(zip(header, row, strict=True)) for row in rows],
        hide_index=True,
        height="content",
        row_height=28,
    )
    if table.kind == "cluster":
        st.caption(
            "Pick a sentence lists the paths that are cheapest by Filippova's costs, so labels "
            "chosen from that list favour the baseline."
        )
    left, right = st.columns([3, 2])
    left.vega_lite_chart(spec=_learning_curves(table), height=260)
    with right:
        with st.container(horizontal=True):
            for label, text, suffix in (
                ("CSV", table.as_csv(), "csv"),
                ("LaTeX", table.as_latex(), "tex"),
            ):
                name = f"wordpath-{table.kind}-scores.{suffix}"
                key = f"{job.id}-{name}"
                st.download_button(f"Download {label}", text, name, key=key, on_click="ignore")
        # It names a folder of the server's, where a guest can run nothing.
        if not is_demo():
            st.caption("This command prints the same figures, while the labels stay the same:")
            st.code(command, language=None, wrap_lines=True)
        show_text(table.signature.replace("|", " | "), "caption")


def _learning_curves(table: Evaluation) -> dict[str, Any]:
    baseline = table.rows[0]
    points = [
        {"System": row.title, "items": items, "score": round(score, 2)}
        for row in table.rows
        for items, score in row.curve
    ]
    y = {"field": "score", "type": "quantitative", "title": table.headline}
    y_axis = {"y": y | {"scale": {"zero": False, "padding": 16}}}
    x = {"field": "items", "type": "quantitative", "title": f"{table.kind}s trained on"}
    level = {"values": [{"score": baseline.scores[table.headline], "name": baseline.title}]}
    return {
        "title": {"text": "Learning curves", "fontSize": 13},
        "layer": [
            {
                "data": {"values": points},
                "mark": {"type": "line", "point": True, "tooltip": True},
                "encoding": {
                    "x": x | {"axis": {"tickMinStep": 1}},
                    "color": {"field": "System", "type": "nominal", "title": None},
                    "shape": {"field": "System", "type": "nominal", "title": None},
                    **y_axis,
                },
            },
            {
                "data": level,
                "mark": {"type": "rule", "strokeDash": [5, 4], "color": "gray"},
                "encoding": y_axis,
            },
            {
                "data": level,
                "mark": {"type": "text", "dy": -8, "color": "gray"},
                "encoding": {"text": {"field": "name"}, **y_axis},
            },
        ],
    }
