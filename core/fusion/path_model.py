"""A trained model of edge costs, as the perceptron and the SVM produce it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from .features import FEATURE_SETS
from .graph import Paths, WordGraph
from .lengths import best_of_each_length, length_features
from .merging import Merging
from .network import Floats, Rule
from .search import cheapest_paths
from .support import support_of


@dataclass(frozen=True)
class PathSettings:
    """How edge costs are learned. The defaults are the ones measured best."""

    features: str = "rich"
    merging: Merging = "filippova"
    loss: Literal["overlap", "hamming"] = "overlap"
    length_rule: bool = True
    """Train against paths of about the label's length, and learn to choose the length."""
    from_baseline: bool = True
    """Start from Filippova's costs and stay near them, instead of zero."""
    average: bool = True
    epochs: int = 5
    """The most passes over the examples."""
    c: float = 0.02
    """The SVM's price of slack."""
    rate: float = 0.002
    """The perceptron's step."""


PAPER_SETTINGS = PathSettings(
    features="3",
    merging="word",
    loss="hamming",
    length_rule=False,
    from_baseline=False,
    average=False,
    epochs=20,
    c=0.5,
    rate=1.0,
)


@dataclass(frozen=True)
class PathModel:
    settings: PathSettings
    weights: Mapping[str, float]
    """An edge costs the sum of its features times these."""
    length_weights: Mapping[str, float]

    def costs(self, graph: WordGraph) -> Floats:
        features = graph.remembered(FEATURE_SETS[self.settings.features])
        return features.costs(np.array([self.weights.get(name, 0.0) for name in features.names]))

    def fuse(self, graph: WordGraph, k: int = 1, max_words: int | None = None) -> Paths:
        """The `k` best distinct sentences."""
        costs = self.costs(graph)
        if not self.settings.length_rule:
            rule = plain_rule(graph, max_words)
            return graph.paths(
                cheapest_paths(graph.network, costs, k, rule, spelling=graph.spelling)
            )
        best = best_of_each_length(graph, costs, 1, max_words)
        ranked = self._ranked(graph, best)
        if len(ranked) < k:
            more = self._ranked(graph, best_of_each_length(graph, costs, k, max_words))
            known = {graph.spelling(path.nodes) for path in ranked}
            ranked += [path for path in more if graph.spelling(path.nodes) not in known]
        return Paths(ranked[:k], exact=best.exact, relaxed=best.relaxed)

    def _ranked(self, graph: WordGraph, paths: Paths) -> Paths:
        if not paths:
            return paths
        scores = length_features(graph, paths).scores(self.length_weights)
        return Paths(paths[index] for index in np.argsort(-scores, kind="stable"))


def plain_rule(graph: WordGraph, max_words: int | None = None) -> Rule:
    """The paper has no rule. But with negative costs the cheapest path can run through the whole
    graph, so none may be longer than the longest input.
    """
    longest = max(support_of(graph).lengths)
    return Rule(min(1, sum(graph.network.is_word)), min(longest, max_words or longest))
