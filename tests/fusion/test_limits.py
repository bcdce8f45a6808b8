"""Inputs on which an unlimited search, or graph building, would take very long."""

import random

import numpy as np
import pytest

from core.fusion import END, START, candidates
from core.fusion.search import a_star as search
from core.fusion.search import bounds
from core.fusion.search.a_star import cheapest_of_each_length, cheapest_paths
from core.fusion.search.network import Network, Rule
from tests.fusion.graphs import all_paths, cost_of, graph_of, random_network
from tests.fusion.test_search import random_case


@pytest.fixture
def tangle(untagged_analyzer):
    draw = random.Random(0)
    vocabulary = [f"word{number}" for number in range(120)]
    return graph_of(untagged_analyzer, *(" ".join(draw.sample(vocabulary, 90)) for _ in range(8)))


@pytest.fixture
def small_table(monkeypatch):
    monkeypatch.setattr(bounds, "_TABLE_WORK", 1)
    monkeypatch.setattr(bounds, "_LEAST_WORDS", 3)


@pytest.mark.parametrize(
    "limits",
    [
        {"_TABLE_WORK": 1, "_LEAST_WORDS": 2},
        {"_TABLE_WORK": 1, "_LEAST_RELAXATIONS": 2},
        {"_MOST_STEPS_KEPT": 5, "_STEPS_WHEN_FULL": 1},
    ],
)
def test_a_limit_that_changes_the_answer_is_always_admitted(monkeypatch, limits):
    for name, value in limits.items():
        monkeypatch.setattr(bounds, name, value)
    outcomes = set()
    for seed in range(300):
        network, costs, rule = random_case(seed)
        found = cheapest_paths(network, costs, 5, rule)
        legal = [nodes for nodes in all_paths(network) if network.meets(nodes, rule)]
        assert all(nodes in legal for _, nodes in found.paths)
        if found.exact:
            expected = sorted(cost_of(network, costs, nodes) for nodes in legal)[:5]
            assert [cost for cost, _ in found.paths] == pytest.approx(expected), seed
        outcomes.add(found.exact)
    assert outcomes == {True, False}


def test_a_huge_maximum_changes_nothing(tangle, small_table):
    paths = tangle.shortest_paths(5, max_words=100)
    assert paths.exact
    assert paths == tangle.shortest_paths(5)


def test_inputs_stand_in_when_the_search_is_cut_short(tangle, small_table):
    paths = tangle.shortest_paths(20, min_words=90)
    assert not paths.exact
    assert {path.nodes for path in paths} == set(tangle.routes)


def test_a_huge_k_stops_at_the_work_limit(tangle, monkeypatch):
    monkeypatch.setattr(search, "_MOST_WORK_A_LIST", 1)
    found = cheapest_paths(tangle.network, tangle.filippova_costs, 10**9, work_limit=1_000)
    assert found.paths
    assert not found.exact


def test_all_lengths_share_one_work_limit(tangle, monkeypatch):
    monkeypatch.setattr(search, "_MOST_WORK", 30_000)
    costs = -tangle.filippova_costs
    found = cheapest_of_each_length(tangle.network, costs, range(20, 100), work_limit=1_000)
    assert found[20].paths
    assert (found[99].paths, found[99].exact) == ([], False)


@pytest.mark.parametrize("token", ["buffalo", "the", ";"])
def test_one_token_repeated_still_gives_a_sentence(untagged_analyzer, token):
    graph = graph_of(untagged_analyzer, *[f"Go {f'{token} ' * 300}home"] * 4)
    assert all(map(graph.network.is_path, graph.routes))
    assert candidates(graph)


def test_no_path_has_a_longer_wordless_run_than_the_network_says():
    for seed in range(200):
        network = random_network(np.random.default_rng(seed), size=9)
        for nodes in all_paths(network):
            marks = "".join(" " if network.is_word[node] else "." for node in nodes)
            assert max(map(len, marks.split()), default=0) <= network.longest_wordless_run
    chain = Network([(START, 2), (2, 3), (3, 4), (4, END)], [False] * 5, [False] * 5)
    assert chain.longest_wordless_run == 3
    assert cheapest_paths(chain, np.ones(4), 1, Rule(0, 0)).paths == [(4.0, (2, 3, 4))]
