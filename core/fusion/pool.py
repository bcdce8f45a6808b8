"""The sentences that the reranker chooses among, and all that it needs to know of them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

import numpy as np

from .faults import price_of_faults
from .features.words import word_features
from .graph import WordGraph
from .lengths import plausible_lengths
from .network import Nodes
from .ranking import FeatureRows
from .search import cheapest_of_each_length
from .similarity import path_stems
from .splices import SplicedPaths, fluent_paths, sound_paths
from .support import support_of

_SHORTEST = 3
_A_LENGTH = 4
_CHEAPEST = 20
_WORK_LIMIT = 600
_BREAKS = (":", ";", "-", "--", "–", "—", "|")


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
        self.features = self._sentence_features(graph)

    def _sentence_features(self, graph: WordGraph) -> FeatureRows:
        support, words = support_of(graph), self.lengths
        pairs = [
            sum(support.share(support.pair_counts[pair]) for pair in dict.fromkeys(pairwise(stems)))
            for stems in self.stems
        ]
        sources = [{number for number, _ in graph.positions_of(nodes)} for nodes in self.paths]
        return FeatureRows.of(
            {
                "shared word pairs": 2 * np.array(pairs) / (words + support.mean_length),
                "log words": np.log1p(words),
                "log words, squared": np.log1p(words) ** 2,
                "is spliced": [len(used) > 1 for used in sources],
                "is a whole input": [nodes in graph.routes for nodes in self.paths],
                "has a colon or dash": [
                    any(graph.nodes[node].word in _BREAKS for node in nodes) for nodes in self.paths
                ],
            }
        )


def pool_of(graph: WordGraph) -> Pool:
    return graph.remembered(_default_pool)


def _default_pool(graph: WordGraph) -> Pool:
    """Well-formed paths of every length, and Filippova's in case the parser has misjudged them."""
    found = list(sound_paths(graph).inputs)
    for spliced in dict.fromkeys((sound_paths(graph), fluent_paths(graph))):
        found += _best_of_each_length(graph, spliced)
    found += [path.nodes for path in support_of(graph).cheapest[:_CHEAPEST]]
    distinct: dict[tuple[str, ...], Nodes] = {}
    for nodes in found:
        if len(set(nodes)) == len(nodes):
            distinct.setdefault(graph.spelling(nodes), nodes)
    return Pool(graph, [nodes for words, nodes in distinct.items() if words] or found[:1])


def _best_of_each_length(graph: WordGraph, spliced: SplicedPaths) -> Iterator[Nodes]:
    """By Filippova's costs, and by the words that the sentences share."""
    support = support_of(graph)
    search = partial(
        cheapest_of_each_length,
        spliced.network,
        lengths=range(_SHORTEST, plausible_lengths(graph).stop),
        k=_A_LENGTH,
        spelling=lambda states: graph.spelling(spliced.in_graph(states)),
        work_limit=_WORK_LIMIT,
    )
    by_words = spliced.costs(0.05 * support.relative_costs, -np.sqrt(support.word_shares))
    for costs in (spliced.costs(support.relative_costs), by_words):
        for of_length in search(costs).values():
            yield from (spliced.in_graph(states) for _, states in of_length.paths)
