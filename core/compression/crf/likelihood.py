"""Maximum likelihood for a linear-chain CRF with two labels, over a whole corpus at once.

With two labels a forward or backward message is one number, the log-odds of keeping, so each step
is a few array operations across all sentences.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

Vector = NDArray[np.float64]

_MEMORY = 6


class Chains:
    """Labelled sentences. `features` has a sparse row for each of their tokens, in order."""

    def __init__(self, features: Any, masks: Sequence[Sequence[int]]) -> None:
        lengths = np.array([len(mask) for mask in masks])
        longest_first = np.argsort(-lengths, kind="stable")
        starts = (np.cumsum(lengths) - lengths)[longest_first]
        # The rows of every sentence's first token, then of every second token, and so on.
        self._steps = [starts[: (lengths > at).sum()] + at for at in range(lengths.max())]
        self._later = np.setdiff1d(np.arange(lengths.sum()), self._steps[0])
        self._last = (np.cumsum(lengths) - 1)[lengths > 0]
        self._features = features
        self._labels = np.concatenate(masks).astype(int)
        moves = 2 * self._labels[self._later - 1] + self._labels[self._later]
        self._moves = np.bincount(moves, minlength=4)

    def loss(self, parameters: Vector) -> tuple[float, Vector]:
        """Minus the log-likelihood, and its gradient, for four transitions and then the weights."""
        moves = parameters[:4].reshape(2, 2)
        scores = self._features @ parameters[4:]
        forward, backward = scores.copy(), np.zeros(len(scores))
        log_partition = 0.0
        for rows in self._steps[1:]:
            deleted, kept = _passed(forward[rows - 1], moves)
            forward[rows] += kept - deleted
            log_partition += deleted.sum()
        log_partition += np.logaddexp(0, forward[self._last]).sum()
        for rows in self._steps[:0:-1]:
            deleted, kept = _passed(backward[rows] + scores[rows], moves.T)
            backward[rows - 1] = kept - deleted
        keeps = expit(forward + backward)
        gradient = np.concatenate(
            [
                self._expected_moves(keeps, scores + backward, moves) - self._moves,
                self._features.T @ (keeps - self._labels),
            ]
        )
        gold = scores @ self._labels + parameters[:4] @ self._moves
        return float(log_partition - gold), gradient

    def _expected_moves(self, keeps: Vector, ahead: Vector, moves: Vector) -> Vector:
        expected = []
        for label, chance in enumerate((1 - keeps[self._later - 1], keeps[self._later - 1])):
            then_kept = chance @ expit(ahead[self._later] + moves[label, 1] - moves[label, 0])
            expected += [chance.sum() - then_kept, then_kept]
        return np.array(expected)

    def fit(self, l2: float, iterations: int, progress: Callable[[int, float], None]) -> Vector:
        """Minimise the loss plus `l2` times the parameters' squared length."""
        # A feature's weight is the difference of two, one a label, that each carry half of it.
        penalties = l2 * np.concatenate([np.full(4, 2), np.ones(self._features.shape[1])])
        # Frequent features curve the loss far more than rare ones. Evening that out makes L-BFGS
        # converge in a fraction of the iterations.
        uses = np.concatenate([np.full(4, len(self._later)), self._features.sum(axis=0)])
        scale = (1 + penalties + uses / 10) ** -0.5
        numbers = count(1)

        def objective(step: Vector) -> tuple[float, Vector]:
            change = scale * step
            loss, gradient = self.loss(change)
            pull = penalties * change
            return loss + float(pull @ change) / 2, scale * (gradient + pull)

        def report(intermediate_result: Any) -> None:
            progress(next(numbers), float(intermediate_result.fun))

        options = {"maxiter": iterations, "maxcor": _MEMORY}
        start = np.zeros(len(scale))
        found = minimize(
            objective, start, jac=True, method="L-BFGS-B", callback=report, options=options
        )
        return np.asarray(scale * found.x)


def _passed(odds: Vector, moves: Vector) -> tuple[Vector, Vector]:
    """The log-weights of a neighbour's two labels, given the log-odds of this token's."""
    deleted, kept = (np.logaddexp(moves[0, label], odds + moves[1, label]) for label in (0, 1))
    return deleted, kept
