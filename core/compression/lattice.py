"""Every mask that obeys some rules, as the paths through a layered graph, and exact search in it.

Reading a sentence from left to right, all that matters about the labels so far is the last one
and what they force on the tokens still to come. Prefixes that agree on that share a state. Rules
from a dependency tree, projective or not, leave about as many states a token as the tree is deep.
"""

from __future__ import annotations

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
from numpy.typing import NDArray

from ..grammar import Rules
from .crf.model import CutPrices, Transitions

Mask = tuple[int, ...]
# Which rules; the last label; as bits, the positions that must be kept and that must be deleted;
# as bits, the `needs_any` rules not yet met.
_State = tuple[int, int, int, int, int]

_MOST_STATES = 60_000
_MOST_CELLS = 10_000_000
_NARROWEST = 8
_DEAD = -1


@dataclass(frozen=True)
class _Layer:
    """For each state before a token, and each label of it: the next state, and the score."""

    targets: NDArray[np.intp]
    scores: NDArray[np.float64]


class Lattice:
    """The masks that obey any one of `alternatives`, which must not allow the same mask twice.

    `lengths` gives the words that each token counts for, and `budget` their maximum sum. With a
    `target`, masks rank first by how near that sum they are. Where there are too many states the
    worst are pruned, and `exact` is False.
    """

    def __init__(
        self,
        keep_scores: Sequence[float],
        transitions: Transitions,
        alternatives: Sequence[Rules],
        lengths: Sequence[int],
        budget: int | None = None,
        target: int | None = None,
        cut_prices: CutPrices = (),
    ) -> None:
        size = len(keep_scores)
        budget = sum(lengths) if budget is None else min(budget, sum(lengths))
        binding = budget < sum(lengths) or target is not None
        self._target = target
        self._lengths = list(lengths) if binding else [0] * size
        self._budget = budget if binding else 0
        self._width = max(_NARROWEST, min(_MOST_STATES, _MOST_CELLS // (self._budget + 1)) // size)
        self._automata = [_Automaton(rules, size) for rules in alternatives]
        self.exact = True
        self._layers = list(self._build(keep_scores, transitions, cut_prices))

    def best(self) -> Iterator[tuple[float, Mask]]:
        """Each mask with its score, best first. One costs time linear in the sentence."""
        to_go = self._to_go()
        order = count()
        misses = {self._budget: 0}
        if self._target is not None:
            misses = {words: abs(words - self._target) for words in range(self._budget + 1)}
        # A prefix: words off the target, minus the score of its best completion, a tie-break,
        # state, words left, labels.
        queue: list[tuple[int, float, int, int, int, Mask]] = [
            (miss, -float(to_go[0][start, words]), next(order), start, words, ())
            for words, miss in misses.items()
            for start in range(len(self._automata))
            if to_go[0][start, words] > -np.inf
        ]
        heapq.heapify(queue)
        while queue:
            miss, cost, _, state, left, prefix = heapq.heappop(queue)
            labels = list(prefix)
            for position in range(len(prefix), len(self._layers)):
                worse, better = sorted(self._steps(position, state, left, to_go[position + 1]))
                if worse[0] > -np.inf:
                    rank = miss, cost + better[0] - worse[0], next(order)
                    heapq.heappush(queue, (*rank, *worse[2:], (*labels, worse[1])))
                _, label, state, left = better
                labels.append(label)
            yield -cost, tuple(labels)

    def _steps(
        self, position: int, state: int, left: int, ahead: NDArray[np.float64]
    ) -> Iterator[tuple[float, int, int, int]]:
        """For each label: the best score from here on, the label, next state and words left."""
        layer = self._layers[position]
        for label in (0, 1):
            target, room = layer.targets.item(state, label), left - label * self._lengths[position]
            rest = ahead.item(target, room) if room >= 0 else -np.inf
            yield layer.scores.item(state, label) + rest, label, target, room

    def _to_go(self) -> list[NDArray[np.float64]]:
        """By position, state and words left, the score of the rest. The last row is `_DEAD`."""
        columns = self._budget + 1
        ahead = np.zeros((self._layers[-1].targets.max(initial=_DEAD) + 2, columns))
        ahead[_DEAD] = -np.inf
        if self._target is not None:
            # Each column then stands for an exact length: no word may be left over.
            ahead[:, 1:] = -np.inf
        tables = [ahead]
        for layer, length in zip(self._layers[::-1], self._lengths[::-1], strict=True):
            table = np.full((len(layer.targets) + 1, columns), -np.inf)
            table[:-1] = ahead[layer.targets[:, 0]] + layer.scores[:, :1]
            kept = ahead[layer.targets[:, 1], : columns - length] + layer.scores[:, 1:]
            table[:-1, length:] = np.maximum(table[:-1, length:], kept)
            tables.append(ahead := table)
        return tables[::-1]

    def _build(
        self, keep_scores: Sequence[float], transitions: Transitions, cut_prices: CutPrices
    ) -> Iterator[_Layer]:
        # For each state, the best score of a prefix that reaches it.
        states = {(number, 0, *one.start): 0.0 for number, one in enumerate(self._automata)}
        for position, keep_score in enumerate(keep_scores):
            reached: dict[_State, float] = {}
            targets: list[_State | None] = []
            scores = []
            (a, b), (c, d) = transitions
            start, end = cut_prices[position] if cut_prices else (0.0, 0.0)
            priced = (a, b - end), (c - start, d)
            for state, so_far in states.items():
                moves = priced[state[1]] if position else (0.0, 0.0)
                for label in (0, 1):
                    target = self._automata[state[0]].step(state, position, label)
                    score = moves[label] + label * keep_score
                    targets.append(target)
                    scores.append(score)
                    if target and so_far + score > reached.get(target, -np.inf):
                        reached[target] = so_far + score
            states = self._pruned(reached)
            numbers: dict[_State | None, int] = {state: at for at, state in enumerate(states)}
            yield _Layer(
                np.array([numbers.get(one, _DEAD) for one in targets], np.intp).reshape(-1, 2),
                np.array(scores, np.float64).reshape(-1, 2),
            )

    def _pruned(self, states: dict[_State, float]) -> dict[_State, float]:
        if len(states) <= self._width:
            return states
        self.exact = False
        # The state that owes the fewest tokens is the likeliest to end within a budget.
        survivors = heapq.nlargest(self._width - 1, states, key=states.__getitem__)
        survivors.append(min(states, key=lambda state: state[2].bit_count()))
        return {state: states[state] for state in survivors}


class _Automaton:
    """One set of rules, with the consequences of each label worked out ahead."""

    def __init__(self, rules: Rules, size: int) -> None:
        needs = list(rules.needs)
        # By position and label, the `needs_any` rules that it meets; by position, those that end.
        self._meets = [[0, 0] for _ in range(size)]
        self._ends = [0] * size
        unmet = 0
        for number, (position, others) in enumerate(rules.needs_any):
            if position is not None and len(others) == 1:
                needs.append((position, others[0]))
                continue
            bit = 1 << number
            unmet |= bit
            for other in others:
                self._meets[other][1] |= bit
            if position is not None:
                self._meets[position][0] |= bit
            self._ends[max((position or 0, *others))] |= bit
        self._keeps = _closure(needs, size)
        self._deletes = _closure([(other, position) for position, other in needs], size)
        kept = deleted = 0
        for position in rules.kept:
            kept |= self._keeps[position]
        for position in rules.deleted:
            deleted |= self._deletes[position]
        self.start = kept, deleted, unmet

    def step(self, state: _State, position: int, label: int) -> _State | None:
        """The state after a label, or None if it breaks a rule. Bit 0 is the token at hand."""
        number, _, kept, deleted, unmet = state
        if label:
            kept |= self._keeps[position] >> position
        else:
            deleted |= self._deletes[position] >> position
        unmet &= ~self._meets[position][label]
        if kept & deleted or unmet & self._ends[position]:
            return None
        return number, label, kept >> 1, deleted >> 1, unmet


def _closure(pairs: Sequence[tuple[int, int]], size: int) -> list[int]:
    """For each position, as bits, itself and all that a chain of pairs leads to."""
    reach = [1 << position for position in range(size)]
    ordered = sorted(pairs)
    changed = True
    while changed:
        changed = False
        # Sweeping each way in turn carries a long chain in one pass, whichever way it points.
        ordered.reverse()
        for position, other in ordered:
            if reach[other] & ~reach[position]:
                reach[position] |= reach[other]
                changed = True
    return reach
