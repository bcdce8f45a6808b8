"""A trained model of edge costs, as the perceptron and the SVM produce it."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal, get_args

import numpy as np

from ..errors import WordpathError
from .decoders import DECODERS, find_decoder
from .features import FEATURE_SETS
from .graph import Path, Paths, WordGraph
from .lengths import best_of_each_length
from .merging import Merging
from .network import Floats, Nodes, Rule
from .pool import Pool
from .ranking import checked_weights
from .reranker import Reranker
from .support import support_of

LossName = Literal["overlap", "hamming"]


@dataclass(frozen=True)
class PathSettings:
    """How edge costs are learned. The defaults are the ones measured best."""

    features: str = "rich"
    merging: Merging = "filippova"
    loss: LossName = "overlap"
    decoder: str = "search"
    """What finds the gold's rivals during training."""
    length_rule: bool = True
    """Train against paths of about the label's length, and learn to choose the length."""
    from_baseline: bool = True
    """Start from Filippova's costs and stay near them, instead of zero."""
    average: bool = True
    epochs: int = 5
    """The most passes over the examples."""
    c: float = 0.01
    """The SVM's price of slack."""
    rate: float = 0.001
    """The perceptron's step."""

    def __post_init__(self) -> None:
        for name, value, allowed in (
            ("feature set", self.features, tuple(FEATURE_SETS)),
            ("graph", self.merging, get_args(Merging)),
            ("loss", self.loss, get_args(LossName)),
            ("decoder", self.decoder, tuple(DECODERS)),
        ):
            if value not in allowed:
                raise WordpathError(f"There is no {name} {value!r}. Use: {', '.join(allowed)}.")
        if not (self.epochs >= 1 and 0 < self.c < math.inf and 0 < self.rate < math.inf):
            raise WordpathError("The number of epochs, C and the rate must all be above 0.")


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
    length_rule: Reranker
    """Chooses among the cheapest sentences of each length, by the overlap that it expects."""

    def to_json(self) -> dict[str, Any]:
        return {
            "settings": asdict(self.settings),
            "weights": dict(sorted(self.weights.items())),
            "length_rule": self.length_rule.to_json(),
        }

    @classmethod
    def from_json(cls, data: Any) -> PathModel:
        settings, weights = PathSettings(**data["settings"]), checked_weights(data["weights"])
        return cls(settings, weights, Reranker.from_json(data["length_rule"]))

    def costs(self, graph: WordGraph) -> Floats:
        features = graph.remembered(FEATURE_SETS[self.settings.features])
        return features.costs(np.array([self.weights.get(name, 0.0) for name in features.names]))

    def fuse(
        self, graph: WordGraph, k: int = 1, max_words: int | None = None, decoder: str = "search"
    ) -> Paths:
        """The `k` best distinct sentences."""
        graph = graph.merged_by(self.settings.merging)
        costs = self.costs(graph)
        if not self.settings.length_rule:
            return graph.search(costs, k, plain_rule(graph, max_words), find_decoder(decoder))
        best = _each_length(graph, costs, 1, max_words, decoder)
        ranked = self._ranked(graph, best)
        if len(ranked) < k:
            more = self._ranked(graph, _each_length(graph, costs, k, max_words, decoder))
            known = {graph.spelling(path.nodes) for path in ranked}
            ranked += [path for path in more if graph.spelling(path.nodes) not in known]
        return Paths(ranked[:k], exact=best.exact, relaxed=best.relaxed)

    def each_length(self, graph: WordGraph) -> dict[int, Path]:
        """The cheapest sentence with each number of words."""
        graph = graph.merged_by(self.settings.merging)
        return {path.words: path for path in best_of_each_length(graph, self.costs(graph))}

    def path_costs(self, graph: WordGraph, paths: Sequence[Nodes]) -> Floats:
        """What the edges of any paths cost, in a graph that is merged as the model's are."""
        costs = self.costs(graph)
        return np.array([graph.network.cost_of(nodes, costs) for nodes in paths])

    def _ranked(self, graph: WordGraph, paths: Paths) -> Paths:
        if not paths:
            return paths
        scores = self.length_rule.scores(length_pool(graph, paths))
        return Paths(paths[index] for index in np.argsort(-scores, kind="stable"))


def length_pool(graph: WordGraph, paths: Sequence[Path]) -> Pool:
    """The length rule reads tags and parses, which only Filippova's graph keeps apart."""
    tagged = graph.merged_by("filippova")
    return Pool(
        tagged,
        [path.nodes if tagged is graph else tagged.nodes_at(path.positions) for path in paths],
    )


def _each_length(
    graph: WordGraph, costs: Floats, k: int, max_words: int | None, decoder: str
) -> Paths:
    """The search says which lengths are possible, and another decoder solves each afresh."""
    searched = best_of_each_length(graph, costs, k, max_words)
    if decoder == "search":
        return searched
    need_verb = graph.tagged and not searched.relaxed
    paths = Paths(relaxed=searched.relaxed)
    for words in dict.fromkeys(path.words for path in searched):
        found = graph.search(costs, k, Rule(words, words, need_verb), find_decoder(decoder))
        paths += found
        paths.exact &= found.exact
    return paths


def plain_rule(graph: WordGraph, max_words: int | None = None) -> Rule:
    """The paper has no rule. But with negative costs the cheapest path can run through the whole
    graph, so none may be longer than the longest input.
    """
    longest = max(support_of(graph).lengths)
    return Rule(min(1, graph.network.word_count), min(longest, max_words or longest))
