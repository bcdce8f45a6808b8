"""Drawing word graphs: the layout is computed here, and the browser paints it."""

from .view import GRAPH_FILES, load_graph_library

__all__ = ["GRAPH_FILES", "load_graph_library"]
