"""The cheapest simple paths under a rule, for costs of any sign.

A* runs over path prefixes, guided by `Bounds`. With no rule and no negative cost it returns the
list that Yen's algorithm does. The problem is NP-hard in general, so the search has a work limit,
past which a beam search finishes the list and the answer is marked as not proven best.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from heapq import heappop, heappush, nsmallest
from operator import itemgetter

from .bounds import Bounds, Step
from .network import END, Floats, Network, Nodes, Rule

WORK_LIMIT = 60_000
"""Steps of A* for one list of paths: about a tenth of a second."""
_WORK_A_PATH = 200
_BEAM_WIDTH = 48
_BEAM_BRANCHES = 6
_BEAM_STEPS = 1_500
_TIE = 1e-12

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
    """The `k` cheapest paths that meet the rule and repeat no node; fewer if fewer exist."""
    bounds = Bounds(network, costs, rule)
    return _search(bounds, bounds.start(), k, spelling, work_limit)


def cheapest_of_each_length(
    network: Network,
    costs: Floats,
    lengths: Iterable[int],
    k: int = 1,
    *,
    need_verb: bool = False,
    spelling: Spelling | None = None,
    work_limit: int = WORK_LIMIT,
) -> dict[int, Found]:
    """The `k` cheapest paths with each number of words. One table serves every length."""
    lengths = [length for length in lengths if length <= sum(network.is_word)]
    longest = max(lengths, default=0)
    bounds = Bounds(network, costs, Rule(longest, longest, need_verb))
    return {
        length: _search(bounds, bounds.start(longest - length), k, spelling, work_limit)
        for length in lengths
    }


def _search(bounds: Bounds, start: int, k: int, spelling: Spelling | None, limit: int) -> Found:
    found: dict[Hashable, tuple[float, Nodes]] = {}
    # An entry stands for one step out of a prefix and for all the less promising steps after it.
    # Among equal bounds the newest comes first, so that ties are searched in depth.
    frontier: list[tuple[float, int, float, Nodes, list[Step], int]] = []
    if first := bounds.steps(start):
        frontier.append((first[0][0], 0, 0.0, (), first, 0))
    work, limit = 0, limit + _WORK_A_PATH * (k - 1)
    while frontier and len(found) < k:
        if work > limit:
            return Found(_finish_by_beam(bounds, start, k, spelling, found), exact=False)
        bound, _, cost, prefix, steps, index = heappop(frontier)
        while index < len(steps):
            rest, step_cost, node, state = steps[index]
            work += 1
            if node in prefix:
                index += 1
                continue
            if cost + rest > bound + _TIE:
                heappush(frontier, (cost + rest, -work, cost, prefix, steps, index))
                break
            if index + 1 < len(steps):
                heappush(
                    frontier, (cost + steps[index + 1][0], -work, cost, prefix, steps, index + 1)
                )
            cost += step_cost
            if node == END:
                found.setdefault(spelling(prefix) if spelling else prefix, (cost, prefix))
                break
            prefix, steps, index = (*prefix, node), bounds.steps(state), 0
    return Found(list(found.values()), exact=True)


def _finish_by_beam(
    bounds: Bounds,
    start: int,
    k: int,
    spelling: Spelling | None,
    proven: dict[Hashable, tuple[float, Nodes]],
) -> list[tuple[float, Nodes]]:
    finished: list[tuple[float, Nodes]] = []
    beam: list[tuple[float, float, Nodes, int]] = [(0.0, 0.0, (), start)]
    for _ in range(_BEAM_STEPS):
        longer = []
        for _, cost, prefix, state in beam:
            steps = [step for step in bounds.steps(state) if step[2] not in prefix]
            finished += [(cost + step[1], prefix) for step in steps if step[2] == END]
            longer += [
                (cost + rest, cost + step_cost, (*prefix, node), target)
                for rest, step_cost, node, target in steps[:_BEAM_BRANCHES]
                if node != END
            ]
        beam = nsmallest(_BEAM_WIDTH, longer)
        if not beam:
            break
    found = dict(proven)
    for cost, nodes in sorted(finished):
        found.setdefault(spelling(nodes) if spelling else nodes, (cost, nodes))
    return sorted(found.values(), key=itemgetter(0))[:k]
