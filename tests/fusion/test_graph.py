from dataclasses import replace

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import WordpathError
from core.fusion import END, START, WordGraph, candidates, filippova, frequency
from core.records import make_item
from core.text import Cluster
from tests.fusion.graphs import graph_of

WORDS = ["the", "of", "cat", "dog", "saw", "ran", "park", ",", "."]
clusters = st.lists(
    st.lists(st.sampled_from(WORDS), min_size=1, max_size=8), min_size=1, max_size=5
)


@given(sentences=clusters)
def test_every_input_is_a_simple_path_whose_tokens_can_be_found_again(untagged_analyzer, sentences):
    graph = graph_of(untagged_analyzer, *sentences)
    for words, route in zip(sentences, graph.routes, strict=True):
        assert graph.network.is_path(route)
        assert [graph.nodes[node].word for node in route] == words
    for path in graph.shortest_paths(10):
        assert graph.nodes_at(path.positions) == path.nodes


@given(sentences=clusters)
def test_filippovas_costs_follow_her_formula(untagged_analyzer, sentences):
    graph = graph_of(untagged_analyzer, *sentences)
    routes = [(START, *route, END) for route in graph.routes]
    for (a, b), cost in zip(graph.edges, graph.filippova_costs, strict=True):
        count_a, count_b = (sum(node in route for route in routes) for node in (a, b))
        gaps = [route.index(b) - route.index(a) for route in routes if a in route and b in route]
        closeness = sum(1 / gap for gap in gaps if gap > 0)
        assert cost == pytest.approx((count_a + count_b) / closeness / (count_a * count_b))


@given(sentences=clusters)
def test_candidates_are_distinct_sentences(untagged_analyzer, sentences):
    graph = graph_of(untagged_analyzer, *sentences)
    spellings = [graph.spelling(path.nodes) for path in candidates(graph)]
    assert 0 < len(spellings) == len(set(spellings)) <= 20


def test_a_stop_word_merges_only_where_a_content_neighbour_is_shared(untagged_analyzer):
    graph = graph_of(untagged_analyzer, "cats of Rome", "dogs of Rome", "end of days")
    first, second, third = (route[1] for route in graph.routes)
    assert first == second != third


def test_a_repeated_word_goes_to_the_node_with_its_neighbours(untagged_analyzer):
    graph = graph_of(untagged_analyzer, "red bus passes blue bus", "blue bus stops")
    assert graph.routes[1][1] == graph.routes[0][4] != graph.routes[0][1]


def test_a_noun_and_a_verb_that_are_spelled_alike_stay_apart(analyzer):
    graph = graph_of(analyzer, "They plan a trip to Rome.", "The plan for Rome failed.")
    assert graph.routes[0][1] != graph.routes[1][1]


def test_copies_in_any_case_merge(analyzer):
    headline = "Orla unveils faster chip for cheap phones in Ostrabury"
    graph = graph_of(analyzer, headline.title(), headline.upper(), headline.lower(), headline)
    assert len(set(graph.routes)) == 1
    assert [path.text for path in candidates(graph)] == [headline]


def test_the_papers_graph_merges_on_the_word_alone(untagged_analyzer):
    sentences = "Orla in bid to buy Tindle", "Orla buys Tindle as boss stays as chief"
    graph = graph_of(untagged_analyzer, *sentences, merging="word")
    assert len(graph.nodes) == 2 + 11
    assert frequency(graph)[0].text == "Orla buys Tindle"
    bare = graph_of(untagged_analyzer, *sentences, merging="content-word")
    assert [bare.nodes[node].word for node in bare.routes[0]] == ["Orla", "bid", "buy", "Tindle"]


def test_filippova_takes_the_cheapest_per_word_with_eight_words_and_a_verb(analyzer):
    graph = graph_of(
        analyzer,
        "The town library reopened on Monday after a flood",
        "The old library reopened after a flood destroyed its rare books",
        "The library reopened",
        "A new roof for the town library and its rare books",
    )
    network = graph.to_networkx()
    ratios = []
    for path in nx.all_simple_paths(network, network.graph["start"], network.graph["end"]):
        tokens = [graph.nodes[node].token for node in path[1:-1]]
        if len(tokens) >= 8 and any(token.is_verb for token in tokens):
            ratios.append(nx.path_weight(network, path, "cost") / len(tokens))
    (best,) = filippova(graph)
    assert 1 < len(ratios) <= 50
    assert best.cost / best.words == pytest.approx(min(ratios))
    assert filippova(graph, 80)[0] == best


def test_the_rule_is_relaxed_for_short_headlines_without_a_verb(analyzer):
    paths = filippova(graph_of(analyzer, "Big storm in Tarnwick", "Another storm in Tarnwick"))
    assert paths.relaxed
    assert paths[0].text.endswith("storm in Tarnwick")


def test_a_slip_of_the_tagger_does_not_split_a_node(analyzer):
    cluster = analyzer.cluster(make_item("cluster", ["The library reopens today"] * 3))
    first, *others = cluster.sentences
    tokens = tuple(replace(one, pos="NOUN") if one.is_verb else one for one in first.tokens)
    graph = WordGraph(Cluster((replace(first, tokens=tokens), *others)))
    assert len(set(graph.routes)) == 1
    assert any(graph.network.is_verb)


@pytest.mark.parametrize("costs", [[1.0], [1.0] * 4, [1.0, float("nan"), 1.0]])
def test_costs_that_do_not_fit_the_edges_are_refused(untagged_analyzer, costs):
    with pytest.raises(WordpathError, match="each of its 3 edges"):
        graph_of(untagged_analyzer, "Fog lifts").shortest_paths(costs=costs)
