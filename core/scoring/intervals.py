"""95% confidence intervals by the percentile bootstrap."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from ..errors import WordpathError

_RESAMPLES = 2000
_RESAMPLES_AT_ONCE = 100


@dataclass(frozen=True)
class Interval:
    mean: float
    low: float
    high: float


def mean_interval(
    values: Sequence[float], groups: Sequence[Hashable | None] | None = None, *, seed: int = 0
) -> Interval:
    """The mean and its 95% interval.

    Values of one group are not independent, so they are resampled together; a value whose group
    is None stands alone. With a single value or group there is nothing to resample, and the
    interval is the mean itself.
    """
    import numpy as np

    if not len(values):
        raise WordpathError("There are no scores to average. Score at least one item.")
    if groups is None:
        groups = [None] * len(values)
    _check_lengths(values, groups)
    numbers: dict[Hashable, int] = {}
    members = [
        numbers.setdefault(object() if group is None else group, len(numbers)) for group in groups
    ]
    sums, sizes = np.bincount(members, weights=values), np.bincount(members)
    random = np.random.default_rng(seed)
    means = []
    for _ in range(_RESAMPLES // _RESAMPLES_AT_ONCE):
        draws = random.integers(len(sums), size=(_RESAMPLES_AT_ONCE, len(sums)))
        means.append(sums[draws].sum(axis=1) / sizes[draws].sum(axis=1))
    low, high = np.quantile(means, [0.025, 0.975])
    return Interval(float(sums.sum() / len(values)), float(low), float(high))


def paired_difference(
    a: Sequence[float],
    b: Sequence[float],
    groups: Sequence[Hashable | None] | None = None,
    *,
    seed: int = 0,
) -> Interval:
    """The mean of `a - b` over the same items, and its 95% interval.

    >>> paired_difference([2, 12, 52], [1, 11, 51])
    Interval(mean=1.0, low=1.0, high=1.0)
    """
    _check_lengths(a, b)
    return mean_interval([x - y for x, y in zip(a, b, strict=True)], groups, seed=seed)


def _check_lengths(first: Sequence[object], second: Sequence[object]) -> None:
    if len(first) != len(second):
        raise WordpathError(
            f"Lists of {len(first)} and {len(second)} entries cannot be paired. "
            "Give one entry for each item in both."
        )
