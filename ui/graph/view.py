"""The word graph on a page."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.fusion import WordGraph, candidates
from core.text import Position

from ..components import component
from .figure import full_figure, paths_figure, skipping_steps, walk

GRAPH_FILES = ("graph/paint.js", "graph/graph.js", "graph/graph.css")
"""What a component joins, after editor/dom.js, to have the class `WordGraphView`."""
_MOST_NODES_SHOWN_WHOLE = 45
_RIVALS = 6


class NamedPath(NamedTuple):
    name: str
    positions: Sequence[Position]
    """Its words. It may leave out words of a sentence, and so step where the graph has no edge."""


def show_graph(
    graph: WordGraph, paths: Iterable[tuple[str, Sequence[Position]]], *, key: str
) -> None:
    """Draw named paths on the graph, each in its own colour and dash pattern, with a legend.

    Until the reader asks for the full graph, only their words are drawn, unless the graph is
    small enough to show whole or the paths are all the same.
    """
    named = [(name, walk(graph.nodes_at(positions))) for name, positions in paths]
    walks = [nodes for _, nodes in named]
    drawn = [*walks, *_context(graph, walks)]
    words = {node: graph.nodes[node].word for nodes in drawn for node in nodes}
    scene = {
        "figure": paths_figure(words, drawn, skipping_steps(graph, walks)),
        "full": full_figure(graph, walks),
        "paths": [{"name": name, "nodes": nodes} for name, nodes in named],
    }
    load_graph_library(f"{key}-library")
    mount = component("named_paths", "editor/dom.js", *GRAPH_FILES, "graph/named_paths.js")
    mount(key=key, data={"scene": json.dumps(scene, separators=(",", ":"))})


def _context(graph: WordGraph, walks: Sequence[Sequence[int]]) -> list[list[int]]:
    """Other walks to draw in grey. A figure without a branch would show nothing of the graph."""
    if len(graph.nodes) <= _MOST_NODES_SHOWN_WHOLE:
        return [*map(walk, graph.routes)]
    if len(set(map(tuple, walks))) < 2:
        return [walk(path.nodes) for path in candidates(graph, _RIVALS)]
    return []


def load_graph_library(key: str) -> None:
    """Give the page pyvis's own copy of vis-network.

    This component never changes, so Streamlit sends its half megabyte to a browser only once.
    """
    pyvis = find_spec("pyvis")  # Importing it would take half a second.
    assert pyvis is not None and pyvis.origin is not None
    script = max(Path(pyvis.origin).parent.glob("lib/vis-*/vis-network.min.js"))
    with unseen(key):
        component("graph_library", script, "graph/library.js")(key=key)


def unseen(key: str) -> DeltaGenerator:
    """A container for components that draw nothing, which would otherwise leave a gap."""
    st.html('<style>div:has(> [class*="st-key-unseen-"]) { display: none; }</style>')
    return st.container(key=f"unseen-{key}")
