"""Labelled clusters as one matrix, so that many models are scored and fitted at once."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from itertools import compress, count
from typing import Any

import numpy as np

from ...features import Feature
from ..search.network import Floats
from ..similarity import Target
from .model import Choices

# Single precision is the faster, and weights are stored to four places.
NUMBER: Any = np.float32
NEARLY_AS_GOOD = 0.025
"""Candidates within this much overlap of the best share the label."""


class Problem:
    """A row for each candidate, and a column for each feature with at least `least_reach`.

    A feature's reach is the sum of its ranges within the clusters. No slope is steeper than that.
    The features in `always` come first, whatever their reach.
    """

    def __init__(
        self,
        choices: Sequence[Choices],
        targets: Sequence[Target],
        least_reach: float,
        always: Sequence[Feature],
    ) -> None:
        self.choices, self.targets = choices, targets
        self._sizes = np.array([len(one.paths) for one in choices])
        self.starts = np.cumsum(self._sizes) - self._sizes
        numbers = defaultdict(count(len(always)).__next__, zip(always, count()))
        number = numbers.__getitem__
        numbered = [np.fromiter(map(number, one.varying.features), int) for one in choices]
        ranges = np.concatenate([one.varying.ranges for one in choices])
        kept = np.bincount(np.concatenate(numbered), ranges, len(numbers)) >= least_reach
        kept[: len(always)] = True
        self.features = list(compress(numbers, kept.tolist()))
        column = np.cumsum(kept) - 1
        self.columns = [(np.flatnonzero(kept[one]), column[one[kept[one]]]) for one in numbered]
        """For each cluster, which of its varying features are kept, and as which columns."""
        self.values = np.zeros((self._sizes.sum(), len(self.features)), NUMBER)
        for start, one, (own, shared) in zip(self.starts, choices, self.columns, strict=True):
            self.values[start : start + len(one.paths), shared] = one.varying.values[:, own]
        self.starter = _column([one.starter_scores for one in choices])
        pairs = zip(choices, targets, strict=True)
        self.quality = _column([one.remembered(Choices.quality, target) for one, target in pairs])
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
        # Numbers much nearer to zero are slow to multiply.
        return self.shares(np.exp(np.maximum(scores - self.most(scores), -30)))

    def argmax(self, scores: Floats) -> Floats:
        return self.shares((scores == self.most(scores)).astype(scores.dtype))

    def outcome(self, weights: Floats) -> Floats:
        """For each cluster and column of weights, how like the label the best candidate is."""
        best = self.argmax(self.starter + self.values @ weights)
        return np.add.reduceat(best * self.quality, self.starts)


def _column(parts: Sequence[Floats]) -> Floats:
    return np.concatenate(parts, dtype=NUMBER)[:, None]
