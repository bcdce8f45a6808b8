import numpy as np

from core.fusion import FEATURE_SETS
from tests.fusion.graphs import graph_of


def by_words(graph):
    values = FEATURE_SETS["2"](graph).values
    words = [node.word.lower() for node in graph.nodes]
    return {(words[a], words[b]): row for (a, b), row in zip(graph.edges, values, strict=True)}


def test_set_2_extends_set_1_with_similarity_and_background_ratios(untagged_analyzer):
    graph = graph_of(untagged_analyzer, "one of the walrus ferry boats", "a ferry in port")
    assert np.array_equal(FEATURE_SETS["2"](graph).values[:, :2], FEATURE_SETS["1"](graph).values)
    rows = by_words(graph)
    assert rows["ferry", "boats"][2] == 0.5
    assert rows["ferry", "in"][2] == 0
    assert 0 < rows["of", "the"][3] < 1 < 5 < rows["walrus", "ferry"][3] < 9


def test_other_languages_get_the_values_of_an_edge_without_words(untagged_analyzer):
    rows = by_words(graph_of(untagged_analyzer, "le car part du port", language="fr"))
    english = by_words(graph_of(untagged_analyzer, "the car"))
    assert {tuple(row[2:]) for row in rows.values()} == {tuple(english["start", "the"][2:])}
