"""Features of whole candidate sentences, by which the reranker corrects their expected F1."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ...features import Templates
from ..graph.word_graph import WordGraph
from ..search.network import Nodes
from ..support import support_of
from .table import FeatureRows

SENTENCE_TEMPLATES = Templates()
_plain = SENTENCE_TEMPLATES.plain
EXPECTED_F1 = _plain("expected F1", "sentences of words that a label is likely to have")
"""The reranker adds this one, which depends on its word weights."""
_SHARED_PAIRS = _plain("shared word pairs", "sentences whose word pairs the inputs share")
_LENGTH = _plain("log words", "longer sentences")
_LENGTH_SQUARED = _plain("log words, squared", "very long sentences")
_SPLICED = _plain("is spliced", "sentences joined from several inputs")
_WHOLE_INPUT = _plain("is a whole input", "whole inputs")
_BREAK = _plain("has a colon or dash", "sentences with a colon or dash")

_BREAKS = (":", ";", "-", "--", "–", "—", "|")


def sentence_features(
    graph: WordGraph, paths: Sequence[Nodes], stems: Sequence[Sequence[str]]
) -> FeatureRows:
    """A row for each path. `stems` holds the stems of each."""
    support, words = support_of(graph), np.array([*map(len, stems)])
    pairs = [
        sum(support.share(support.pair_counts[pair]) for pair in dict.fromkeys(pairwise(of_path)))
        for of_path in stems
    ]
    sources = [{number for number, _ in graph.positions_of(nodes)} for nodes in paths]
    return FeatureRows.of(
        {
            _SHARED_PAIRS: 2 * np.array(pairs) / (words + support.mean_length),
            _LENGTH: np.log1p(words),
            _LENGTH_SQUARED: np.log1p(words) ** 2,
            _SPLICED: [len(used) > 1 for used in sources],
            _WHOLE_INPUT: [nodes in graph.routes for nodes in paths],
            _BREAK: [any(graph.nodes[node].word in _BREAKS for node in nodes) for nodes in paths],
        }
    )
