"""The default edge features: agreement between the sentences, syntax, and Filippova's own cost."""

from __future__ import annotations

from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from ...text import Token
from ..graph.word_graph import WordGraph
from ..learners.problem import EdgeFeatures
from ..search.network import END, START, Floats
from ..support import Support, support_of
from .table import edge_features

BASELINE_COST = "Filippova's cost"

# A smaller value is a stronger penalty on the weight: there are hundreds of these, each rare.
_CATEGORY_VALUE = 0.3


def rich_features(graph: WordGraph) -> EdgeFeatures:
    """Tags and places are read from the most central sentence that has the edge."""
    support = support_of(graph)
    witnesses = _witnesses(graph)
    sentences = [sentence for sentence, _, _ in witnesses]
    pairs = [tokens for _, _, tokens in witnesses]
    numbers: dict[str, ArrayLike] = {
        **_agreement(graph, support),
        "position in its sentence": [position for _, position, _ in witnesses],
        "sentence is central": support.centrality[sentences],
        "sentence is long": support.relative_lengths[sentences],
        "in the first sentence": support.lead[graph.network.targets],
        "inside a name": [second is not None and second.continues_entity for _, second in pairs],
    }
    categories = {
        "tags": [f"{_tag(first, 'start')} {_tag(second, 'end')}" for first, second in pairs],
        "tag": [_tag(second, "end") for _, second in pairs],
        "relations": [f"{_dep(first, 'start')} {_dep(second, 'end')}" for first, second in pairs],
        "relation": [_dep(second, "end") for _, second in pairs],
        "entity": [second.entity if second else "" for _, second in pairs],
    }
    return edge_features(numbers, categories, _CATEGORY_VALUE)


def _agreement(graph: WordGraph, support: Support) -> dict[str, Floats]:
    network, targets = graph.network, graph.network.targets
    first, second, both = graph.frequencies
    is_word = np.array(network.is_word, dtype=float)[targets]
    is_content = support.is_content[targets]
    shares = support.word_shares[targets]
    used = np.zeros(len(graph.edges))
    for path in support.cheapest:
        used[network.edges_of(path.nodes)] += 1 / len(support.cheapest)
    return {
        BASELINE_COST: support.relative_costs,
        "word": is_word,
        "content word": is_content,
        "share of sentences with the content word": shares * is_content,
        "share of sentences with the stop word": shares * (is_word - is_content),
        "content word in one sentence only": (shares == 0) * is_content,
        "share of sentences with the word pair": support.pair_shares,
        "share of sentences with the edge": (both - 1) / max(len(graph.routes) - 1, 1),
        "edge in one sentence only": (both == 1).astype(float),
        "share of the ways out": both / first,
        "share of the ways in": both / second,
        "share of the cheapest paths": used,
    }


def _witnesses(graph: WordGraph) -> list[tuple[int, float, tuple[Token | None, Token | None]]]:
    """For each edge, its most central sentence, its relative place there, and its two tokens."""
    found = {}
    for sentence in np.argsort(support_of(graph).centrality, kind="stable").tolist():
        tokens = graph.cluster.sentences[sentence].tokens
        held = [token for index, token in enumerate(tokens) if graph.nodes_at([(sentence, index)])]
        steps = pairwise((START, *graph.routes[sentence], END))
        for place, (edge, pair) in enumerate(
            zip(steps, pairwise((None, *held, None)), strict=True)
        ):
            found[edge] = sentence, place / (len(held) + 1), pair
    return [found[edge] for edge in graph.edges]


def _tag(token: Token | None, terminal: str) -> str:
    if token is None:
        return terminal
    if not token.is_word:
        return token.lower if token.lower in (",", ":", ".", "?", "'s") else "PUNCT"
    return token.pos or ("stop" if token.is_stop else "content")


def _dep(token: Token | None, terminal: str) -> str:
    return terminal if token is None else token.dep
