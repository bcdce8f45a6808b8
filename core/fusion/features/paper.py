"""The feature sets of Tzouridis and Brefeld, section 4.2, for an edge from a to b."""

from __future__ import annotations

import numpy as np

from ..graph import WordGraph
from ..network import Floats
from ..problem import EdgeFeatures
from .table import edge_features


def count_ratios(graph: WordGraph) -> EdgeFeatures:
    """Set 1. With both weights 1 it gives the `frequency` baseline."""
    first, second, both = _counts(graph)
    return edge_features({"#a / #ab": first / both, "#b / #ab": second / both})


def raw_counts(graph: WordGraph) -> EdgeFeatures:
    """Set 3."""
    counts = dict(zip(("#a", "#b", "#ab"), _counts(graph), strict=True))
    return edge_features(counts | {f"log {name}": np.log(count) for name, count in counts.items()})


def _counts(graph: WordGraph) -> tuple[Floats, Floats, Floats]:
    counts = np.array(graph.node_counts, dtype=float)
    network = graph.network
    return counts[network.sources], counts[network.targets], np.array(graph.edge_counts, float)
