"""The sentences that the reranker chooses among, and all that it needs to know of them."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..features.clusters import cluster_features
from ..features.sentences import sentence_features
from ..features.words import word_features
from ..graph.word_graph import WordGraph
from ..search.network import Nodes
from ..similarity import path_stems
from ..support import support_of
from .faults import price_of_faults
from .length_rule import candidates
from .lengths import plausible_lengths
from .shortened import shortened_inputs
from .splices import sound_paths

_SHORTEST = 3
_LONGEST = 60
_MOST_INPUTS = 600
_A_LENGTH = 4
_CHEAPEST = 20


class Pool:
    """Candidate sentences of one graph, with everything that does not depend on a model."""

    def __init__(self, graph: WordGraph, paths: Sequence[Nodes]) -> None:
        self.paths = paths
        self.stems = [path_stems(graph, nodes) for nodes in paths]
        self.lengths = np.array([len(stems) for stems in self.stems])
        self.prices = np.array([price_of_faults(graph, nodes) for nodes in paths])
        # A stem that comes again adds length but no overlap, so only one of its nodes counts.
        counted = [
            {graph.stems[node]: node for node in nodes if graph.stems[node]} for nodes in paths
        ]
        used = sorted({node for of_path in counted for node in of_path.values()})
        column = {node: index for index, node in enumerate(used)}
        self.word_stems = [graph.stems[node] for node in used]
        self.word_features = graph.remembered(word_features).select(used)
        self.has_word = np.zeros((len(paths), len(used)))
        """Which of `word_stems` each path has."""
        for row, of_path in enumerate(counted):
            self.has_word[row, [column[node] for node in of_path.values()]] = 1
        self.features = sentence_features(graph, paths, self.stems)
        self.many = support_of(graph).many
        self.cluster_features = graph.remembered(cluster_features)


def pool_of(graph: WordGraph) -> Pool:
    return graph.remembered(_default_pool)


def further_pools(graph: WordGraph) -> list[Pool]:
    """What only labels would make a model choose: every input, and the longest sentences."""
    spliced, support = sound_paths(graph), support_of(graph)
    lengths = range(plausible_lengths(graph).stop, min(max(support.lengths), _LONGEST) + 1)
    found = [*graph.routes[:_MOST_INPUTS]]
    if lengths:
        longer = spliced.of_each_length(spliced.costs(support.relative_costs), lengths, 2)
        found += [path.nodes for path in longer if path.allowed]
    found += [path.nodes for path in graph.remembered(candidates) if path.allowed]
    known = set(pool_of(graph).paths)
    new = [nodes for nodes in dict.fromkeys(found) if nodes not in known and graph.spelling(nodes)]
    return [Pool(graph, new)] if new else []


def cheap_paths(graph: WordGraph) -> list[Nodes]:
    """The inputs, and what the guards let pass of the cheap paths of every length."""
    spliced, support = sound_paths(graph), support_of(graph)
    lengths = range(_SHORTEST, plausible_lengths(graph).stop)
    found = list(spliced.inputs)
    by_words = spliced.costs(0.05 * support.relative_costs, -np.sqrt(support.word_shares))
    for costs in (spliced.costs(support.relative_costs), by_words):
        cheap = spliced.of_each_length(costs, lengths, _A_LENGTH)
        found += [path.nodes for path in cheap if path.allowed]
    found += [path.nodes for path in support.cheapest[:_CHEAPEST] if path.allowed]
    return _distinct(graph, found)


def _default_pool(graph: WordGraph) -> Pool:
    return Pool(graph, _distinct(graph, [*cheap_paths(graph), *shortened_inputs(graph)]))


def _distinct(graph: WordGraph, found: list[Nodes]) -> list[Nodes]:
    distinct: dict[tuple[str, ...], Nodes] = {}
    for nodes in found:
        distinct.setdefault(graph.spelling(nodes), nodes)
    return [nodes for words, nodes in distinct.items() if words] or found[:1]
