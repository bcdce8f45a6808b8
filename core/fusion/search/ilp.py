"""The integer program of Tzouridis and Brefeld (section 3.4), solved by HiGHS through PuLP.

As printed it only balances the flow, so under negative costs it takes cycles beside the path.
Here a node is entered at most once, and each cycle that turns up is cut off before solving again.
"""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from ...solver import solve
from .a_star import Found, Spelling, cheapest_paths
from .network import END, START, Floats, Network, Nodes, Rule

TIME_LIMIT = 10.0
"""Seconds for one list of paths."""


class _OutOfTimeError(Exception):
    pass


def integer_program_paths(
    network: Network,
    costs: Floats,
    k: int = 1,
    rule: Rule = Rule(),
    *,
    spelling: Spelling | None = None,
    seconds: float = TIME_LIMIT,
) -> Found:
    """The `k` cheapest paths, for costs of any sign. Each one found is forbidden in turn.

    When time runs out the search supplies the list, which is then marked as not proven best.
    """
    if START not in network.sources or END not in network.targets:
        return Found([], exact=True)
    deadline = time.monotonic() + seconds
    program = _PathProgram(network, costs, rule)
    found: dict[Hashable, tuple[float, Nodes]] = {}
    try:
        while len(found) < k and (nodes := program.cheapest(deadline)) is not None:
            cost = network.cost_of(nodes, costs)
            found.setdefault(spelling(nodes) if spelling else nodes, (cost, nodes))
            program.forbid(nodes)
    except _OutOfTimeError:
        for cost, nodes in cheapest_paths(network, costs, k, rule, spelling=spelling).paths:
            found.setdefault(spelling(nodes) if spelling else nodes, (cost, nodes))
        return Found(sorted(found.values())[:k], exact=False)
    return Found(list(found.values()), exact=True)


class _PathProgram:
    """One 0/1 variable an edge."""

    def __init__(self, network: Network, costs: Floats, rule: Rule) -> None:
        import pulp

        self._network = network
        self._program = pulp.LpProblem("path", pulp.LpMinimize)
        self._used = [
            self._program.add_variable(f"y{edge}", 0, 1, cat="Integer")
            for edge in range(len(network.edges))
        ]
        self._program += pulp.lpDot(costs.tolist(), self._used)
        self._into: defaultdict[int, list[int]] = defaultdict(list)
        out_of: defaultdict[int, list[int]] = defaultdict(list)
        for edge, (source, target) in enumerate(network.edges):
            out_of[source].append(edge)
            self._into[target].append(edge)
        for node in sorted({*out_of, *self._into}):
            entered, left = self._count(self._into[node]), self._count(out_of[node])
            self._program += left - entered == {START: 1, END: -1}.get(node, 0)
            self._program += entered <= int(node != START)
        words = self._visits(network.is_word)
        self._program += words >= rule.min_words
        if rule.max_words is not None:
            self._program += words <= rule.max_words
        if rule.need_verb:
            self._program += self._visits(network.is_verb) >= 1

    def cheapest(self, deadline: float) -> Nodes | None:
        """None if no path is left."""
        while (successors := self._solve(deadline)) is not None:
            path = _follow(successors, START)
            if not successors:
                return tuple(path[1:])
            while successors:
                self._cut_subtour(set(_follow(successors, min(successors))))
        return None

    def forbid(self, nodes: Nodes) -> None:
        edges = self._network.edges_of(nodes)
        self._program += self._count(edges) <= len(edges) - 1

    def _cut_subtour(self, cycle: set[int]) -> None:
        """A path that visits any of these nodes must come to them from outside."""
        sources = self._network.sources
        ways_in = [e for node in sorted(cycle) for e in self._into[node] if sources[e] not in cycle]
        for node in sorted(cycle):
            self._program += self._count(ways_in) >= self._count(self._into[node])

    def _solve(self, deadline: float) -> dict[int, int] | None:
        """The node after each node in the optimum, or None if there is no solution."""
        left = deadline - time.monotonic()
        outcome = solve(self._program, left, gapRel=0, gapAbs=0) if left > 0 else "out of time"
        if outcome == "infeasible":
            return None
        if outcome == "out of time":
            raise _OutOfTimeError
        edges = zip(self._network.edges, self._used, strict=True)
        return dict(edge for edge, used in edges if used.varValue > 0.5)

    def _visits(self, marked: Sequence[bool]) -> Any:
        return self._count(e for e, (_, node) in enumerate(self._network.edges) if marked[node])

    def _count(self, edges: Iterable[int]) -> Any:
        import pulp

        return pulp.lpSum(self._used[edge] for edge in edges)


def _follow(successors: dict[int, int], node: int) -> list[int]:
    """Take a path or a cycle out of `successors`."""
    nodes = []
    while node in successors:
        nodes.append(node)
        node = successors.pop(node)
    return nodes
