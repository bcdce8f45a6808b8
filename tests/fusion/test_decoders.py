import numpy as np
import pytest

from core.fusion import DECODERS, END, START, candidates, frequency
from core.fusion.search.a_star import cheapest_paths
from core.fusion.search.ilp import integer_program_paths
from core.fusion.search.network import Network, Rule
from core.fusion.search.yen import yen_paths
from tests.fusion.graphs import all_paths, cost_of, graph_of, random_network


def random_case(seed, size, mean_cost):
    random = np.random.default_rng(seed)
    network = random_network(random, size, density=3.5 / size)
    most = None if random.random() < 0.5 else int(random.integers(2, 8))
    rule = Rule(int(random.integers(0, 4)), most, bool(random.random() < 0.5))
    return network, random.normal(mean_cost, 1, len(network.edges)), rule


def network_of(costs):
    is_word = [node > END for node in range(1 + max(map(max, costs)))]
    network = Network(costs, is_word, [False] * len(is_word))
    return network, np.array([float(costs[edge]) for edge in network.edges])


def costs_in(found):
    return [cost for cost, _ in found.paths]


@pytest.mark.parametrize(("name", "mean_cost"), [("ilp", 0), ("yen", 1.2), ("yen", 5)])
def test_the_search_agrees_with_the_papers_decoders(name, mean_cost):
    compared = 0
    for seed in range(40):
        network, costs, rule = random_case(seed, 6 + seed % 8, mean_cost)
        found = DECODERS[name](network, costs, 3, rule, spelling=None)
        assert found.exact or name == "yen"
        assert costs_in(found) == pytest.approx(costs_in(cheapest_paths(network, costs, 3, rule)))
        for cost, nodes in found.paths:
            assert network.is_path(nodes)
            assert network.meets(nodes, rule)
            assert cost == pytest.approx(cost_of(network, costs, nodes))
        compared += found.exact * len(found.paths)
    assert compared > 40


def test_the_integer_program_takes_no_detached_cycle():
    """The program as printed adds the cycle of nodes 2 and 3 to the direct edge, and gives -1."""
    case = network_of({(START, END): 1, (START, 2): 5, (3, END): 5, (2, 3): -1, (3, 2): -1})
    found = integer_program_paths(*case, 5)
    assert (found.paths, found.exact) == ([(1.0, ()), (9.0, (2, 3))], True)


def test_the_integer_program_out_of_time_gives_a_valid_path_that_is_not_exact():
    network, costs, _ = random_case(3, 9, 0)
    found = integer_program_paths(network, costs, seconds=0)
    assert not found.exact
    assert found.paths[0][1] in all_paths(network)


def test_yen_is_not_misled_by_a_negative_edge():
    found = yen_paths(*network_of({(START, END): 1, (START, 2): 2, (2, END): -2}))
    assert (found.paths, found.exact) == ([(0.0, (2,))], True)


def test_yen_proves_nothing_on_a_negative_cycle():
    found = yen_paths(*network_of({(START, 2): 5, (3, END): 5, (2, 3): -1, (3, 2): -1}))
    assert (found.paths, found.exact) == ([(9.0, (2, 3))], False)


def test_yen_gives_up_when_the_rule_rejects_too_many_paths():
    order = [START, *range(2, 32), END]
    edges = {(a, b): 1 for index, a in enumerate(order) for b in order[index + 1 :]}
    found = yen_paths(*network_of(edges), 1, Rule(min_words=30), most_rejected=10)
    assert (costs_in(found), found.exact) == ([31.0], False)


def test_every_decoder_lists_the_papers_candidates(untagged_analyzer):
    sentences = "Orla buys Tindle", "Orla buys Tindle!", "Rich Orla buys Tindle at last"
    graph = graph_of(untagged_analyzer, *sentences, merging="word")
    shown = {path.text: path.cost for path in candidates(graph, paper=True)}
    assert next(iter(shown)) == "Orla buys Tindle"
    assert len(shown) == 4
    for name in DECODERS:
        listed = frequency(graph, 20, decoder=name)
        assert {path.text: path.cost for path in listed} == pytest.approx(shown)
