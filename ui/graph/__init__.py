"""Drawing word graphs: the layout is computed here, and the browser paints it."""

from .view import GRAPH_FILES, NamedPath, load_graph_library, show_graph

__all__ = ["GRAPH_FILES", "NamedPath", "load_graph_library", "show_graph"]
