"""Choosing among whole sentences with a linear model, fitted by ridge regression."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..search.network import Floats


@dataclass(frozen=True)
class FeatureRows:
    """Named features, with a row for each sentence or word of one cluster."""

    names: tuple[str, ...]
    values: Floats

    @classmethod
    def of(cls, columns: Mapping[str, ArrayLike]) -> FeatureRows:
        return cls(tuple(columns), np.array(list(columns.values()), dtype=float).T)

    def select(self, rows: Sequence[int]) -> FeatureRows:
        return FeatureRows(self.names, self.values[list(rows)])

    def scores(self, weights: Mapping[str, float]) -> Floats:
        return self.values @ np.array([weights.get(name, 0.0) for name in self.names])


def checked_weights(stored: Any) -> dict[str, float]:
    """Weights read from a file, which must be numbers small enough to add up safely."""
    weights = {str(name): float(weight) for name, weight in stored.items()}
    if not all(abs(weight) < 1e12 for weight in weights.values()):
        raise ValueError("a weight is not a finite number")
    return weights


def fit_ranking(
    pools: Sequence[tuple[FeatureRows, Floats]],
    prior: Mapping[str, float],
    strength: float,
) -> dict[str, float]:
    """Weights that predict how much better than its rivals each candidate is.

    A pool is one cluster's candidates and their quality, and every pool counts the same. The
    weights are drawn toward `prior` as if by `strength` further pools that agreed with it.
    """
    pools = [pool for pool in pools if len(pool[1]) > 1]
    if not pools:
        return dict(prior)
    names = pools[0][0].names
    start = np.array([prior.get(name, 0.0) for name in names])
    covariance, moment = np.zeros((len(names), len(names))), np.zeros(len(names))
    for features, quality in pools:
        centred = features.values - features.values.mean(axis=0)
        covariance += centred.T @ centred / len(quality)
        moment += centred.T @ (quality - centred @ start) / len(quality)
    # Each feature is penalised on its own scale; the floor holds those that hardly varied.
    penalty = strength * (np.diag(covariance) / len(pools) + 1e-4)
    weights = start + np.linalg.solve(covariance + np.diag(penalty), moment)
    return dict(zip(names, weights.tolist(), strict=True))
