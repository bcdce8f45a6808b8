"""The structured perceptron (Tzouridis and Brefeld, section 3.3; averaging after Collins 2002)."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...progress import LossProgress
from ..search.network import Floats
from .problem import Example


def train_perceptron(
    examples: Sequence[Example],
    start: Floats,
    *,
    epochs: int,
    rate: float = 1.0,
    average: bool = True,
    seed: int = 0,
    progress: LossProgress | None = None,
) -> Floats:
    """On each mistake, make the decoded path dearer and the gold path cheaper.

    It stops early after a pass without a mistake. With `average` the result is the mean of the
    weights after every step, which generalises much better than the last ones.
    """
    random = np.random.default_rng(seed)
    weights, total, steps = start.copy(), np.zeros_like(start), 0
    for epoch in range(1, epochs + 1):
        summed_loss = 0.0
        for index in random.permutation(len(examples)):
            example = examples[index]
            difference, loss = example.compare(example.decode(weights), len(weights))
            if loss > 1e-9:
                weights += rate * difference
                summed_loss += loss
            total += weights
            steps += 1
        if progress:
            progress(epoch / epochs if summed_loss else 1.0, summed_loss / len(examples))
        if not summed_loss:
            # The remaining passes would change nothing but the average.
            remaining = (epochs - epoch) * len(examples)
            total, steps = total + remaining * weights, steps + remaining
            break
    return total / steps if average else weights
