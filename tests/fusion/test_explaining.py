from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

from core.fusion import FEATURE_SETS, PathModel, PathSettings, Reranker
from core.fusion.candidates.pool import Pool
from core.fusion.features.words import word_features
from core.fusion.graph.graphml import to_graphml
from core.fusion.learners.explaining import chance, chance_terms, cost_terms, edge_counts, total
from tests.fusion.graphs import graph_of


@pytest.fixture
def graph(analyzer):
    return graph_of(
        analyzer,
        "The old ferry returns to the island.",
        "The ferry returns, and returns are good.",
        "A ferry finally returns to service.",
    )


def random_weights(names):
    return dict(zip(names, np.random.default_rng(0).normal(size=len(names)).tolist(), strict=True))


@pytest.mark.parametrize("merging", ["filippova", "word"])
@pytest.mark.parametrize("features", ["rich", "1", "3"])
def test_an_edges_terms_sum_to_its_cost_largest_first(graph, features, merging):
    own = graph.merged_by(merging)
    weights = random_weights(FEATURE_SETS[features](own).features)
    model = PathModel(PathSettings(features=features, merging=merging), weights, Reranker())
    costs = dict(zip(own.edges, model.costs(own), strict=True))
    explained = cost_terms(graph, model)
    assert len(explained) == len(graph.edges) or own is not graph
    assert len(explained) > len(graph.edges) / 2
    for edge, terms in explained.items():
        same = tuple((*own.nodes_at(graph.nodes[node].occurrences), node)[0] for node in edge)
        assert total(terms) == pytest.approx(costs[same])
        sizes = [abs(term.amount) for term in terms]
        assert sizes == sorted(sizes, reverse=True)


def test_the_counts_give_both_baselines_costs(graph):
    first, second, together, closeness = np.array([*edge_counts(graph).values()]).T
    assert (first + second) / closeness / (first * second) == pytest.approx(graph.filippova_costs)
    assert (first + second) / together == pytest.approx(graph.frequency_costs)


def test_a_words_terms_give_the_rerankers_chance(graph):
    model = Reranker(random_weights(word_features(graph).features), random_weights(graph.stems))
    explained = chance_terms(graph, model)
    assert len(explained) == graph.network.word_count
    for node, terms in explained.items():
        assert [chance(terms)] == pytest.approx(model.word_chances(Pool(graph, [(node,)])))


def test_graphml_loads_whatever_the_words_hold(graph):
    graph.nodes[2] = replace(graph.nodes[2], word='<a&"é😀]]>\x00\x1b\ud800\uffff')
    loaded = nx.parse_graphml(
        to_graphml(graph, {"cost_ssvm": {graph.edges[0]: -1.5}}, {"chance_crf": {2: 0.25}}), int
    )
    assert loaded.nodes[2]["word"] == '<a&"é😀]]>' + "\ufffd" * 4
    assert loaded.nodes[2]["chance_crf"] == 0.25
    assert set(loaded.edges) == set(graph.edges)
    assert loaded.edges[graph.edges[0]]["cost_ssvm"] == -1.5
