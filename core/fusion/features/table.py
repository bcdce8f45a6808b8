"""The features of one cluster's edges, words or sentences, as arrays."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import repeat

import numpy as np
from numpy.typing import ArrayLike

from ...features import Feature, Templates, Weights
from ..search.network import Floats, Integers

EDGE_TEMPLATES = Templates()


@dataclass(frozen=True)
class EdgeFeatures:
    """Every edge has the same number of features: `values[e, i]` is that of `columns[e, i]`."""

    features: Sequence[Feature]
    """By column."""
    columns: Integers
    values: Floats

    @classmethod
    def of(
        cls,
        numbers: Mapping[Feature, ArrayLike],
        categories: Sequence[Sequence[Feature]] = (),
        category_value: float = 1.0,
    ) -> EdgeFeatures:
        """Each number has a value for each edge, and each category a feature for each edge."""
        values = [np.asarray(column, dtype=float) for column in numbers.values()]
        numbered = {feature: index for index, feature in enumerate(numbers)}
        columns = [np.full(len(values[0]), index) for index in numbered.values()]
        for category in categories:
            columns.append(np.array([numbered.setdefault(one, len(numbered)) for one in category]))
            values.append(np.full(len(category), category_value))
        return cls(list(numbered), np.column_stack(columns), np.column_stack(values))

    def costs(self, weights: Floats) -> Floats:
        return np.einsum("ij,ij->i", weights[self.columns], self.values)

    def total(self, edges: Sequence[int], size: int) -> Floats:
        """The sum of some edges' features, as a vector of `size` columns."""
        rows = np.asarray(edges)
        sums = np.bincount(self.columns[rows].ravel(), self.values[rows].ravel(), minlength=size)
        return sums.astype(float, copy=False)

    def in_columns(self, columns: dict[Feature, int]) -> EdgeFeatures:
        """The same features in a numbering that many graphs share, which grows as needed."""
        shared = np.array([columns.setdefault(one, len(columns)) for one in self.features])
        return EdgeFeatures((), shared[self.columns], self.values)


@dataclass(frozen=True)
class FeatureRows:
    """A row for each sentence or word, and a column for each feature."""

    features: tuple[Feature, ...]
    values: Floats

    @classmethod
    def of(cls, columns: Mapping[Feature, ArrayLike]) -> FeatureRows:
        return cls(tuple(columns), np.array(list(columns.values()), dtype=float).T)

    def select(self, rows: Sequence[int]) -> FeatureRows:
        return FeatureRows(self.features, self.values[list(rows)])

    def scores(self, weights: Weights) -> Floats:
        return self.values @ weight_vector(weights, self.features)


def weight_vector(weights: Weights, features: Iterable[Feature]) -> Floats:
    return np.array([*map(weights.get, features, repeat(0.0))])
