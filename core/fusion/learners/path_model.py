"""A trained model of edge costs, as the perceptron and the SVM produce it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal, get_args

import numpy as np

from ...errors import WordpathError
from ...features import Weights, names_of, read_weights
from ..candidates.lengths import best_of_each_length, plausible_lengths
from ..candidates.pool import Pool
from ..candidates.splices import sound_paths
from ..features import FEATURE_SETS
from ..features.table import EDGE_TEMPLATES, weight_vector
from ..graph.merging import Merging
from ..graph.word_graph import Path, Paths, WordGraph
from ..search.decoders import DECODERS, find_decoder
from ..search.network import Floats, Nodes, Rule
from ..support import support_of
from .reranker import Reranker

LossName = Literal["overlap", "hamming"]

# The guards refuse a few of the paths that the search finds.
_SPARE_PATHS = 2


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

    @property
    def guarded(self) -> bool:
        """The paper's decoding, and its graph without stop words, stay as published."""
        return self.length_rule and self.merging != "content-word"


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
    weights: Weights
    """An edge costs the sum of its features times these."""
    length_rule: Reranker
    """Chooses among the cheapest sentences of each length, by the overlap that it expects."""

    def to_json(self) -> dict[str, Any]:
        return {
            "settings": asdict(self.settings),
            "weights": dict(sorted(names_of(self.weights).items())),
            "length_rule": self.length_rule.to_json(),
        }

    @classmethod
    def from_json(cls, data: Any) -> PathModel:
        settings, weights = PathSettings(**data["settings"]), read_weights(data["weights"])
        return cls(settings, EDGE_TEMPLATES.read(weights), Reranker.from_json(data["length_rule"]))

    def costs(self, graph: WordGraph) -> Floats:
        table = graph.remembered(FEATURE_SETS[self.settings.features])
        return table.costs(weight_vector(self.weights, table.features))

    def fuse(
        self, graph: WordGraph, k: int = 1, max_words: int | None = None, decoder: str = "search"
    ) -> Paths:
        """The `k` best distinct sentences. There are none if the guards allow none that fits."""
        graph = graph.merged_by(self.settings.merging)
        if not self.settings.guarded:
            rule = plain_rule(graph, max_words)
            return graph.search(self.costs(graph), k, rule, find_decoder(decoder))
        best = self.cheapest_of_each_length(graph, 1, max_words, decoder)
        ranked = self._ranked(graph, best)
        if len(ranked) < k:
            more = self._ranked(graph, self.cheapest_of_each_length(graph, k, max_words, decoder))
            known = {graph.spelling(path.nodes) for path in ranked}
            ranked += [path for path in more if graph.spelling(path.nodes) not in known]
        return Paths(ranked[:k], exact=best.exact)

    def each_length(self, graph: WordGraph) -> dict[int, Path]:
        """The cheapest sentence with each number of words."""
        graph = graph.merged_by(self.settings.merging)
        if self.settings.guarded:
            return {path.words: path for path in self.cheapest_of_each_length(graph)}
        return {path.words: path for path in best_of_each_length(graph, self.costs(graph))}

    def cheapest_of_each_length(
        self, graph: WordGraph, k: int = 1, max_words: int | None = None, decoder: str = "search"
    ) -> Paths:
        """For each length, the `k` cheapest of the sentences that the guards let pass."""
        costs = self.costs(graph).tobytes()
        found = graph.recalled(_cheapest_of_each_length, costs, k, max_words, decoder)
        return Paths(found, exact=found.exact)

    def path_costs(self, graph: WordGraph, paths: Sequence[Nodes]) -> Floats:
        """What the edges of any paths cost, in a graph that is merged as the model's are."""
        costs = self.costs(graph)
        return np.array([graph.network.cost_of(nodes, costs) for nodes in paths])

    def _ranked(self, graph: WordGraph, paths: Paths) -> Paths:
        if not paths:
            return paths
        scores = self.length_rule.scores(length_pool(graph, paths))
        return Paths(paths[index] for index in np.argsort(-scores, kind="stable"))


def _cheapest_of_each_length(
    graph: WordGraph, packed_costs: bytes, k: int, max_words: int | None, decoder: str
) -> Paths:
    spliced, costs = sound_paths(graph), np.frombuffer(packed_costs)
    usual = plausible_lengths(graph, max_words)
    find = None if decoder == "search" else find_decoder(decoder)
    found = spliced.of_each_length(spliced.costs(costs), usual, k + _SPARE_PATHS, find)
    found += [Path(graph, one, graph.network.cost_of(one, costs)) for one in spliced.inputs]
    inputs = set(spliced.inputs)
    by_length: dict[int, dict[tuple[str, ...], Path]] = {}
    for path in sorted(found, key=lambda path: path.cost):
        words = path.words
        wanted = words <= (max_words or words) and len(by_length.get(words, ())) < k
        if wanted and (path.nodes in inputs or path.allowed):
            by_length.setdefault(words, {}).setdefault(graph.spelling(path.nodes), path)
    lengths = [words for words in by_length if words in usual] or list(by_length)
    best = (path for words in sorted(lengths) for path in by_length[words].values())
    return Paths(best, exact=found.exact)


def length_pool(graph: WordGraph, paths: Sequence[Path]) -> Pool:
    """The length rule reads tags and parses, which only Filippova's graph keeps apart."""
    tagged = graph.merged_by("filippova")
    nodes = (path.nodes if tagged is graph else tagged.nodes_at(path.positions) for path in paths)
    return tagged.recalled(Pool, tuple(nodes))


def plain_rule(graph: WordGraph, max_words: int | None = None) -> Rule:
    """The paper has no rule. But with negative costs the cheapest path can run through the whole
    graph, so none may be longer than the longest input.
    """
    longest = max(support_of(graph).lengths)
    return Rule(min(1, graph.network.word_count), min(longest, max_words or longest))
