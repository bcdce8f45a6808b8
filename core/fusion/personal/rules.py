"""The simple rule that best explains some labels, and the evidence that there is any.

People often choose lexicographically (Gigerenzer and Goldstein 1996). So a rule looks among some of
the candidates, keeps those with the most or the least of one feature, and breaks their tie. There
are few enough rules to weigh them all by Bayes' theorem, against "the starter, and slips".
"""

from __future__ import annotations

from statistics import median
from typing import NamedTuple

import numpy as np

from ...features import Weights
from ..features.table import weight_vector
from ..search.network import Floats
from ..similarity import Target
from .features import EARLY, HIGH, LISTED, LONG, NARROW, OFFERED, SHARED, STARTER_SCORE
from .model import Choices
from .problem import NEARLY_AS_GOOD, NUMBER, Problem

# What a habit's feature adds to a score, which no tie-break makes up for.
_LEAD = 40.0
_SCOPES: tuple[Weights, ...] = (
    {},
    {OFFERED: 2.5 * _LEAD},
    {OFFERED: 2.5 * _LEAD, LISTED: 2.5 * _LEAD},
)
# With their prior odds. A weight of -0.5 cancels the starter's score.
_TIE_BREAKS: tuple[tuple[Weights, float], ...] = (
    ({STARTER_SCORE: 0.5}, 2),
    ({STARTER_SCORE: 3.0}, 2),
    ({STARTER_SCORE: -0.4}, 1),
    ({SHARED: 1.0}, 2),
    ({STARTER_SCORE: -0.5, SHARED: 3.0}, 2),
    ({STARTER_SCORE: -0.4, LONG: -4.0}, 1),
    ({STARTER_SCORE: -0.4, LONG: 4.0}, 1),
    ({STARTER_SCORE: -0.5, EARLY: 2.0}, 1),
    ({STARTER_SCORE: -0.5, HIGH: 3.0, EARLY: 1.0}, 1),
)
_NEVER_HABITS = (STARTER_SCORE, SHARED, OFFERED, LISTED)
IN_ANY_RULE = (*_NEVER_HABITS, LONG, EARLY, HIGH)
"""The first columns of a problem whose rules are weighed."""
_SCOPE_WEIGHTS = np.array([weight_vector(one, IN_ANY_RULE) for one in _SCOPES]).T
_TIE_WEIGHTS = np.array([weight_vector(one, IN_ANY_RULE) for one, _ in _TIE_BREAKS]).T
_TIE_ODDS = np.tile([odds for _, odds in _TIE_BREAKS], len(_SCOPES))
_ONLY_A_TIE_BREAK = 0.1
_SLIPS = 0.12
# One who agrees with the starter may do so more or less sharply, and more or less often.
_SHARPNESS = np.array([1, 3, 10, 100])
_SLIPS_FROM_STARTER = np.array([0.05, 0.3, 0.6, 0.9])
# More labels would take time and memory, and find the same rule.
_ENOUGH_LABELS = 150


class Rules(NamedTuple):
    weights: Floats
    """A column for each set of labels: its likeliest rule, as a linear model."""
    evidence: float
    """The logarithm of the last set's Bayes factor, for any rule against the starter."""


class _Likelihoods(NamedTuple):
    """The logarithms of one label's chances. The last axis is by scope, then by tie-break."""

    tie_break: Floats
    habit: Floats
    """What each varying feature adds to that, by whether the most or the least of it is wanted."""
    starter: Floats


