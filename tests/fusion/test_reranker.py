from itertools import pairwise

import numpy as np
import pytest
from sklearn.linear_model import Ridge

from core.files import read_sample
from core.fusion import LabelledGraph, Path, Reranker, WordGraph, project, train_reranker
from core.fusion.candidates.faults import faults
from core.fusion.candidates.pool import pool_of
from core.fusion.candidates.splices import sound_paths
from core.fusion.features.table import FeatureRows
from core.fusion.learners.ranking import fit_ranking
from tests.fusion.graphs import all_paths, graph_of


def sound_texts(graph):
    sound = sound_paths(graph)
    return {
        Path(graph, tuple(sound.base[one] for one in states), 0).text
        for states in all_paths(sound.network)
    }


def test_a_splice_is_sound_only_where_the_word_plays_the_same_part(analyzer):
    graph = graph_of(
        analyzer,
        "The company recalled the phones.",
        "The phones caught fire in bags.",
        "A large firm recalled its laptops.",
    )
    broken = "The company recalled the phones caught fire in bags."
    (path,) = [path for path in graph.shortest_paths(50) if path.text == broken]
    assert "a splice may break the grammar" in faults(graph, path.nodes)
    assert broken not in sound_texts(graph)
    assert "The company recalled its laptops." not in sound_texts(graph)
    assert "The phones caught fire." in sound_texts(graph)


def test_a_sound_path_neither_gains_nor_loses_a_negation(analyzer):
    graph = graph_of(
        analyzer, "The mayor will not close the school.", "The council will close the bridge."
    )
    assert all(("not" in text) == ("school" in text) for text in sound_texts(graph))


def test_a_path_may_leave_out_a_neutral_attribution_but_not_a_denial(analyzer):
    said = sound_texts(graph_of(analyzer, "Officials said the old bridge has collapsed."))
    denied = sound_texts(graph_of(analyzer, "Officials denied the old bridge has collapsed."))
    assert "The old bridge has collapsed." in said
    assert denied == {"Officials denied the old bridge has collapsed."}


def test_every_pair_of_words_in_a_pool_of_headlines_is_from_an_input(analyzer):
    for record in read_sample()[:10]:
        graph = WordGraph(analyzer.cluster(record.item))
        for nodes in pool_of(graph).paths:
            words = nodes[:-1] if graph.nodes[nodes[-1]].word in ".?!" else nodes
            assert all(edge in graph.network.edge_index for edge in pairwise(words))


def test_labels_teach_it_which_words_to_prefer(untagged_analyzer):
    def graph(subject):
        return graph_of(
            untagged_analyzer, f"{subject} slams new tax plan", f"{subject} criticises new tax plan"
        )

    for wanted, verb in enumerate(["slams", "criticises"]):
        graphs = [graph(f"Party{number}") for number in range(20)]
        labelled = [
            LabelledGraph(one, project(one, [(wanted, at) for at in range(5)])) for one in graphs
        ]
        assert verb in train_reranker(labelled).fuse(graph("Mayor"))[0].text


def taught_by_size(analyzer, wanted):
    """A reranker whose labels for 3 inputs and for 30 are `wanted`, and a new cluster of each."""

    def graph(subject, size):
        endings = ["slams tax plan", "hits tax plan", "may look at a tax plan again next year"]
        return graph_of(analyzer, *[f"{subject} {ending}" for ending in endings] * (size // 3))

    labelled = []
    for size, number in zip((3, 30), wanted, strict=True):
        for one in (graph(f"Party{party}", size) for party in range(15)):
            positions = [(number, at) for at in range(len(one.routes[number]))]
            labelled.append(LabelledGraph(one, project(one, positions)))
    return train_reranker(labelled), graph("Mayor", 3), graph("Mayor", 30)


def test_small_and_large_clusters_teach_their_own_words(untagged_analyzer):
    model, small, large = taught_by_size(untagged_analyzer, (0, 1))
    assert "slams" in model.fuse(small)[0].text
    assert "hits" in model.fuse(large)[0].text


def test_small_and_large_clusters_teach_their_own_lengths(untagged_analyzer):
    model, *graphs = taught_by_size(untagged_analyzer, (0, 2))
    assert [model.answer_length(pool_of(one)) for one in graphs] == pytest.approx([4, 10], rel=0.1)
    assert Reranker.from_json(model.to_json()) == model


def test_the_best_of_each_length_agrees_with_the_ranking(analyzer):
    graph = WordGraph(analyzer.cluster(read_sample()[0].item))
    ranked = Reranker().fuse(graph, 1000)
    for words, path in Reranker().each_length(graph).items():
        assert path == next(one for one in ranked if one.words == words)


def test_the_ranking_is_a_ridge_regression_within_pools():
    random = np.random.default_rng(0)
    pools = [(random.normal(size=(6, 3)), random.normal(size=6)) for _ in range(8)]
    weights = fit_ranking([(FeatureRows(("a", "b", "c"), x), y) for x, y in pools], {}, 2.0)
    centred = np.vstack([x - x.mean(axis=0) for x, _ in pools])
    scale = np.sqrt(centred.var(axis=0) + 1e-4)
    ridge = Ridge(alpha=2.0 * 6, fit_intercept=False)
    ridge.fit(centred / scale, np.concatenate([y for _, y in pools]))
    assert list(weights.values()) == pytest.approx(ridge.coef_ / scale)
