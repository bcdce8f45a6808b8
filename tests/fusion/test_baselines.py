import random
from itertools import combinations

import networkx as nx
import pytest

from core import fuse
from core.fusion import filippova, keyphrase, shortest
from core.fusion.keyphrases import keyphrase_score, keyphrases, text_rank
from tests.fusion.graphs import graph_of

FERRY = (
    "The old harbour ferry sailed to the island at dawn with a new captain",
    "The old harbour ferry sailed to the island at dawn",
    "A ferry sailed to the island at dawn",
)


def test_text_rank_is_pagerank_over_shared_sentences():
    draw = random.Random(0)
    sentences = [draw.sample("abcdefghijkl", draw.randint(2, 5)) for _ in range(15)]
    links = nx.MultiGraph(pair for sentence in sentences for pair in combinations(sentence, 2))
    expected = {word: rank * len(links) for word, rank in nx.pagerank(links, tol=1e-10).items()}
    assert text_rank(sentences) == pytest.approx(expected, abs=1e-4)


def test_keyphrases_are_runs_of_nouns_and_adjectives_with_none_inside_another(analyzer):
    scores = keyphrases(graph_of(analyzer, *FERRY).cluster)
    assert set(scores) == {("old", "harbour", "ferry"), ("island",), ("dawn",), ("new", "captain")}
    assert keyphrase_score(scores, ("a", "new", "dawn", "dawn")) == 1 + scores["dawn",]


@pytest.mark.parametrize("tags", ["analyzer", "untagged_analyzer"])
def test_keyphrase_prefers_the_path_with_more_keyphrases(request, tags):
    plain = "The ferry sailed to the island at dawn as it always does"
    informative = "The ferry sailed to the island at dawn with a new harbour pilot"
    graph = graph_of(request.getfixturevalue(tags), plain, informative)
    assert (filippova(graph)[0].text, keyphrase(graph)[0].text) == (plain, informative)


def test_shortest_lists_each_input_with_words_once_by_length(analyzer):
    graph = graph_of(analyzer, "...", *FERRY, FERRY[2] + "!")
    assert [path.text for path in shortest(graph, 9)] == list(FERRY[::-1])
    assert [path.text for path in shortest(graph, 9, max_words=9)] == [FERRY[2]]


def test_shortest_falls_back_when_no_input_is_short_enough():
    result = fuse(FERRY, "shortest", words=3)
    assert (len(result.text.split()), result.exact) == (3, False)
