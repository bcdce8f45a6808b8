"""What the labels taught: habits in plain words, and unseen items before and after."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape

import streamlit as st

from core.annotation.workspace_models import stored_model
from core.systems import DEFAULT_SYSTEMS, LEARNERS
from core.training.previews import Pieces, Preview
from core.workspace import Job, Workspace

from ..components import UI_FOLDER

_STYLE = (UI_FOLDER / "train" / "taught.css").read_text(encoding="utf-8")


def show_taught(workspace: Workspace, jobs: Sequence[Job]) -> None:
    """Of the active models, whose jobs are given. The systems that answer by default come first."""
    results = {
        name: job.result
        for job in jobs
        for name in job.result["habits"]
        if not stored_model(workspace, job.result["models"][name]).is_starter
    }
    if not results:
        return
    names = sorted(results, key=lambda name: name not in DEFAULT_SYSTEMS.values())
    st.subheader("What the labels taught", anchor=False)
    for tab, name in zip(st.tabs([LEARNERS[name].title for name in names]), names, strict=True):
        habits, previews = results[name]["habits"][name], results[name]["previews"].get(name, [])
        told = "".join(f"<li>{escape(one[0].upper() + one[1:])}</li>" for one in habits)
        tag = "del" if LEARNERS[name].learns_from == "sentence" else "mark"
        tab.html(
            f'<style>{_STYLE}</style><div class="wp-taught">'
            f"<ul>{told or '<li>No one habit stands out</li>'}</ul>{_table(previews, tag)}</div>"
        )


def _table(previews: Sequence[Preview], tag: str) -> str:
    if not previews:
        return ""
    rows = "".join(
        f"<tr>{_cell(one['before'], tag)}{_cell(one['after'], tag)}</tr>" for one in previews
    )
    heads = "<th>Before: the starter, on unseen text</th><th>After your labels</th>"
    return f"<table><tr>{heads}</tr>{rows}</table>"


def _cell(pieces: Pieces, tag: str) -> str:
    marked = (f"<{tag}>{escape(text)}</{tag}>" if mark else escape(text) for text, mark in pieces)
    return f'<td dir="auto">{"".join(marked)}</td>'
