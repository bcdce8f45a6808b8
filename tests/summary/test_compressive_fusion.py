import pytest

from core.compression import CrfModel
from core.compression.features import BIAS
from core.records import make_item
from core.summary import fuse_by_compression
from core.text import count_words, write

MODEL = CrfModel({BIAS: -0.1}, ((0.5, 0), (0, 0.5)))
SENTENCES = [
    "On Monday, the council closed the bridge.",
    "The council closed the bridge after a storm.",
    "Angry drivers blamed the weather.",
    "The council closed the bridge, officials said.",
]


def test_the_shared_statement_wins_and_knows_its_source(analyzer):
    cluster = analyzer.cluster(make_item("cluster", SENTENCES))
    found = fuse_by_compression(cluster, MODEL, words=5, top=2)
    assert found[0].text == "The council closed the bridge."
    assert len({one.text for one in found}) == 2
    assert [one.score for one in found] == sorted((one.score for one in found), reverse=True)
    for one in found:
        assert write(cluster.tokens_at(one.positions)) == one.text
        assert one.exact
        assert not one.relaxed


@pytest.mark.parametrize("words", [None, 1])
@pytest.mark.parametrize(
    "sentences", [["Go"], ["!!"], ["of the", "to a"], ["Mill shuts"] * 3, ["?", "Ok"], SENTENCES]
)
def test_every_cluster_gets_a_sentence(analyzer, untagged_analyzer, sentences, words):
    for one in (analyzer, untagged_analyzer):
        cluster = one.cluster(make_item("cluster", sentences))
        [found] = fuse_by_compression(cluster, MODEL, words=words)
        assert found.text
        assert found.relaxed or count_words(cluster.tokens_at(found.positions)) <= (words or 8)


def test_a_large_cluster_is_searched_beyond_its_first_sentences(untagged_analyzer):
    noise = [f"item{number} lot{number} sold{number}" for number in range(200)]
    cluster = untagged_analyzer.cluster(make_item("cluster", noise + SENTENCES))
    assert "council closed the bridge" in fuse_by_compression(cluster, MODEL)[0].text