def likeliest_rules(problem: Problem, seen: Floats) -> Rules:
    """`seen` has a row for each cluster, and a column that marks each set of labels."""
    sets, size = seen.shape[1], len(problem.features)
    used = range(0, len(seen), -(-len(seen) // _ENOUGH_LABELS))
    found = [problem.choices[at].remembered(_likelihoods, problem.targets[at]) for at in used]
    counted = seen[used].T
    # Labels of one fold count in the same sets, so they are summed first.
    folds, fold_of = np.unique(counted, axis=1, return_inverse=True)
    habits = np.zeros((folds.shape[1], size + 1, 2, len(_TIE_ODDS)), NUMBER)
    for fold, at, one in zip(fold_of.ravel(), used, found, strict=True):
        own, shared = problem.columns[at]
        habits[fold, shared] += one.habit[own]
    # A row for each feature and direction, and a last one for no habit.
    posterior = (folds @ habits.reshape(len(habits), -1)).reshape(sets, -1, len(_TIE_ODDS))[:, :-1]
    posterior += (counted @ np.array([one.tie_break for one in found], NUMBER))[:, None]
    posterior += _prior(problem)
    starter = counted[-1] @ np.array([one.starter for one in found])
    evidence = _log_sum(posterior[-1]) - _log_sum(starter) + np.log(len(starter))

    habit, rest = np.divmod(posterior.reshape(sets, -1).argmax(axis=1), len(_TIE_ODDS))
    scope, tie_break = np.divmod(rest, len(_TIE_BREAKS))
    weights = np.zeros((size, sets), NUMBER)
    weights[: len(IN_ANY_RULE)] = _SCOPE_WEIGHTS[:, scope] + _TIE_WEIGHTS[:, tie_break]
    for row in set(habit.tolist()) - {2 * size}:
        column, sign = row // 2, -1 if row % 2 else 1
        step = _usual_step(problem, sign * problem.values[:, column])
        weights[column, habit == row] += sign * _LEAD / step
    return Rules(weights, float(evidence))


def _prior(problem: Problem) -> Floats:
    odds = np.repeat([NARROW.get(one.template, 1.0) for one in problem.features], 2)
    odds[: 2 * len(_NEVER_HABITS)] = 1e-9
    habits = np.append((1 - _ONLY_A_TIE_BREAK) * odds / odds.sum(), _ONLY_A_TIE_BREAK)
    return np.add.outer(np.log(habits), np.log(_TIE_ODDS / _TIE_ODDS.sum())).astype(NUMBER)


def _usual_step(problem: Problem, values: Floats) -> float:
    """How far the best value in a cluster lies above the next."""
    behind = problem.most(values) - values
    steps = np.minimum.reduceat(np.where(behind > 0, behind, np.inf), problem.starts)
    return float(median(steps[np.isfinite(steps)].tolist() or [1.0]))


def _likelihoods(choices: Choices, target: Target) -> _Likelihoods:
    quality = choices.remembered(Choices.quality, target)
    right = np.exp((quality - quality.max()) / NEARLY_AS_GOOD)
    general = choices.values[:, [choices.features.index(one) for one in IN_ANY_RULE]]
    scopes = [one == one.max() for one in (general @ _SCOPE_WEIGHTS).T]
    by_chance = (right.mean() + right[scopes[1]].mean()) / 2
    starter = choices.starter_scores[:, None]
    scores = np.hstack([starter + general @ _TIE_WEIGHTS, starter * _SHARPNESS])
    odds = np.exp(np.maximum(scores - scores.max(axis=0), -200))
    hits = odds * right[:, None]
    of_rules, of_starter = [], []
    for scope in scopes:
        values = choices.varying.values[scope]
        everything = np.ones((len(values), 1), bool)
        kept = np.hstack([values == values.max(axis=0), values == values.min(axis=0), everything])
        kept = kept.T.astype(float)
        chances = (kept @ hits[scope]) / (kept @ odds[scope])
        of_rules.append(chances[:, : len(_TIE_BREAKS)])
        of_starter.append(chances[-1, len(_TIE_BREAKS) :])
    rules = np.log((1 - _SLIPS) * np.hstack(of_rules, dtype=NUMBER) + NUMBER(_SLIPS * by_chance))
    habits = (rules[:-1] - rules[-1]).reshape(2, -1, len(_TIE_ODDS)).swapaxes(0, 1)
    agreeing = np.outer(of_starter, 1 - _SLIPS_FROM_STARTER) + _SLIPS_FROM_STARTER * by_chance
    return _Likelihoods(rules[-1].copy(), habits, np.log(agreeing).ravel())


def _log_sum(logarithms: Floats) -> float:
    most = logarithms.max()
    return float(most + np.log(np.exp(np.maximum(logarithms - most, -30)).sum()))
