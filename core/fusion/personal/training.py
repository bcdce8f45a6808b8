"""Fitting the personal layer, for every fold and penalty in one pass.

The three learners differ only in the rivals that each label's sentence is pushed away from: the
perceptron's best path, the SVM's most violated one (Tzouridis and Brefeld, sections 3.3 and 3.4),
or for the reranker all candidates by their softmax.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ...features import Feature
from ...personal import Validation, held_out_folds, validated
from ..learners.projection import LabelledGraph
from ..search.network import Floats
from .features import BROAD
from .model import Choices, Starter, TaughtFuser, choices_of

_PENALTIES = (3.0, 5.0, 8.5)
_USUAL_LABELS = 20
# One other sentence in twenty clusters moves the mean by several points. So a smaller gain on that
# many labels is as often luck as a habit.
_LEAST_GAIN = 0.12
_RIDGE = 0.05
_STEPS = 32
# Single precision is the faster, and weights are stored to four places.
_NUMBER: Any = np.float32
# Candidates within this much overlap of the best share the label.
_NEARLY_AS_GOOD = 0.025
_MARGIN = 4.0
_SMALLEST_WEIGHT = 0.005


class _Problem:
    """The candidates of all labelled clusters as the rows of one sparse matrix."""

    def __init__(self, choices: Sequence[Choices], qualities: Sequence[Floats]) -> None:
        from scipy.sparse import csr_array

        sizes = [len(one.paths) for one in choices]
        self.starts = np.cumsum([0, *sizes[:-1]])
        self._sizes = np.array(sizes)
        self.columns: dict[Feature, int] = {}
        rows, columns, values, ranged, ranges = [], [], [], [], []
        for start, one in zip(self.starts, choices, strict=True):
            shared = np.array([self.columns.setdefault(f, len(self.columns)) for f in one.features])
            rows.append(one.entries[0] + start)
            columns.append(shared[one.entries[1]])
            values.append(one.entries[2])
            ranged.append(shared)
            ranges.append(one.ranges)
        entries = (
            np.concatenate(values, dtype=_NUMBER),
            (np.concatenate(rows), np.concatenate(columns)),
        )
        self.values = csr_array(entries, shape=(sum(sizes), len(self.columns)))
        self.reach = np.bincount(np.concatenate(ranged), np.concatenate(ranges))
        """No feature's slope is steeper than the sum of its ranges within the clusters."""
        self.starter = np.concatenate([one.starter_scores for one in choices], dtype=_NUMBER)[
            :, None
        ]
        self.quality = np.concatenate(qualities, dtype=_NUMBER)[:, None]
        self.loss = self.most(self.quality) - self.quality

    def spread(self, by_cluster: Floats) -> Floats:
        """Each cluster's row, once for each of its candidates."""
        return by_cluster.repeat(self._sizes, axis=0)

    def most(self, scores: Floats) -> Floats:
        """For each candidate, the highest score in its cluster."""
        return self.spread(np.maximum.reduceat(scores, self.starts))

    def shares(self, amounts: Floats) -> Floats:
        return amounts / self.spread(np.add.reduceat(amounts, self.starts))

    def softmax(self, scores: Floats) -> Floats:
        return self.shares(np.exp(scores - self.most(scores)))

    def argmax(self, scores: Floats) -> Floats:
        return self.shares((scores == self.most(scores)).astype(scores.dtype))

    def outcome(self, scores: Floats) -> Floats:
        """For each cluster and model, how like the label its best candidate is."""
        return np.add.reduceat(self.argmax(scores) * self.quality, self.starts)


class _Method(NamedTuple):
    rivals: Callable[[_Problem, Floats], Floats]
    rate: float
    relief: float
    """How fast a weight's penalty falls as the weight grows."""
    strictness: float = 1.0
    """One rival makes for noisier slopes than a softmax does, so the penalty must be higher."""


_METHODS = {
    "perceptron": _Method(_Problem.argmax, rate=3.0, relief=8.0, strictness=1.4),
    "ssvm": _Method(
        lambda problem, scores: problem.argmax(scores + _MARGIN * problem.loss),
        rate=4.0,
        relief=1.5,
        strictness=1.4,
    ),
    "reranker": _Method(_Problem.softmax, rate=2.0, relief=1.5),
}


