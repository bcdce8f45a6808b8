"""A starter with the weights that labels add to it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from ...features import Weights, names_of, read_weights
from ...personal import Validation
from ..candidates.pool import Pool, further_pools, pool_of
from ..features.table import weight_vector
from ..graph.word_graph import Path, Paths, WordGraph
from ..learners.path_model import PathModel
from ..learners.reranker import Reranker
from ..search.network import Floats, Nodes
from ..similarity import Stems, Target
from .features import STARTER_SCORE, TEMPLATES, sentence_features

Starter = Reranker | PathModel

# A starter's scores are overlaps, of which a tenth is a clear preference.
_STARTER_SCALE = 5.0
_PRICE_OF_OTHERS = 0.02


class Choices:
    """A cluster's candidates under one starter, with all that no personal weight changes."""

    def __init__(self, graph: WordGraph, pools: Sequence[Pool], scores: Floats) -> None:
        self.paths = [nodes for pool in pools for nodes in pool.paths]
        self.stems: list[Stems] = [stems for pool in pools for stems in pool.stems]
        self.starter_scores = _STARTER_SCALE * (scores - scores.max())
        known = graph.remembered(_known_features)
        for nodes in self.paths:
            if nodes not in known:
                known[nodes] = sentence_features(graph, Path(graph, nodes, 0.0))
        rows = [
            known[nodes] | {STARTER_SCORE: 2 * score}
            for nodes, score in zip(self.paths, self.starter_scores, strict=True)
        ]
        self.features = list(dict.fromkeys(feature for row in rows for feature in row))
        column = {feature: at for at, feature in enumerate(self.features)}
        self.values = np.zeros((len(rows), len(column)))
        for values, row in zip(self.values, rows, strict=True):
            values[[column[feature] for feature in row]] = list(row.values())
        self._qualities: dict[Target, Floats] = {}

    def scores(self, weights: Weights) -> Floats:
        return self.starter_scores + self.values @ weight_vector(weights, self.features)

    def quality(self, target: Target) -> Floats:
        """How like a label each candidate is."""
        if target not in self._qualities:
            self._qualities[target] = np.array([target.similarity(one) for one in self.stems])
        return self._qualities[target]

    @cached_property
    def ranges(self) -> Floats:
        """How far each feature's values lie apart."""
        return np.ptp(self.values, axis=0)

    @cached_property
    def entries(self) -> tuple[Any, Any, Floats]:
        """The rows, columns and values that differ between the candidates."""
        varying = self.values * (self.ranges > 0)
        rows, columns = np.nonzero(varying)
        return rows, columns, varying[rows, columns]


def _known_features(graph: WordGraph) -> dict[Any, Any]:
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
