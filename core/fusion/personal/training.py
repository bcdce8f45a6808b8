"""Fitting the personal layer, for every fold in one pass.

Each learner starts from the simple rule that best explains the labels. They differ only in the
rivals that a label's sentence is pushed away from: the perceptron's best path, the SVM's most
violated one (Tzouridis and Brefeld, sections 3.3 and 3.4), or for the reranker all candidates by
their softmax.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

import numpy as np

from ...personal import Validation, held_out_folds
from ..learners.projection import LabelledGraph
from ..search.network import Floats
from .model import Starter, TaughtFuser, choices_of
from .problem import NEARLY_AS_GOOD, NUMBER, Problem
from .rules import IN_ANY_RULE, likeliest_rules

# Under the strict penalty a learner mends the rule. Under the loose one it takes the rule as a
# hint, which suits a habit that trades several things off.
_STRICT, _LOOSE = 11.0, 4.0
_SHARE_OF_RULE = {_STRICT: 1.0, _LOOSE: 0.25}
_USUAL_LABELS = 20
# Held-out overlap is too noisy to tell a habit from luck on twenty labels, and a Bayes factor is
# not. A handful of labels may show that there is a habit and yet not which, so they need more.
_LEAST_EVIDENCE, _MORE_FROM_FEW = 2.5, 12.0
_LEAST_GAIN = 0.05
_LEAST_LEAD_OF_LOOSE = 0.04
_RIDGE = 0.05
_STEPS = 24
_MARGIN = 4.0
_SMALLEST_WEIGHT = 0.005


class _Method(NamedTuple):
    rivals: Callable[[Problem, Floats], Floats]
    rate: float
    relief: float
    """How fast a weight's penalty falls as the weight grows."""
    strictness: float = 1.0
    """One rival makes for noisier slopes than a softmax does, so the penalty must be higher."""


_METHODS = {
    "perceptron": _Method(Problem.argmax, rate=3.0, relief=8.0, strictness=1.4),
    "ssvm": _Method(
        lambda problem, scores: problem.argmax(scores + _MARGIN * problem.loss),
        rate=4.0,
        relief=1.5,
        strictness=1.4,
    ),
    "reranker": _Method(Problem.softmax, rate=2.0, relief=1.5),
}


def teach_fuser(
    learner: str,
    labelled: Sequence[LabelledGraph],
    starter: Starter,
    groups: Sequence[Hashable] | None = None,
    validation: Validation | None = None,
) -> TaughtFuser:
    """Fit a layer, if the labels show a habit and it helps on held-out ones. Nothing is random.

    Clusters of one group are held out together. An earlier `validation` spares those checks.
    """
    folds = [] if validation else held_out_folds(groups or range(len(labelled)))
    if not folds and not (validation and validation.penalty):
        return TaughtFuser(starter, {}, validation or Validation())
    # The noise in a slope grows with the root of the number of labels, and that in a mean falls.
    scale = (len(labelled) / _USUAL_LABELS) ** 0.5
    choices = [choices_of(one.graph, starter) for one in labelled]
    problem = Problem(choices, [one.gold.target for one in labelled], scale * _LOOSE, IN_ANY_RULE)
    # A model for each fold, and last the one that learns from all the labels.
    seen = np.ones((len(labelled), len(folds) + 1), NUMBER)
    for number, fold in enumerate(folds):
        seen[fold, number] = 0
    rules, evidence = likeliest_rules(problem, seen)

    def held_out(weights: Floats) -> float:
        return float(problem.outcome(weights)[seen == 0].mean(dtype=float))

    if not validation and evidence < _LEAST_EVIDENCE + _MORE_FROM_FEW / len(labelled):
        return TaughtFuser(starter, {}, Validation(None, held_out(0 * rules), held_out(rules)))
    models = {
        penalty: _descend(problem, _METHODS[learner], seen, share * rules, scale * penalty)
        for penalty, share in _SHARE_OF_RULE.items()
    }
    if not validation:
        scores = {penalty: held_out(one) for penalty, one in models.items()}
        validation = _chosen(held_out(0 * rules), scores, _LEAST_GAIN / scale)
    if validation.penalty is None:
        return TaughtFuser(starter, {}, validation)
    weights = models.get(validation.penalty, models[_STRICT])[:, -1].astype(float).round(4)
    fitted = zip(problem.features, weights.tolist(), strict=True)
    return TaughtFuser(starter, {f: w for f, w in fitted if abs(w) >= _SMALLEST_WEIGHT}, validation)


def _chosen(starter: float, taught: dict[float, float], least_gain: float) -> Validation:
    penalty = _LOOSE if taught[_LOOSE] > taught[_STRICT] + _LEAST_LEAD_OF_LOOSE else _STRICT
    helps = taught[penalty] > starter + least_gain
    return Validation(penalty if helps else None, starter, taught[penalty])


def _descend(
    problem: Problem, method: _Method, seen: Floats, start: Floats, penalty: float
) -> Floats:
    """Subgradient descent with AdaGrad's steps, averaged over its second half (Collins 2002).

    A habit is a few features among hundreds, so the penalty is on the logarithms of the changes'
    sizes (Candès, Wakin and Boyd 2008). It keeps chance features out, and hardly shrinks true ones.
    """
    wanted, counts = problem.softmax(problem.quality / NEARLY_AS_GOOD), problem.spread(seen)
    scores, price = problem.starter + problem.values @ start, method.strictness * penalty
    # A feature whose first slope is far below its price seldom moves (Tibshirani et al. 2012).
    slope = problem.values.T @ ((method.rivals(problem, scores) - wanted) * counts)
    moving = np.flatnonzero((np.abs(slope) >= price / 2).any(axis=1))
    values, changes = problem.values[:, moving], np.zeros_like(start[moving])
    total, squares = np.zeros_like(changes), np.ones_like(changes)
    for step in range(_STEPS):
        rivals = method.rivals(problem, scores + values @ changes)
        slope = values.T @ ((rivals - wanted) * counts) + _RIDGE * changes
        squares += slope**2
        rates = method.rate / np.sqrt(squares)
        shrinkage = rates * price / (1 + method.relief * np.abs(changes))
        changes -= rates * slope
        changes = np.sign(changes) * np.maximum(np.abs(changes) - shrinkage, 0)
        if step >= _STEPS // 2:
            total += changes
    weights = start.copy()
    weights[moving] += total / (_STEPS - _STEPS // 2)
    return weights
