"""The editors' shell around picker.js, with a drawing added to each task."""

from __future__ import annotations

from typing import Any, cast

import streamlit as st

from core.annotation.campaign_settings import may_see
from core.annotation.tasks import Json, Material
from core.annotation.tasks.candidates import listing
from core.annotation.tasks.picking import prepare, read_dropped, refusal_of
from core.annotation.tasks.task import material_for
from core.errors import WordpathError

from ..access_session import guarded
from ..components import component, unseen
from ..editor import editor_component, show_editor
from ..graph import GRAPH_FILES, load_graph_library
from ..graph.figure import full_figure, paths_figure, walk
from ..page import Page
from ..text import plain_errors

_FILES = tuple(
    f"picking/{name}"
    for name in ("lists.js", "sources.js", "builder.js", "requests.js", "picker.js", "picker.css")
)
_RELAY = "picking-relay"


def show_picking_editor(page: Page) -> None:
    editor = editor_component("picking", *GRAPH_FILES, *_FILES)

    def mount(*, data: Json, **options: Any) -> Any:
        return editor(data=data | {"tasks": [*map(_drawn, data.get("tasks", ()))]}, **options)

    load_graph_library("graph-library")
    with unseen(_RELAY):
        _serve_relay(page)
    show_editor(page, "cluster", cast(Any, mount))


def _drawn(task: Json) -> Json:
    """A browser is sent each task once, so its figure is not worth caching."""
    return task | {"view": _with_figure(task["view"])} if "view" in task else task


def _with_figure(view: Json) -> Json:
    walks = [walk(candidate["nodes"]) for candidate in view["candidates"]]
    words = {node: view["words"][node] for node in sorted(set().union(*walks))}
    return view | {"figure": paths_figure(words, walks)}


@st.fragment
@guarded
def _serve_relay(page: Page) -> None:
    """What is made only on request: a view without some sources, the full graph, a path's mark."""
    workspace, annotator, reply = page.workspace, page.known_annotator, None
    match st.session_state.get(_RELAY, {}).get("wanted"):
        case {
            "collection": str(collection),
            "name": str(id),
            "item": str(key),
            "dropped": dropped,
            "full": bool(full),
            "path": path,
        } if annotator:
            with plain_errors():
                stored = workspace.items.recall(collection, "cluster", id, key)
                if not (page.is_organiser or may_see(workspace, stored)):
                    raise WordpathError("The item is not in the campaign. Reload the page.")
                material = material_for(workspace, annotator, stored.item)
                numbers = read_dropped(material.item, dropped)
                reply = {"item": key, "dropped": dropped}
                if path is None:
                    reply |= _reply(material, numbers, full=full)
                else:
                    reply |= {"path": path, "refusal": _refusal(material, path, numbers)}
    relay = component("picking_relay", "picking/relay.js")
    relay(key=_RELAY, data=reply, on_wanted_change=lambda: None)


def _refusal(material: Material, path: object, dropped: tuple[int, ...]) -> str:
    """One that is no legal answer is answered too, or the editor would keep asking."""
    try:
        return refusal_of(material, path, dropped)
    except WordpathError as error:
        return str(error)


def _reply(material: Material, dropped: tuple[int, ...], *, full: bool) -> Json:
    if not full:
        return {"view": _with_figure(prepare(material, dropped))}
    shown = listing(material, dropped)
    return {"full": full_figure(shown.graph, [walk(path.nodes) for path in shown.listed])}
