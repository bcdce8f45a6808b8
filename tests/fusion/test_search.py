from itertools import islice

import networkx as nx
import numpy as np
import pytest

from core.fusion import END, START
from core.fusion.search.a_star import cheapest_of_each_length, cheapest_paths
from core.fusion.search.network import Network, Rule
from tests.fusion.graphs import all_paths, cost_of, random_network


def random_case(seed):
    random = np.random.default_rng(seed)
    network = random_network(random, size=int(random.integers(4, 10)), density=0.45)
    costs = random.normal(random.choice([-0.5, 0.5, 4]), 1, len(network.edges))
    costs = costs.round() if seed % 4 == 0 else costs
    most = None if random.random() < 0.5 else int(random.integers(1, 6))
    return network, costs, Rule(int(random.integers(0, 4)), most, bool(random.random() < 0.5))


def test_exact_answers_equal_brute_force_for_signed_costs_and_any_rule():
    compared = 0
    for seed in range(600):
        network, costs, rule = random_case(seed)
        found = cheapest_paths(network, costs, 5, rule)
        legal = [nodes for nodes in all_paths(network) if network.meets(nodes, rule)]
        expected = sorted(cost_of(network, costs, nodes) for nodes in legal)[:5]
        assert found.exact
        assert [cost for cost, _ in found.paths] == pytest.approx(expected), seed
        assert len({nodes for _, nodes in found.paths}) == len(expected)
        for cost, nodes in found.paths:
            assert nodes in legal
            assert cost == pytest.approx(cost_of(network, costs, nodes))
        compared += len(expected)
    assert compared > 800


def test_the_best_of_each_length_equals_brute_force():
    for seed in range(200):
        network, costs, rule = random_case(seed)
        found = cheapest_of_each_length(network, costs, range(1, 7), need_verb=rule.need_verb)
        for length in range(1, 7):
            of_length = Rule(length, length, rule.need_verb)
            legal = [nodes for nodes in all_paths(network) if network.meets(nodes, of_length)]
            expected = sorted(cost_of(network, costs, nodes) for nodes in legal)[:1]
            paths = found[length].paths if length in found else []
            assert [cost for cost, _ in paths] == pytest.approx(expected), seed


def test_without_a_rule_the_list_is_yens():
    for seed in range(40):
        random = np.random.default_rng(seed)
        network = random_network(random, size=25, density=0.25)
        costs = random.random(len(network.edges))
        graph = nx.DiGraph()
        graph.add_weighted_edges_from(
            (*edge, cost) for edge, cost in zip(network.edges, costs, strict=True)
        )
        yen = islice(nx.shortest_simple_paths(graph, START, END, "weight"), 20)
        expected = [nx.path_weight(graph, path, "weight") for path in yen]
        found = cheapest_paths(network, costs, 20)
        assert [cost for cost, _ in found.paths] == pytest.approx(expected)


def test_one_negative_edge_does_not_mislead_it_as_it_does_dijkstra():
    network = Network([(START, END), (START, 2), (2, END)], [False, False, True], [False] * 3)
    assert cheapest_paths(network, np.array([1.0, 2.0, -2.0])).paths == [(0.0, (2,))]


def test_at_the_work_limit_it_gives_valid_paths_and_says_that_they_are_not_proven():
    random = np.random.default_rng(0)
    network = random_network(random, size=40, density=0.5)
    costs = random.normal(-1, 1, len(network.edges))
    rule = Rule(10, 20, True)
    found = cheapest_paths(network, costs, 3, rule, work_limit=500)
    assert not found.exact
    assert len(found.paths) == 3
    assert all(network.is_path(nodes) and network.meets(nodes, rule) for _, nodes in found.paths)


def test_answers_proven_under_lagrangian_bounds_equal_brute_force():
    proven = 0
    for seed in range(25):
        random = np.random.default_rng(seed)
        network = random_network(random, size=10, density=0.6)
        costs = random.normal(-0.5, 1, len(network.edges))
        paths = all_paths(network)
        options = {"need_verb": seed % 2 == 0, "work_limit": 3}
        plain = cheapest_of_each_length(network, costs, range(2, 7), **options)
        tightened = cheapest_of_each_length(network, costs, range(2, 7), prove=True, **options)
        for length, found in tightened.items():
            rule = Rule(length, length, options["need_verb"])
            expected = sorted(cost_of(network, costs, p) for p in paths if network.meets(p, rule))
            for cost, nodes in found.paths:
                assert cost == pytest.approx(cost_of(network, costs, nodes))
            if found.exact:
                assert [cost for cost, _ in found.paths] == pytest.approx(expected[:1]), seed
                proven += not plain[length].exact
    assert proven > 40
