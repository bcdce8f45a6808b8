"""The cheapest way to finish from every state of a search: the heuristic for A*.

A state is (words so far, verb seen, node). The table is exact for walks, which may repeat a node,
so it is a lower bound for paths, which may not. Since a walk's words are limited, this holds for
costs of any sign, even around negative cycles.
"""

from __future__ import annotations

from functools import cached_property
from math import inf
from weakref import WeakKeyDictionary

import numpy as np

from .network import END, START, Floats, Integers, Network, Rule

Step = tuple[float, float, int, int]
"""A move: the bound on all that remains if it is made, its own cost, its node, and its state."""

_TABLE_WORK = 100_000_000
"""Moves relaxed for one table: under a second. It also keeps the table near 100 MB at most."""
_WORK_A_CALL = 500
# However large the graph, sentences of ordinary length are searched in full.
_LEAST_WORDS = 64
_LEAST_RELAXATIONS = 8
# Relaxing this often is cheaper than checking whether it is needed.
_UNCHECKED_RELAXATIONS = 2
_MOST_STEPS_KEPT = 1_000_000
_STEPS_WHEN_FULL = 4


class _Layer:
    """The states that share a word count, and the moves out of them.

    With the verb rule each node is two states: `node` before a verb and `node + size` after one.
    A move's `target` is relative to its own layer, so a word's lies one layer further.
    """

    def __init__(self, network: Network, need_verb: bool) -> None:
        size = network.size
        self.width = 2 * size if need_verb else size
        self.goal = END + size if need_verb else END
        self.sources = network.sources
        self.nodes = self.target_in_layer = nodes = network.targets
        if need_verb:
            sees_verb = _flags(network.is_verb)[nodes]
            self.sources = np.concatenate([self.sources, self.sources + size])
            self.nodes = np.concatenate([nodes, nodes])
            self.target_in_layer = np.concatenate([nodes + size * sees_verb, nodes + size])
        self.first = np.bincount(self.sources + 1, minlength=self.width + 1).cumsum()
        """Where each state's moves begin, since the edges are sorted."""
        self._is_word = network.is_word

    @cached_property
    def target(self) -> Integers:
        return self.target_in_layer + self.width * _flags(self._is_word)[self.nodes]


def _flags(values: list[bool]) -> np.ndarray:
    """Several times faster than `np.array`."""
    return np.frombuffer(bytearray(values), dtype=bool)


_layers: WeakKeyDictionary[Network, dict[bool, _Layer]] = WeakKeyDictionary()


def affordable_words(network: Network) -> int:
    """The most words that a table for this network may count."""
    work_a_row = _LEAST_RELAXATIONS * (2 * len(network.edges) + network.size + _WORK_A_CALL)
    return max(_TABLE_WORK // work_a_row, _LEAST_WORDS)


class Bounds:
    """The table for one set of costs and one rule. It takes O(words x edges) time."""

    def __init__(self, network: Network, costs: Floats, rule: Rule) -> None:
        layers = _layers.setdefault(network, {})
        if rule.need_verb not in layers:
            layers[rule.need_verb] = _Layer(network, rule.need_verb)
        self._layer = layer = layers[rule.need_verb]
        self._move_costs = np.concatenate(
            [costs, costs] if rule.need_verb else [costs], dtype=float
        )
        self._steps: dict[int, list[Step]] = {}
        self._steps_kept = 0

        most = network.word_count
        most = most if rule.max_words is None else min(rule.max_words, most)
        # Without a maximum, and with no negative cost, words past the minimum need no counting.
        self._open_ended = rule.max_words is None and costs.min(initial=0.0) >= 0
        wanted = 0 if rule.min_words > most else rule.min_words if self._open_ended else most
        self._last = min(wanted, affordable_words(network))
        self.exact = self._last == wanted
        """False once a limit on time or memory has hidden some paths."""

        table = np.full((self._last + 2, layer.width), inf)
        table[min(rule.min_words, self._last + 1) : self._last + 1, layer.goal] = 0.0
        self._table = table.ravel()
        relaxations = _TABLE_WORK // (len(layer.nodes) + _WORK_A_CALL)
        for words in range(self._last, -1, -1):
            if self._open_ended and words == self._last:
                self._relax(words, layer.width, relaxations)
            else:
                needed = network.longest_wordless_run + 1
                self._relax(words, needed, relaxations // (self._last + 1))
        # Single items are read much faster from a memory view than from an array.
        self._views = tuple(
            array.data for array in (layer.first, layer.nodes, self._move_costs, self._table)
        )

    def start(self, words: int = 0) -> int:
        """The state at START, as if `words` words had been spent already."""
        return words * self._layer.width + START

    def steps(self, state: int) -> list[Step]:
        """The moves from a state that can still reach END, the most promising first."""
        found = self._steps.get(state)
        if found is None:
            found = self._list_steps(state)
            self._steps_kept += len(found)
            if self._steps_kept > _MOST_STEPS_KEPT:
                found, self.exact = found[:_STEPS_WHEN_FULL], False
            self._steps[state] = found
        return found

    def _list_steps(self, state: int) -> list[Step]:
        first, nodes, costs, bound = self._views
        words, place = divmod(state, self._layer.width)
        base, targets = state - place, self._targets(words).data
        found: list[Step] = []
        for move in range(first[place], first[place + 1]):
            target, cost = base + targets[move], costs[move]
            rest = cost + bound[target]
            if rest < inf:
                found.append((rest, cost, nodes[move], target))
        found.sort()
        return found

    def _targets(self, words: int) -> Integers:
        stays = self._open_ended and words == self._last
        return self._layer.target_in_layer if stays else self._layer.target

    def _relax(self, words: int, needed: int, allowed: int) -> None:
        """Bellman-Ford within one layer, whose moves to the next layer are already final."""
        width, targets = self._layer.width, self._targets(words)
        ahead = self._table[words * width :]
        row = ahead[:width]
        allowed = max(allowed, _LEAST_RELAXATIONS)
        for done in range(1, min(needed, allowed) + 1):
            before = row.tobytes() if done % _UNCHECKED_RELAXATIONS == 0 else None
            np.minimum.at(row, self._layer.sources, self._move_costs + ahead.take(targets))
            if before is not None and before == row.tobytes():
                return
        self.exact &= needed <= allowed
