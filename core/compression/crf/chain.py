"""Sums over all masks of one sentence, by the forward-backward algorithm."""

from __future__ import annotations

from collections.abc import Sequence
from math import exp, log1p

from .model import Transitions


def log_partition(keep_scores: Sequence[float], transitions: Transitions) -> float:
    """The logarithm of the sum of exp(score) over all masks."""
    return _add(*_forward(keep_scores, transitions)[-1])


def marginals(keep_scores: Sequence[float], transitions: Transitions) -> list[float]:
    """The probability that each token is kept."""
    (a, b), (c, d) = transitions
    before = _forward(keep_scores, transitions)
    after = _forward(keep_scores[::-1], ((a, c), (b, d)))[::-1]
    total = _add(*before[-1])
    return [
        exp(min(0.0, ahead[1] + behind[1] - score - total))
        for ahead, behind, score in zip(before, after, keep_scores, strict=True)
    ]


def _forward(keep_scores: Sequence[float], transitions: Transitions) -> list[tuple[float, float]]:
    """For each token, the log sums over the prefixes that end by deleting it and by keeping it."""
    (a, b), (c, d) = transitions
    sums = [(0.0, keep_scores[0])]
    for score in keep_scores[1:]:
        deleted, kept = sums[-1]
        sums.append((_add(deleted + a, kept + c), _add(deleted + b, kept + d) + score))
    return sums


def _add(first: float, second: float) -> float:
    return max(first, second) + log1p(exp(-abs(first - second)))
