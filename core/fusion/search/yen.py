"""Yen's algorithm (1971) through NetworkX, as Tzouridis and Brefeld decode."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from contextlib import suppress

import numpy as np

from .a_star import Found, Spelling, cheapest_paths
from .network import END, START, Floats, Network, Nodes, Rule

MOST_REJECTED = 200
"""How many of Yen's paths may break the rule, or repeat a sentence, before it gives up."""


def yen_paths(
    network: Network,
    costs: Floats,
    k: int = 1,
    rule: Rule = Rule(),
    *,
    spelling: Spelling | None = None,
    most_rejected: int = MOST_REJECTED,
) -> Found:
    """The first `k` paths of Yen's list that meet the rule.

    The algorithm is wrong for negative costs, so they are first shifted away. Where a negative
    cycle prevents that, or the rule rejects too many paths, the search supplies the list, which is
    then marked as not proven best.
    """
    found: dict[Hashable, tuple[float, Nodes]] = {}
    if (shifted := _without_negative_costs(network, costs)) is not None:
        for tried, nodes in enumerate(_yens_list(network, shifted), start=1):
            if network.meets(nodes, rule):
                cost = network.cost_of(nodes, costs)
                found.setdefault(spelling(nodes) if spelling else nodes, (cost, nodes))
            if len(found) == k or tried - len(found) > most_rejected:
                break
        else:
            return Found(list(found.values()), exact=True)
    if len(found) == k:
        return Found(list(found.values()), exact=True)
    return Found(cheapest_paths(network, costs, k, rule, spelling=spelling).paths, exact=False)


def _without_negative_costs(network: Network, costs: Floats) -> Floats | None:
    """Johnson's reweighting, which keeps the order of paths. None if a cycle is negative."""
    potentials = np.zeros(network.size)
    for _ in range(network.size + 1):
        reached = potentials[network.sources] + costs
        if (reached >= potentials[network.targets]).all():
            return reached - potentials[network.targets]
        np.minimum.at(potentials, network.targets, reached)
    return None


def _yens_list(network: Network, costs: Floats) -> Iterator[Nodes]:
    import networkx as nx

    graph = nx.DiGraph()
    graph.add_nodes_from((START, END))
    for edge, cost in zip(network.edges, costs.tolist(), strict=True):
        graph.add_edge(*edge, cost=cost)
    with suppress(nx.NetworkXNoPath):
        for path in nx.shortest_simple_paths(graph, START, END, "cost"):
            yield tuple(path[1:-1])
