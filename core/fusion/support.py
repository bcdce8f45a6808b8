"""How strongly a cluster's sentences back each word and word pair."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from math import log, log10
from statistics import fmean

import numpy as np

from .baselines import RERANKED
from .candidates.length_rule import joined, sentences_under_rule
from .graph.word_graph import Paths, WordGraph
from .search.network import Floats, Nodes
from .similarity import Stems, path_stems


class Support:
    """Counts over a graph's sentences, which edge features and sentence features share."""

    def __init__(self, graph: WordGraph) -> None:
        self.graph = graph
        self.inputs: list[Stems] = [path_stems(graph, route) for route in graph.routes]
        self.lengths = [len(stems) for stems in self.inputs if stems] or [1]
        self.mean_length = fmean(self.lengths)
        self.word_counts = Counter(stem for stems in self.inputs for stem in dict.fromkeys(stems))
        self.pair_counts = Counter(
            pair for stems in self.inputs for pair in dict.fromkeys(pairwise(stems))
        )

    def share(self, count: int) -> float:
        """The chance that a further sentence has what `count` sentences have.

        One of them is not counted, since whatever is on a path comes from some sentence.
        """
        return max(count - 1, 0) / max(len(self.inputs) - 1, 1)

    def shares(self, counts: Sequence[int]) -> Floats:
        return np.maximum(np.array(counts) - 1, 0) / max(len(self.inputs) - 1, 1)

    @cached_property
    def many(self) -> float:
        """From 0 for three sentences to 1 for thirty or more."""
        return min(log10(max(len(self.inputs) / 3, 1)), 1.0)

    @cached_property
    def log_length(self) -> float:
        """How long the sentences are: 0 at 15 words."""
        return log(self.mean_length / 15)

    @cached_property
    def log_agreement(self) -> float:
        """How much of one sentence another has: 0 at about a third, as among headlines."""
        counts = self.word_counts.values()
        shared = sum(count * self.share(count) for count in counts) / max(sum(counts), 1)
        return log(3 * shared + 0.1)

    @cached_property
    def word_shares(self) -> Floats:
        """The share of each node's stem."""
        return self.shares([self.word_counts[stem] for stem in self.graph.stems])

    @cached_property
    def pair_shares(self) -> Floats:
        """The share of each edge's pair of stems."""
        stems = self.graph.stems
        return self.shares([self.pair_counts[stems[a], stems[b]] for a, b in self.graph.edges])

    @cached_property
    def relative_lengths(self) -> Floats:
        """For each sentence, the logarithm of its length over the mean length."""
        return np.log1p([len(stems) for stems in self.inputs]) - np.log1p(self.mean_length)

    @cached_property
    def lead(self) -> Floats:
        """Marks the first sentence's nodes, less and less as that is one sentence among many."""
        marks = np.zeros(len(self.graph.nodes))
        marks[list(self.graph.routes[0])] = min(1.0, (3 / len(self.inputs)) ** 2)
        return marks

    @cached_property
    def is_content(self) -> Floats:
        tokens = (node.token for node in self.graph.nodes)
        return np.array([token is not None and token.is_content for token in tokens], dtype=float)

    @cached_property
    def centrality(self) -> Floats:
        """For each sentence, the mean share of its words, relative to the best sentence's."""
        of_stem = {stem: self.share(count) for stem, count in self.word_counts.items()}
        shares = np.array(
            [
                sum([of_stem[stem] for stem in dict.fromkeys(stems)])
                / (len(stems) + self.mean_length)
                for stems in self.inputs
            ]
        )
        return shares / (shares.max() or 1.0)

    @cached_property
    def central(self) -> list[int]:
        """The numbers of the distinct sentences, the most central first."""
        first: dict[Nodes, int] = {}
        for number in np.argsort(-self.centrality, kind="stable").tolist():
            first.setdefault(self.graph.routes[number], number)
        return list(first.values())

    @cached_property
    def cheapest(self) -> Paths:
        """The 50 sentences that Filippova's method chooses from."""
        costs = self.graph.filippova_costs
        return joined(sentences_under_rule(self.graph, costs, RERANKED, at_least=1), RERANKED)

    @cached_property
    def relative_costs(self) -> Floats:
        """Filippova's costs on a scale that does not depend on the size of the cluster."""
        costs = self.graph.filippova_costs
        best = self.cheapest[0] if self.cheapest else None
        return np.log1p(costs / (best.cost / (len(best.nodes) + 1) if best else costs.mean()))


def support_of(graph: WordGraph) -> Support:
    return graph.remembered(Support)
