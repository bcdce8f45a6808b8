"""The feature sets of Tzouridis and Brefeld, section 4.2, for an edge from a to b."""

from __future__ import annotations

from math import log10

import numpy as np

from ...features import Feature
from ...text import Token
from ...text.lang import base_language
from ...text.lang.en.counts import pair_count, word_count
from ...text.lang.en.wordnet import path_similarity
from ..graph.word_graph import WordGraph
from ..search.network import Floats
from .table import EDGE_TEMPLATES, EdgeFeatures

_plain = EDGE_TEMPLATES.plain
RATIOS = (
    _plain("#a / #ab", "edges whose first word is usually followed by another"),
    _plain("#b / #ab", "edges whose second word usually follows another"),
)
_BACKGROUND = (
    _plain("WordNet similarity", "edges between words of like meaning"),
    _plain("log background #a / #ab", "word pairs that are rare in English for their first word"),
    _plain("log background #b / #ab", "word pairs that are rare in English for their second word"),
)
_COUNTS = (
    _plain("#a", "edges from a frequent word", "count of the first word"),
    _plain("#b", "edges to a frequent word", "count of the second word"),
    _plain("#ab", "frequent edges", "count of the pair"),
    _plain("log #a", "edges from a repeated word", "log count of the first word"),
    _plain("log #b", "edges to a repeated word", "log count of the second word"),
    _plain("log #ab", "repeated edges", "log count of the pair"),
)
_TYPICAL_LOG_RATIO = 3.0
_NEUTRAL = (0.0, _TYPICAL_LOG_RATIO, _TYPICAL_LOG_RATIO)


def count_ratios(graph: WordGraph) -> EdgeFeatures:
    """Set 1. With both weights 1 it gives the `frequency` baseline."""
    return EdgeFeatures.of(_ratios(graph))


def background_knowledge(graph: WordGraph) -> EdgeFeatures:
    """Set 2: set 1, WordNet similarity, and set 1's ratios in a large corpus.

    Those ratios span eight powers of ten, so that one rare pair would outweigh all else in an
    update: their logarithms are used. Punctuation, unknown words and other languages get neutral
    values.
    """
    english = base_language(graph.cluster.language) == "en"
    tokens = [node.token if english else None for node in graph.nodes]
    rows = np.array([_background(tokens[source], tokens[target]) for source, target in graph.edges])
    return EdgeFeatures.of(_ratios(graph) | dict(zip(_BACKGROUND, rows.T, strict=True)))


def raw_counts(graph: WordGraph) -> EdgeFeatures:
    """Set 3."""
    counts = *graph.frequencies, *map(np.log, graph.frequencies)
    return EdgeFeatures.of(dict(zip(_COUNTS, counts, strict=True)))


def _background(first: Token | None, second: Token | None) -> tuple[float, ...]:
    if first is None or second is None:
        return _NEUTRAL
    words = first.lower, second.lower
    # WordNet would read "in" as an inch and "a" as a vitamin.
    similarity = path_similarity(*words) if first.is_content and second.is_content else 0.0
    if not all(map(word_count, words)):
        return similarity, *_NEUTRAL[1:]
    return similarity, *(log10(word_count(word) / pair_count(*words)) for word in words)


def _ratios(graph: WordGraph) -> dict[Feature, Floats]:
    first, second, both = graph.frequencies
    return dict(zip(RATIOS, (first / both, second / both), strict=True))
