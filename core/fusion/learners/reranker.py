"""The reranker: choose, from a pool of whole sentences, the one expected to match an answer best.

A logistic model gives each word its chance of being in the answer, and a log-linear one the length
of that answer. A sentence's expected F1 follows, and a linear model corrects it with a few features
of the whole sentence.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from ...features import Feature, Weights, logistic, names_of, read_weights
from ...progress import LossProgress
from ..candidates.pool import Pool, pool_of
from ..features.clusters import CLUSTER_TEMPLATES
from ..features.sentences import EXPECTED_F1, SENTENCE_TEMPLATES
from ..features.table import FeatureRows, weight_vector
from ..features.words import BIAS, LOG_ODDS, WORD_TEMPLATES
from ..graph.word_graph import Path, Paths, WordGraph
from ..search.network import Floats, Nodes
from ..similarity import Target
from .projection import LabelledGraph
from .ranking import fit_ranking

_NEWTON_STEPS = 5
# How many observations it takes to outweigh the starting point, for each kind of weight.
_WORD_STRENGTH = 10.0
_STEM_STRENGTH = 2.0
_SENTENCE_STRENGTH = 500.0
_LENGTH_STRENGTH = 1.0
_SMALLEST_OFFSET = 0.05
# The logarithm of the most that a cluster can stretch or shrink the expected answer.
_MOST_STRETCH = 2.0


@dataclass(frozen=True)
class Reranker:
    """As made without arguments, it prefers what would agree best with one more input."""

    word_weights: Weights = field(default_factory=lambda: {LOG_ODDS: 0.7, BIAS: -0.2})
    stem_offsets: Mapping[str, float] = field(default_factory=dict)
    """Added to the log odds of particular stems."""
    sentence_weights: Weights = field(default_factory=lambda: {EXPECTED_F1: 1.0})
    answer_words: float = 11.0
    length_weights: Weights = field(default_factory=dict)
    """How a cluster's features add to the logarithm of `answer_words`."""
    offsets_among_many: Mapping[str, float] = field(default_factory=dict)
    """Added to `stem_offsets` as far as a cluster is large: headlines drop what reviews keep."""

    def to_json(self) -> dict[str, Any]:
        by_size = {
            "length_weights": names_of(self.length_weights),
            "offsets_among_many": dict(self.offsets_among_many),
        }
        return {
            "word_weights": names_of(self.word_weights),
            "stem_offsets": dict(self.stem_offsets),
            "sentence_weights": names_of(self.sentence_weights),
            "answer_words": self.answer_words,
        } | {name: weights for name, weights in by_size.items() if weights}

    @classmethod
    def from_json(cls, data: Any) -> Reranker:
        names = "word_weights", "stem_offsets", "sentence_weights"
        words, stems, sentences = (read_weights(data[name]) for name in names)
        if not 0 < data["answer_words"] < 1e6:
            raise ValueError("the length of an answer is not a positive number")
        return cls(
            WORD_TEMPLATES.read(words),
            stems,
            SENTENCE_TEMPLATES.read(sentences),
            float(data["answer_words"]),
            # The files of release 0.1 treat clusters of all sizes alike.
            CLUSTER_TEMPLATES.read(read_weights(data.get("length_weights", {}))),
            read_weights(data.get("offsets_among_many", {})),
        )

    def fuse(self, graph: WordGraph, k: int = 1, max_words: int | None = None) -> Paths:
        """The pool's `k` best sentences that fit. A path's cost is its score, negated."""
        ranked = self._ranked(graph, pool_of(graph))
        return Paths([path for path in ranked if path.words <= (max_words or path.words)][:k])

    def each_length(self, graph: WordGraph) -> dict[int, Path]:
        """The best sentence with each number of words."""
        return {path.words: path for path in reversed(self._ranked(graph, pool_of(graph)))}

    def path_costs(self, graph: WordGraph, paths: Sequence[Nodes]) -> Floats:
        """For any paths, whether or not they are in the pool."""
        return -self.scores(graph.recalled(Pool, tuple(paths)))

    def scores(self, pool: Pool) -> Floats:
        return self._features(pool).scores(self.sentence_weights) - pool.prices

    def word_chances(self, pool: Pool) -> Floats:
        offsets = [self.offset(stem, pool.many) for stem in pool.word_stems]
        return logistic(pool.word_features.scores(self.word_weights) + offsets)

    def offset(self, stem: str, many: float) -> float:
        return self.stem_offsets.get(stem, 0.0) + many * self.offsets_among_many.get(stem, 0.0)

    def without_stems(self) -> Reranker:
        return replace(self, stem_offsets={}, offsets_among_many={})

    def answer_length(self, pool: Pool) -> float:
        features = pool.cluster_features
        stretch = weight_vector(self.length_weights, features) @ list(features.values())
        return self.answer_words * float(np.exp(np.clip(stretch, -_MOST_STRETCH, _MOST_STRETCH)))

    def _ranked(self, graph: WordGraph, pool: Pool) -> list[Path]:
        costs = -self.scores(pool)
        order = np.argsort(costs, kind="stable")
        return [Path(graph, pool.paths[index], float(costs[index])) for index in order]

    def _features(self, pool: Pool) -> FeatureRows:
        shared = pool.has_word @ self.word_chances(pool)
        expected = 2 * shared / (pool.lengths + self.answer_length(pool))
        rows = pool.features
        return FeatureRows((EXPECTED_F1, *rows.features), np.column_stack([expected, rows.values]))


