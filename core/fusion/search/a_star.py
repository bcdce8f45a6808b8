"""The cheapest simple paths under a rule, for costs of any sign.

A* runs over path prefixes, guided by `Bounds`. With no rule and no negative cost it returns the
list that Yen's algorithm does. The problem is NP-hard in general, so the search has a work limit,
past which a beam search finishes the list and the answer is marked as not proven best. With
`prove`, it first tries again under the tighter `LagrangianBounds`.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from heapq import heappop, heappush, nsmallest
from itertools import islice
from operator import itemgetter

from .bounds import Bounds, Step, affordable_words
from .lagrangian import LagrangianBounds
from .network import END, Floats, Network, Nodes, Rule

WORK_LIMIT = 60_000
"""Steps of A* for one list of paths: about a tenth of a second."""
_WORK_A_PATH = 200
_MOST_WORK_A_LIST = 300_000
_MOST_WORK = 1_500_000
"""For all the lists of one call, and their beams: a few seconds."""
_NODES_A_STEP = 32
"""Copying a prefix of this many nodes counts as a step, so the limits bound memory too."""
_BEAM_WIDTH = 48
_BEAM_BRANCHES = 6
_WIDE_BEAM_WORK = 100_000
_NARROW_BEAM_WIDTH = 4
_TIE = 1e-12
_STRIDES = (1.0, 1.0, 1.0, 0.8, 0.8, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1)
_WORK_A_STRIDE = 8_000

Spelling = Callable[[Nodes], Hashable]
"""Paths with equal spellings count as one."""


@dataclass(frozen=True)
class Found:
    """Paths with their costs, cheapest first, and whether no better list exists."""

    paths: list[tuple[float, Nodes]]
    exact: bool


def cheapest_paths(
    network: Network,
    costs: Floats,
    k: int = 1,
    rule: Rule = Rule(),
    *,
    spelling: Spelling | None = None,
    work_limit: int = WORK_LIMIT,
) -> Found:
    """The `k` cheapest paths that meet the rule and repeat no node; fewer if fewer exist.

    Costs may have any sign. The time is about (words + k) x edges, until `work_limit` cuts it off.

    >>> import numpy as np
    >>> network = Network([(0, 1), (0, 2), (2, 1)], [False, False, True], [False] * 3)
    >>> cheapest_paths(network, np.array([1.0, 2.0, -2.0]), k=2)
    Found(paths=[(0.0, (2,)), (1.0, ())], exact=True)
    """
    countable = min(affordable_words(network), network.word_count)
    if rule.max_words is not None and rule.max_words > countable:
        # A maximum too large to count up to seldom matters, so it is checked afterwards.
        unlimited = replace(rule, max_words=None)
        found = cheapest_paths(
            network, costs, k, unlimited, spelling=spelling, work_limit=work_limit
        )
        paths = [path for path in found.paths if network.meets(path[1], rule)]
        return Found(paths, found.exact and len(paths) == len(found.paths))
    return _Search(Bounds(network, costs, rule), k, spelling, work_limit).run()


def cheapest_of_each_length(
    network: Network,
    costs: Floats,
    lengths: Iterable[int],
    k: int = 1,
    *,
    need_verb: bool = False,
    spelling: Spelling | None = None,
    work_limit: int = WORK_LIMIT,
    prove: bool = False,
) -> dict[int, Found]:
    """The `k` cheapest paths with each number of words. One table serves every length."""
    lengths = [length for length in lengths if length <= network.word_count]
    affordable = affordable_words(network)
    longest = max((length for length in lengths if length <= affordable), default=0)
    bounds = Bounds(network, costs, Rule(longest, longest, need_verb))
    search = _Search(bounds, k, spelling, work_limit)
    found = {
        length: search.run(longest - length) if length <= longest else Found([], exact=False)
        for length in lengths
    }
    relaxation = LagrangianBounds(network, costs)
    for length in lengths if prove else ():
        found[length] = _proven(
            found[length], relaxation, Rule(length, length, need_verb), k, spelling
        )
    return found


def _proven(
    found: Found, relaxation: LagrangianBounds, rule: Rule, k: int, spelling: Spelling | None
) -> Found:
    """The proven list, if ever tighter bounds lead to it within their limit; else `found`."""
    for stride in _STRIDES:
        if found.exact or not relaxation.affordable(rule):
            break
        bounds, penalties = relaxation.improve(
            rule, found.paths[0][0] if found.paths else None, stride
        )
        search = _Search(bounds, k, spelling, _WORK_A_STRIDE, penalties)
        found = search.run(known=found.paths)
    return found


class _Search:
    """Searches over one table, which share one limit on their total work."""

    def __init__(
        self,
        bounds: Bounds,
        k: int,
        spelling: Spelling | None,
        work_limit: int,
        penalties: Floats | None = None,
    ) -> None:
        """`penalties` are those that the table's costs include."""
        self._bounds = bounds
        self._penalties = penalties
        self._k = k
        self._spelling: Spelling = spelling or tuple
        self._work_a_list = min(
            work_limit + _WORK_A_PATH * (k - 1), max(work_limit, _MOST_WORK_A_LIST)
        )
        self._most_work = max(work_limit, _MOST_WORK)
        self._work = 0

    def run(self, words_spent: int = 0, known: Iterable[tuple[float, Nodes]] = ()) -> Found:
        start = self._bounds.start(words_spent)
        found: dict[Hashable, tuple[float, Nodes]] = {}
        if self._a_star(start, found):
            return Found(list(found.values()), self._bounds.exact)
        guessed = [(cost - self._paid(nodes), nodes) for cost, nodes in self._beam(start)]
        for cost, nodes in sorted([*guessed, *known]):
            found.setdefault(self._spelling(nodes), (cost, nodes))
        return Found(sorted(found.values(), key=itemgetter(0))[: self._k], exact=False)

    def _paid(self, nodes: Iterable[int]) -> float:
        return 0.0 if self._penalties is None else float(self._penalties[list(nodes)].sum())

    def _a_star(self, start: int, found: dict[Hashable, tuple[float, Nodes]]) -> bool:
        """Fill `found` in order of cost. False if the work limit came first."""
        steps_from, work = self._bounds.steps, self._work
        limit = min(work + self._work_a_list, self._most_work)
        # An entry stands for one step out of a prefix and for all the less promising steps after
        # it. The prefix is the start of a list that the entries of one descent share. Among equal
        # bounds the newest comes first, so that ties are searched in depth.
        frontier: list[tuple[float, int, float, list[int], int, list[Step], int]] = []
        all_penalties = 0.0 if self._penalties is None else float(self._penalties.sum())
        if first := steps_from(start):
            frontier.append((first[0][0], 0, 0.0, [], 0, first, 0))
        while frontier and len(found) < self._k and work <= limit:
            bound, _, cost, shared, length, steps, index = heappop(frontier)
            prefix = shared[:length]
            if not steps:
                nodes = tuple(prefix)
                found.setdefault(self._spelling(nodes), (cost, nodes))
                continue
            visited = set(prefix)
            work += length // _NODES_A_STEP
            bound += _TIE
            while index < len(steps):
                rest, step_cost, node, state = steps[index]
                work += 1
                if node in visited:
                    index += 1
                    continue
                if cost + rest > bound:
                    heappush(frontier, (cost + rest, -work, cost, prefix, length, steps, index))
                    break
                if (index := index + 1) < len(steps):
                    next_best = cost + steps[index][0]
                    heappush(frontier, (next_best, -work, cost, prefix, length, steps, index))
                cost += step_cost
                if node == END and all_penalties:
                    # Bounds take all penalties as paid, so a finished path waits its true turn.
                    cost -= self._paid(prefix)
                    heappush(
                        frontier, (cost + all_penalties, -work - 1, cost, prefix, length, [], 0)
                    )
                    work += 1
                    break
                if node == END:
                    nodes = tuple(prefix)
                    found.setdefault(self._spelling(nodes), (cost, nodes))
                    break
                prefix.append(node)
                visited.add(node)
                length, steps, index = length + 1, steps_from(state), 0
        self._work = work
        return not frontier or len(found) == self._k

    def _beam(self, start: int) -> list[tuple[float, Nodes]]:
        """Some good paths, found by extending only the most promising prefixes of each length."""
        finished: list[tuple[float, Nodes]] = []
        beam: list[tuple[float, Nodes, int]] = [(0.0, (), start)]
        wide_until = self._work + _WIDE_BEAM_WORK
        while beam and self._work <= self._most_work:
            longer = []
            for cost, prefix, state in beam:
                steps, visited = self._bounds.steps(state), set(prefix)
                self._work += _BEAM_BRANCHES + (len(prefix) + len(steps)) // _NODES_A_STEP
                finished += [(cost + step[1], prefix) for step in steps if step[2] == END]
                visited.add(END)
                free = (step for step in steps if step[2] not in visited)
                longer += [
                    (cost + rest, cost + step_cost, prefix, node, target)
                    for rest, step_cost, node, target in islice(free, _BEAM_BRANCHES)
                ]
            width = _BEAM_WIDTH if self._work < wide_until else _NARROW_BEAM_WIDTH
            beam = [
                (cost, (*prefix, node), target)
                for _, cost, prefix, node, target in nsmallest(width, longer)
            ]
        return finished
