"""Assembling columns of numbers and of categories into `EdgeFeatures`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..learners.problem import EdgeFeatures


def edge_features(
    numbers: Mapping[str, ArrayLike],
    categories: Mapping[str, Sequence[str]] | None = None,
    category_value: float = 1.0,
) -> EdgeFeatures:
    """Each argument maps a name to one entry an edge. A category becomes "name=category"."""
    values = [np.asarray(column, dtype=float) for column in numbers.values()]
    names = {name: index for index, name in enumerate(numbers)}
    columns = [np.full(len(values[0]), index) for index in names.values()]
    for name, column in (categories or {}).items():
        index = {
            key: names.setdefault(f"{name}={key}", len(names)) for key in dict.fromkeys(column)
        }
        columns.append(np.array([index[key] for key in column]))
        values.append(np.full(len(column), category_value))
    return EdgeFeatures(list(names), np.column_stack(columns), np.column_stack(values))
