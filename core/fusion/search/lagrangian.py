"""Tighter bounds for hard searches, by Lagrangian relaxation of "no node twice".

Where a cluster has hundreds of sentences, the cheapest long walk circles among its commonest
words, and says little about the cheapest path. A penalty on each such node, its Lagrange
multiplier, makes circling dear. A path pays each at most once, so its penalised cost less all the
penalties is still a lower bound.
"""

from __future__ import annotations

import numpy as np

from .bounds import Bounds
from .network import END, Floats, Network, Rule

_WORK = 400_000_000
"""Moves relaxed for all the tables of one call: a few seconds."""
_WORK_A_CALL = 1_000
_STEPS_A_ROUND = 6
_MOMENTUM = 0.6


class LagrangianBounds:
    """Its penalties improve by subgradient steps, and carry over from one length to the next."""

    def __init__(self, network: Network, costs: Floats) -> None:
        self._network, self._costs = network, costs
        self._penalties = np.zeros(network.size)
        self._guessed_gap = 4 * float(costs.std())
        self._work = 0

    def affordable(self, rule: Rule) -> bool:
        return self._work + _STEPS_A_ROUND * self._work_a_table(rule) <= _WORK

    def improve(self, rule: Rule, known_cost: float | None, stride: float) -> tuple[Bounds, Floats]:
        """The best table of a few steps, and its penalties. `known_cost` is that of some path."""
        tried = []
        direction = np.zeros(self._network.size)
        for _ in range(_STEPS_A_ROUND):
            self._work += self._work_a_table(rule)
            penalties = self._penalties
            bounds = Bounds(self._network, self._costs + penalties[self._network.targets], rule)
            cost, visits = self._cheapest_walk(bounds)
            tried.append((cost - penalties.sum(), bounds, penalties))
            excess = np.where((penalties > 0) | (visits > 1), visits - 1, 0)
            if not excess.any():
                break
            direction = excess + _MOMENTUM * direction
            # Polyak's step, which shrinks as the bound nears the known cost.
            gap = self._guessed_gap if known_cost is None else max(known_cost - tried[-1][0], 0.0)
            step = stride * gap / max(float(direction @ direction), 1.0)
            self._penalties = np.maximum(penalties + step * direction, 0.0)
        _, bounds, penalties = max(tried, key=lambda one: one[0])
        return bounds, penalties

    def _cheapest_walk(self, bounds: Bounds) -> tuple[float, Floats]:
        visits, state = np.zeros(self._network.size), bounds.start()
        if not bounds.steps(state):
            return np.inf, np.ones_like(visits)
        cost = bounds.steps(state)[0][0]
        # A cycle of punctuation adds no word, so the walk needs a limit of its own.
        for _ in range(2 * self._network.size):
            _, _, node, state = bounds.steps(state)[0]
            if node == END or visits[node] > 8:
                break
            visits[node] += 1
        return cost, visits

    def _work_a_table(self, rule: Rule) -> int:
        words = rule.max_words or self._network.word_count
        runs = min(self._network.longest_wordless_run + 1, 8)
        return (words + 1) * runs * (2 * len(self._network.edges) + _WORK_A_CALL)
