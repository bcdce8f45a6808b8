"""The margin-rescaled structural SVM, by cutting planes (Tzouridis and Brefeld, section 3.4).

    minimise  1/2 |w - prior|^2 + C sum_i slack_i
    such that w . (Phi(path) - Phi(gold_i)) >= loss_i(path) - slack_i  for every path of graph i

Each round adds every example's most violated constraint, found by loss-augmented inference, and
then solves the dual over the constraints so far, by coordinate ascent on pairs within an example.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...progress import LossProgress
from ..search.network import Floats, Nodes
from .problem import Example

_MOST_PASSES = 2_000
_STEPS_A_VISIT = 4


class _Planes:
    """One example's constraints, over the features that it has. The gold path is the first.

    Their dual variables sum to C, and w = prior + the sum of variable x plane over all examples.
    """

    def __init__(self, example: Example, size: int, c: float) -> None:
        self.example = example
        self._size = size
        self.columns = np.unique(example.features.columns)
        self._known = {example.gold}
        self.planes = np.zeros((1, len(self.columns)))
        self.losses = np.zeros(1)
        self.duals = np.array([c])
        self._gram = np.zeros((1, 1))

    def add(self, paths: Sequence[Nodes]) -> None:
        new = [path for path in dict.fromkeys(paths) if path not in self._known]
        if not new:
            return
        self._known.update(new)
        compared = [self.example.compare(path, self._size) for path in new]
        self.planes = np.vstack([self.planes, *(plane[self.columns] for plane, _ in compared)])
        self.losses = np.append(self.losses, [loss for _, loss in compared])
        self.duals = np.append(self.duals, np.zeros(len(new)))
        self._gram = self.planes @ self.planes.T

    def violations(self, weights: Floats) -> Floats:
        return self.losses - self.planes @ weights[self.columns]

    def ascend(self, weights: Floats, tolerance: float) -> float:
        """Shift dual weight to the most violated constraints. Returns the duality gap before."""
        violations, duals, gram = self.violations(weights), self.duals, self._gram
        gap = float(duals @ (violations.max() - violations))
        if gap <= tolerance:
            return gap
        before = duals.copy()
        for _ in range(_STEPS_A_VISIT):
            most = violations.argmax()
            least = np.where(duals > 0, violations, np.inf).argmin()
            slope = violations[most] - violations[least]
            if slope <= 1e-12:
                break
            curvature = gram[most, most] + gram[least, least] - 2 * gram[most, least]
            step = min(duals[least], slope / max(curvature, 1e-12))
            duals[most] += step
            duals[least] -= step
            violations -= step * (gram[most] - gram[least])
        weights[self.columns] += (duals - before) @ self.planes
        return gap


def train_ssvm(
    examples: Sequence[Example],
    prior: Floats,
    *,
    c: float,
    rounds: int,
    tolerance: float = 0.02,
    seed: int = 0,
    progress: LossProgress | None = None,
) -> Floats:
    """The weights, once the mean slack is within `tolerance` of the optimum's or `rounds` end."""
    random = np.random.default_rng(seed)
    weights = prior.copy()
    working = [_Planes(example, len(prior), c) for example in examples]
    for planes in working:
        planes.add(planes.example.rivals)
    for done in range(1, rounds + 1):
        _solve(working, weights, c * tolerance / 2, random)
        slack = missed = 0.0
        for planes in working:
            known = planes.violations(weights).max()
            planes.add([planes.example.most_violated(weights)])
            worst = planes.violations(weights).max()
            slack, missed = slack + worst, missed + worst - known
        converged = missed <= len(working) * tolerance / 2
        if progress:
            progress(1.0 if converged else done / rounds, slack / len(working))
        if converged:
            break
    _solve(working, weights, c * tolerance / 2, random)
    return weights


def _solve(
    working: Sequence[_Planes], weights: Floats, tolerance: float, random: np.random.Generator
) -> None:
    """Update `weights` until the duality gap is under `tolerance` an example."""
    for _ in range(_MOST_PASSES):
        order = random.permutation(len(working))
        gap = sum(working[index].ascend(weights, tolerance / 2) for index in order)
        if gap <= tolerance * len(working):
            return