def train_reranker(
    labelled: Sequence[LabelledGraph],
    *,
    progress: LossProgress | None = None,
) -> Reranker:
    """Each weight moves from its default as far as the labels justify. Nothing is random."""
    pools = [pool_of(item.graph) for item in labelled]
    return fit_reranker(pools, [item.gold.target for item in labelled], Reranker(), progress)


def fit_reranker(
    pools: Sequence[Pool],
    targets: Sequence[Target],
    start: Reranker,
    progress: LossProgress | None = None,
) -> Reranker:
    """Fit the words' chances, the length, then the sentence weights, to each pool's target."""
    in_answer, quality = zip(*map(_outcomes, pools, targets), strict=True)
    lengths = [fmean(map(len, target.sentences)) for target in targets]
    weights, offsets, among_many = _fit_words(pools, np.concatenate(in_answer), start, progress)
    model = replace(_fit_length(pools, lengths, start), word_weights=weights)
    # Without the new offsets, which fit these very answers and would be trusted too much.
    rows = [(model._features(pool), scores) for pool, scores in zip(pools, quality, strict=True)]
    sentence_weights = fit_ranking(rows, start.sentence_weights, _SENTENCE_STRENGTH)
    return replace(
        model,
        stem_offsets=offsets,
        offsets_among_many=among_many,
        sentence_weights=sentence_weights,
    )


_known_outcomes: WeakKeyDictionary[Pool, dict[Target, tuple[Floats, Floats]]] = WeakKeyDictionary()


def _outcomes(pool: Pool, target: Target) -> tuple[Floats, Floats]:
    """Whether each of the pool's words is in the answer, and how like it each sentence is."""
    known = _known_outcomes.setdefault(pool, {})
    if target not in known:
        known[target] = (
            np.array([target.word_share(stem) for stem in pool.word_stems]),
            np.array([target.similarity(stems) for stems in pool.stems]),
        )
    return known[target]


def _fit_length(pools: Sequence[Pool], lengths: Sequence[float], start: Reranker) -> Reranker:
    """Ridge regression on the logarithm of how far `start` is out."""
    features = list(pools[0].cluster_features)
    values = np.array([[1.0, *pool.cluster_features.values()] for pool in pools])
    errors = np.log(lengths) - np.log([start.answer_length(pool) for pool in pools])
    penalty = _LENGTH_STRENGTH * np.eye(values.shape[1])
    change = np.linalg.solve(values.T @ values + penalty, values.T @ errors)
    weights = weight_vector(start.length_weights, features) + change[1:]
    return replace(
        start,
        answer_words=start.answer_words * float(np.exp(change[0])),
        length_weights=dict(zip(features, weights.tolist(), strict=True)),
    )


def _fit_words(
    pools: Sequence[Pool], in_answer: Floats, start: Reranker, progress: LossProgress | None
) -> tuple[dict[Feature, float], dict[str, float], dict[str, float]]:
    """Logistic regression by Newton's method, then one more step for each stem's two offsets."""
    features = pools[0].word_features.features
    values = np.vstack([pool.word_features.values for pool in pools])
    stems = [stem for pool in pools for stem in pool.word_stems]
    many = np.array([pool.many for pool in pools for _ in pool.word_stems])
    known = np.array([*map(start.offset, stems, many.tolist())])
    weights = prior = weight_vector(start.word_weights, features)
    chances = logistic(values @ weights + known)
    for step in range(1, _NEWTON_STEPS + 1):
        slope = values.T @ (in_answer - chances) - _WORD_STRENGTH * (weights - prior)
        curvature = (values.T * (chances * (1 - chances))) @ values
        change = np.linalg.solve(curvature + _WORD_STRENGTH * np.eye(len(features)), slope)
        # A full step can overshoot where the start is far from the labels.
        weights = weights + change / max(1.0, np.abs(values @ change).max(initial=0.0) / 3)
        chances = logistic(values @ weights + known)
        if progress:
            progress(step / _NEWTON_STEPS, float(np.mean((in_answer - chances) ** 2)))
    distinct, which = np.unique(stems, return_inverse=True)
    errors, variances = in_answer - chances, chances * (1 - chances)
    in_small, in_large = (
        np.bincount(which, part * errors) / (np.bincount(which, part * variances) + _STEM_STRENGTH)
        for part in (1 - many, many)
    )
    return (
        dict(zip(features, weights.tolist(), strict=True)),
        _moved(start.stem_offsets, distinct.tolist(), in_small),
        _moved(start.offsets_among_many, distinct.tolist(), in_large - in_small),
    )


def _moved(start: Mapping[str, float], stems: Sequence[str], steps: Floats) -> dict[str, float]:
    offsets = dict(start)
    for stem, change in zip(stems, steps.tolist(), strict=True):
        offsets[stem] = offsets.get(stem, 0.0) + change
    return {stem: round(one, 3) for stem, one in offsets.items() if abs(one) >= _SMALLEST_OFFSET}
