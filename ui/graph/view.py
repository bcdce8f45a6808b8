"""The word graph on a page."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from core.fusion import Paths, WordGraph, candidates
from core.fusion.drawing.walks import skipping_steps, walk

from ..components import component, unseen
from .figure import Figure, paths_figure

GRAPH_FILES = (
    "graph/paint.js",
    "graph/camera.js",
    "graph/legend.js",
    "graph/graph.js",
    "graph/graph.css",
)
"""What a component joins, after editor/dom.js, to have the class `WordGraphView`."""
_MOST_NODES_SHOWN_WHOLE = 45
_RIVALS = 6


def figure_around(graph: WordGraph, walks: Sequence[Sequence[int]]) -> Figure:
    """Only these walks' words, unless the graph is small or the walks are all the same."""
    drawn = [*walks, *_context(graph, walks)]
    words = {node: graph.nodes[node].word for nodes in drawn for node in nodes}
    return paths_figure(words, drawn, skipping_steps(graph, walks))


def _context(graph: WordGraph, walks: Sequence[Sequence[int]]) -> list[list[int]]:
    """Other walks to draw in grey. A figure without a branch would show nothing of the graph."""
    if len(graph.nodes) <= _MOST_NODES_SHOWN_WHOLE:
        return [*map(walk, graph.routes)]
    if len(set(map(tuple, walks))) < 2:
        return [walk(path.nodes) for path in graph.remembered(_rivals)]
    return []


def _rivals(graph: WordGraph) -> Paths:
    return candidates(graph, _RIVALS)


def load_graph_library(key: str) -> None:
    """Give the page pyvis's own copy of vis-network.

    This component never changes, so Streamlit sends its half megabyte to a browser only once.
    """
    with unseen(key):
        component("graph_library", _vis_network(), "graph/library.js")(key=key)


@cache
def _vis_network() -> Path:
    pyvis = find_spec("pyvis")  # Importing it would take half a second.
    assert pyvis is not None and pyvis.origin is not None
    return max(Path(pyvis.origin).parent.glob("lib/vis-*/vis-network.min.js"))
