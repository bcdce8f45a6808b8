"""The feature sets of Tzouridis and Brefeld, section 4.2, for an edge from a to b."""

from __future__ import annotations

from math import log10

import numpy as np

from ...text import Token
from ...text.lang import base_language
from ...text.lang.en.counts import pair_count, word_count
from ...text.lang.en.wordnet import path_similarity
from ..graph.word_graph import WordGraph
from ..learners.problem import EdgeFeatures
from ..search.network import Floats
from .table import edge_features

_BACKGROUND = ("WordNet similarity", "log background #a / #ab", "log background #b / #ab")
_TYPICAL_LOG_RATIO = 3.0
_NEUTRAL = (0.0, _TYPICAL_LOG_RATIO, _TYPICAL_LOG_RATIO)


def count_ratios(graph: WordGraph) -> EdgeFeatures:
    """Set 1. With both weights 1 it gives the `frequency` baseline."""
    return edge_features(_ratios(graph))


def background_knowledge(graph: WordGraph) -> EdgeFeatures:
    """Set 2: set 1, WordNet similarity, and set 1's ratios in a large corpus.

    Those ratios span eight powers of ten, so that one rare pair would outweigh all else in an
    update: their logarithms are used. Punctuation, unknown words and other languages get neutral
    values.
    """
    english = base_language(graph.cluster.language) == "en"
    tokens = [node.token if english else None for node in graph.nodes]
    rows = np.array([_background(tokens[source], tokens[target]) for source, target in graph.edges])
    return edge_features(_ratios(graph) | dict(zip(_BACKGROUND, rows.T, strict=True)))


def raw_counts(graph: WordGraph) -> EdgeFeatures:
    """Set 3."""
    counts = dict(zip(("#a", "#b", "#ab"), graph.frequencies, strict=True))
    return edge_features(counts | {f"log {name}": np.log(count) for name, count in counts.items()})


def _background(first: Token | None, second: Token | None) -> tuple[float, ...]:
    if first is None or second is None:
        return _NEUTRAL
    words = first.lower, second.lower
    # WordNet would read "in" as an inch and "a" as a vitamin.
    similarity = path_similarity(*words) if first.is_content and second.is_content else 0.0
    if not all(map(word_count, words)):
        return similarity, *_NEUTRAL[1:]
    return similarity, *(log10(word_count(word) / pair_count(*words)) for word in words)


def _ratios(graph: WordGraph) -> dict[str, Floats]:
    first, second, both = graph.frequencies
    return {"#a / #ab": first / both, "#b / #ab": second / both}