def teach_fuser(
    learner: str,
    labelled: Sequence[LabelledGraph],
    starter: Starter,
    groups: Sequence[Hashable] | None = None,
    validation: Validation | None = None,
) -> TaughtFuser:
    """Fit the layer under the penalty that does best on held-out labels. Nothing is random.

    Clusters of one group are held out together. An earlier `validation` spares that choice.
    """
    choices = [choices_of(one.graph, starter) for one in labelled]
    qualities = [one.quality(item.gold.target) for one, item in zip(choices, labelled, strict=True)]
    problem = _Problem(choices, qualities)
    folds = [] if validation else held_out_folds(groups or range(len(labelled)))
    penalties = (validation.penalty,) if validation and validation.penalty else _PENALTIES
    # A model for each fold and penalty, and last those that learn from all the labels.
    seen = np.ones((len(labelled), len(folds) + 1, len(penalties)), _NUMBER)
    for number, fold in enumerate(folds):
        seen[fold, number] = 0
    # The noise in a slope grows with the root of the number of labels, and that in a mean falls.
    scale = (len(labelled) / _USUAL_LABELS) ** 0.5
    of_models = scale * np.tile(penalties, len(folds) + 1)
    weights = _descend(problem, _METHODS[learner], seen.reshape(len(labelled), -1), of_models)
    outcomes = problem.outcome(problem.starter + problem.values @ weights).reshape(seen.shape)
    held_out = [(at, number) for number, fold in enumerate(folds) for at in fold]
    untaught = problem.outcome(problem.starter)[:, 0]
    validation = validation or validated(
        [float(untaught[at]) for at, _ in held_out],
        {
            penalty: [float(outcomes[at, number, column]) for at, number in held_out]
            for column, penalty in enumerate(penalties)
        },
        _LEAST_GAIN / scale,
    )
    if validation.penalty is None:
        return TaughtFuser(starter, {}, validation)
    # The mean of the folds' models and the whole one: what only one label suggests counts less.
    chosen = weights[:, penalties.index(validation.penalty) :: len(penalties)].mean(axis=1)
    fitted = zip(problem.columns, chosen.round(4).tolist(), strict=True)
    return TaughtFuser(starter, {f: w for f, w in fitted if abs(w) >= _SMALLEST_WEIGHT}, validation)


def _descend(problem: _Problem, method: _Method, seen: Floats, penalties: Floats) -> Floats:
    """Subgradient descent with AdaGrad's steps, averaged over its second half (Collins 2002).

    A habit is a few features among hundreds, so the penalty is on the logarithms of the weights'
    sizes (Candès, Wakin and Boyd 2008). It keeps chance features out, and hardly shrinks true ones.
    """
    wanted, counts = problem.softmax(problem.quality / _NEARLY_AS_GOOD), problem.spread(seen)
    prices = np.outer([one not in BROAD for one in problem.columns], method.strictness * penalties)
    # Most features are too rare ever to outweigh their price, and so stay at zero.
    moving = np.flatnonzero(problem.reach >= prices.min(axis=1))
    found, values = np.zeros_like(prices), problem.values[:, moving]
    prices = prices[moving].astype(_NUMBER)
    weights, transposed = np.zeros_like(prices), values.T
    total, squares = np.zeros_like(weights), np.ones_like(weights)
    for step in range(_STEPS):
        rivals = method.rivals(problem, problem.starter + values @ weights)
        slope = transposed @ ((rivals - wanted) * counts) + _RIDGE * weights
        squares += slope**2
        rates = method.rate / np.sqrt(squares)
        shrinkage = rates * prices / (1 + method.relief * np.abs(weights))
        weights -= rates * slope
        weights = np.sign(weights) * np.maximum(np.abs(weights) - shrinkage, 0)
        if step >= _STEPS // 2:
            total += weights
    found[moving] = total / (_STEPS - _STEPS // 2)
    return found
