"""Ranking whole sentences with a linear model, fitted by ridge regression."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...features import Feature, Weights
from ..features.table import FeatureRows, weight_vector
from ..search.network import Floats


def fit_ranking(
    pools: Sequence[tuple[FeatureRows, Floats]],
    prior: Weights,
    strength: float,
) -> dict[Feature, float]:
    """Weights that predict how much better than its rivals each candidate is.

    A pool is one cluster's candidates and their quality, and every pool counts the same. The
    weights are drawn toward `prior` as if by `strength` further pools that agreed with it.
    """
    pools = [pool for pool in pools if len(pool[1]) > 1]
    if not pools:
        return dict(prior)
    features = pools[0][0].features
    start = weight_vector(prior, features)
    covariance, moment = np.zeros((len(start), len(start))), np.zeros(len(start))
    for rows, quality in pools:
        centred = rows.values - rows.values.mean(axis=0)
        covariance += centred.T @ centred / len(quality)
        moment += centred.T @ (quality - centred @ start) / len(quality)
    # Each feature is penalised on its own scale; the floor holds those that hardly varied.
    penalty = strength * (np.diag(covariance) / len(pools) + 1e-4)
    weights = start + np.linalg.solve(covariance + np.diag(penalty), moment)
    return dict(zip(features, weights.tolist(), strict=True))
