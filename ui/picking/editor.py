"""The editors' shell around picker.js, with a drawing added to each task."""

from __future__ import annotations

from typing import Any, cast

import streamlit as st

from core.labelling import Json, Material
from core.labelling.picking import offer
from core.workspace import Workspace

from ..components import component
from ..editor import editor_component, show_editor
from ..graph import GRAPH_FILES, load_graph_library
from ..graph.figure import full_figure, paths_figure, walk
from ..graph.view import unseen
from ..page import Page
from ..text import plain_errors

_FILES = ("picking/lists.js", "picking/picker.js", "picking/picker.css")
_FULL_GRAPH = "full-graph"


def show_picking_editor(page: Page) -> None:
    editor = editor_component("picking", *GRAPH_FILES, *_FILES)

    def mount(*, data: Json, **options: Any) -> Any:
        return editor(data=data | {"tasks": [*map(_drawn, data.get("tasks", ()))]}, **options)

    load_graph_library("graph-library")
    with unseen(_FULL_GRAPH):
        _serve_full_graph(page.workspace)
    show_editor(page, "cluster", cast(Any, mount))


def _drawn(task: Json) -> Json:
    """A browser is sent each task once, so its figure is not worth caching."""
    if "view" not in task:
        return task
    view = dict(task["view"])
    walks = [walk(candidate["nodes"]) for candidate in view["candidates"]]
    view["figure"] = paths_figure(view.pop("words"), walks)
    return task | {"view": view}


@st.fragment
def _serve_full_graph(workspace: Workspace) -> None:
    key, reply = st.session_state.get(_FULL_GRAPH, {}).get("wanted"), None
    if type(key) is int:
        with plain_errors():
            graph, paths = offer(Material(workspace.items.get(key).item, workspace.analyzer))
            reply = {"item": key, "figure": full_figure(graph, [walk(p.nodes) for p in paths])}
    relay = component("full_graph", "picking/full_graph.js")
    relay(key=_FULL_GRAPH, data=reply, on_wanted_change=lambda: None)
