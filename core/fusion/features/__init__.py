"""Features of edges, words and sentences. The edges' come in sets, as one table by name."""

from __future__ import annotations

from collections.abc import Callable

from ..graph.word_graph import WordGraph
from .paper import background_knowledge, count_ratios, raw_counts
from .rich import rich_features
from .table import EdgeFeatures

FEATURE_SETS: dict[str, Callable[[WordGraph], EdgeFeatures]] = {
    "rich": rich_features,
    "1": count_ratios,
    "2": background_knowledge,
    "3": raw_counts,
}
