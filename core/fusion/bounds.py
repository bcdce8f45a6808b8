"""The cheapest way to finish from every state of a search: the heuristic for A*.

A state is (words so far, verb seen, node). The table is exact for walks, which may repeat a node,
so it is a lower bound for paths, which may not. Since a walk's words are limited, this holds for
costs of any sign, even around negative cycles.
"""

from __future__ import annotations

from weakref import WeakKeyDictionary

import numpy as np

from .network import END, START, Floats, Network, Rule

Step = tuple[float, float, int, int]
"""A move: the bound on all that remains if it is made, its own cost, its node, and its state."""

# Relaxing this often is cheaper than checking whether it is needed.
_UNCHECKED_RELAXATIONS = 4


class _Layer:
    """The states that share a word count, and the moves out of them.

    With the verb rule each node is two states: `node` before a verb and `node + size` after one.
    A move's `target` is relative to its own layer, so a word's lies one layer further.
    """

    def __init__(self, network: Network, need_verb: bool) -> None:
        size = network.size
        self.width = 2 * size if need_verb else size
        # `reduceat` needs a move from every node: a dead end gets a free one to itself.
        dead_ends = np.flatnonzero(np.bincount(network.sources, minlength=size) == 0)
        sources = np.concatenate([network.sources, dead_ends])
        order = np.argsort(sources, kind="stable")
        self.edge = np.minimum(order, len(network.edges))
        nodes = np.concatenate([network.targets, dead_ends])[order]
        is_real = self.edge < len(network.edges)
        adds_word = np.array(network.is_word)[nodes] & is_real
        self.first = np.searchsorted(sources[order], np.arange(size))
        self.target_in_layer = nodes
        if need_verb:
            sees_verb = np.array(network.is_verb)[nodes] & is_real
            self.target_in_layer = np.concatenate([nodes + size * sees_verb, nodes + size])
            self.first = np.concatenate([self.first, self.first + len(nodes)])
            self.edge, adds_word, nodes = (np.tile(x, 2) for x in (self.edge, adds_word, nodes))
        self.target = self.target_in_layer + self.width * adds_word
        self.goal = END + size if need_verb else END
        self.nodes: list[int] = nodes.tolist()
        self.ranges: list[int] = [*self.first.tolist(), len(nodes)]
        self.targets: tuple[list[int], list[int]] = (
            self.target.tolist(),
            self.target_in_layer.tolist(),
        )


_layers: WeakKeyDictionary[Network, dict[bool, _Layer]] = WeakKeyDictionary()


class Bounds:
    """The table for one set of costs and one rule. It takes O(words x edges) time."""

    def __init__(self, network: Network, costs: Floats, rule: Rule) -> None:
        layers = _layers.setdefault(network, {})
        if rule.need_verb not in layers:
            layers[rule.need_verb] = _Layer(network, rule.need_verb)
        self._layer = layer = layers[rule.need_verb]
        self._move_costs = np.append(costs, 0.0)[layer.edge]
        self._cost_list: list[float] = self._move_costs.tolist()
        self._steps: dict[int, list[Step]] = {}

        # Without a maximum, and with no negative cost, words past the minimum need no counting.
        self._open_ended = rule.max_words is None and bool((costs >= 0).all())
        most = sum(network.is_word)
        if self._open_ended:
            self._last = min(rule.min_words, most + 1)
        else:
            self._last = most if rule.max_words is None else min(rule.max_words, most)
        table = np.full((self._last + 2, layer.width), np.inf)
        table[rule.min_words : self._last + 1, layer.goal] = 0.0
        self._table = table.ravel()
        for words in range(self._last, -1, -1):
            if self._open_ended and words == self._last:
                self._relax(words, layer.target_in_layer, layer.width)
            else:
                self._relax(words, layer.target, network.longest_wordless_run + 1)
        self._bound = self._table.data

    def start(self, words: int = 0) -> int:
        """The state at START, as if `words` words had been spent already."""
        return words * self._layer.width + START

    def steps(self, state: int) -> list[Step]:
        """The moves from a state that can still reach END, the most promising first."""
        found = self._steps.get(state)
        if found is None:
            layer, bound, costs = self._layer, self._bound, self._cost_list
            words, place = divmod(state, layer.width)
            base, nodes = state - place, layer.nodes
            targets = layer.targets[self._open_ended and words == self._last]
            found = []
            for move in range(layer.ranges[place], layer.ranges[place + 1]):
                target = base + targets[move]
                rest = costs[move] + bound[target]
                if rest < np.inf:
                    found.append((rest, costs[move], nodes[move], target))
            found.sort()
            self._steps[state] = found
        return found

    def _relax(self, words: int, targets: np.ndarray, times: int) -> None:
        """Bellman-Ford within one layer, whose moves to the next layer are already final."""
        width = self._layer.width
        ahead = self._table[words * width :]
        row = ahead[:width]
        for done in range(1, times + 1):
            before = row.tobytes() if done % _UNCHECKED_RELAXATIONS == 0 else None
            np.minimum.reduceat(self._move_costs + ahead[targets], self._layer.first, out=row)
            if before is not None and before == row.tobytes():
                break
