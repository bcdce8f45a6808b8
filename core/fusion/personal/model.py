"""A starter with the weights that labels add to it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from ...features import Feature, Weights, names_of, read_weights
from ...personal import Validation
from ..candidates.pool import Pool, further_pools, pool_of
from ..features.table import weight_vector
from ..graph.word_graph import Path, Paths, WordGraph
from ..learners.path_model import PathModel
from ..learners.reranker import Reranker
from ..search.network import Floats, Nodes
from ..similarity import Stems, Target
from .features import STARTER_SCORE, TEMPLATES, feature_table

Starter = Reranker | PathModel

# A starter's scores are overlaps, of which a tenth is a clear preference.
_STARTER_SCALE = 5.0
_PRICE_OF_OTHERS = 0.02

_Value = TypeVar("_Value")


class Varying(NamedTuple):
    """The features that tell a cluster's candidates apart."""

    features: list[Feature]
    values: NDArray[np.float32]
    ranges: Floats


class Choices:
    """A cluster's candidates under one starter, with all that no personal weight changes."""

    def __init__(self, graph: WordGraph, pools: Sequence[Pool], scores: Floats) -> None:
        self.paths = [nodes for pool in pools for nodes in pool.paths]
        self.stems: list[Stems] = [stems for pool in pools for stems in pool.stems]
        self.starter_scores = _STARTER_SCALE * (scores - scores.max())
        tables = [graph.recalled(feature_table, tuple(pool.paths)) for pool in pools]
        self.features = list(dict.fromkeys(chain([STARTER_SCORE], *(one for one, _ in tables))))
        column = {feature: at for at, feature in enumerate(self.features)}
        self.values = np.zeros((len(self.paths), len(column)))
        self.values[:, 0] = 2 * self.starter_scores
        start = 0
        for features, values in tables:
            self.values[start : start + len(values), [column[one] for one in features]] = values
            start += len(values)
        self._similarities = graph.remembered(_known_similarities)
        self._remembered: dict[tuple[Any, ...], Any] = {}

    def scores(self, weights: Weights) -> Floats:
        return self.starter_scores + self.values @ weight_vector(weights, self.features)

    def quality(self, target: Target) -> Floats:
        """How like a label each candidate is."""
        known = self._similarities.setdefault(target, {})
        known |= {stems: target.similarity(stems) for stems in self.stems if stems not in known}
        return np.array([known[stems] for stems in self.stems])

    def remembered(self, compute: Callable[[Choices, Target], _Value], target: Target) -> _Value:
        """`compute(self, target)`, worked out once: every fold and refit asks the same."""
        if (compute, target) not in self._remembered:
            self._remembered[compute, target] = compute(self, target)
        return cast(_Value, self._remembered[compute, target])

    @cached_property
    def varying(self) -> Varying:
        ranges = np.ptp(self.values, axis=0)
        columns = np.flatnonzero(ranges)
        values = self.values[:, columns].astype(np.float32)
        return Varying([self.features[at] for at in columns.tolist()], values, ranges[columns])


def _known_similarities(graph: WordGraph) -> dict[Target, dict[Stems, float]]:
    return {}


def _known_choices(graph: WordGraph) -> dict[int, tuple[Starter, Choices]]:
    return {}


def choices_of(graph: WordGraph, starter: Starter) -> Choices:
    """The starter's own candidates, and behind them all else that an annotator could want."""
    known = graph.remembered(_known_choices)
    if id(starter) not in known:
        pools = [pool_of(graph), *graph.remembered(further_pools)]
        if isinstance(starter, Reranker):
            scorer, own = starter, set(pools[0].paths)
        else:
            scorer = starter.length_rule
            own = {path.nodes for path in starter.cheapest_of_each_length(graph)}
            if more := sorted(own.difference(*(pool.paths for pool in pools))):
                pools.append(Pool(graph, more))
        scores = np.concatenate([scorer.scores(pool) for pool in pools])
        is_own = np.array([nodes in own for pool in pools for nodes in pool.paths])
        lead = scores.max() - scores[is_own].max()
        scores = scores - ~is_own * (lead + _PRICE_OF_OTHERS)
        known[id(starter)] = starter, Choices(graph, pools, scores)
    return known[id(starter)][1]


@dataclass(frozen=True)
class TaughtFuser:
    """Without weights it is the starter."""

    starter: Starter
    weights: Weights = field(default_factory=dict)
    validation: Validation = field(default_factory=Validation)

    def to_json(self) -> dict[str, Any]:
        weights = dict(sorted(names_of(self.weights).items()))
        return {"validation": asdict(self.validation), "personal": weights}

    @classmethod
    def on_starter(cls, data: Any, starter: Starter) -> TaughtFuser:
        """The layer that `to_json` gave, over today's starter."""
        weights = TEMPLATES.read(read_weights(data["personal"]))
        return cls(starter, weights, Validation.from_json(data["validation"]))

    def fuse(
        self, graph: WordGraph, k: int = 1, max_words: int | None = None, decoder: str = "search"
    ) -> Paths:
        """The `k` best distinct sentences that fit. A path's cost is its score, negated."""
        if not self.weights:
            how = {"decoder": decoder} if isinstance(self.starter, PathModel) else {}
            return self.starter.fuse(graph, k, max_words, **how)
        distinct: dict[tuple[str, ...], Path] = {}
        for path in self._best_first(graph):
            if len(distinct) == k:
                break
            if path.words <= (max_words or path.words):
                distinct.setdefault(graph.spelling(path.nodes), path)
        return Paths(distinct.values())

    def ranked(self, graph: WordGraph) -> list[Path]:
        """Every candidate, the best first."""
        return list(self._best_first(graph))

    def _best_first(self, graph: WordGraph) -> Iterator[Path]:
        choices = choices_of(graph, self.starter)
        costs = -choices.scores(self.weights)
        order = np.argsort(costs, kind="stable")
        return (Path(graph, choices.paths[at], float(costs[at])) for at in order)

    def each_length(self, graph: WordGraph) -> dict[int, Path]:
        """The best sentence with each number of words."""
        if not self.weights:
            return self.starter.each_length(graph)
        return {path.words: path for path in reversed(self.ranked(graph))}

    def path_costs(self, graph: WordGraph, paths: Sequence[Nodes]) -> Floats:
        """For any paths, whether or not they are candidates."""
        if not self.weights:
            return self.starter.path_costs(graph, paths)
        scorer = self.starter if isinstance(self.starter, Reranker) else self.starter.length_rule
        pool = graph.recalled(Pool, tuple(paths))
        choices = graph.recalled(_choices_among, pool, scorer.scores(pool).tobytes())
        return -choices.scores(self.weights)


def _choices_among(graph: WordGraph, pool: Pool, packed_scores: bytes) -> Choices:
    return Choices(graph, [pool], np.frombuffer(packed_scores))
