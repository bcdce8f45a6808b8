from scipy.stats import rankdata

from core.fusion import candidates
from core.training.ranks import BASELINE_RANKERS, Placing, accuracy, mean_rank, place_gold
from tests.fusion.graphs import graph_of


def test_the_gold_is_ranked_among_the_candidates_plus_itself_with_ties_averaged(untagged_analyzer):
    sentences = "Orla buys Tindle", "Fenn buys Marrow", "Orla buys Tindle at last", "Gale buys it"
    graph = graph_of(untagged_analyzer, *sentences, merging="word")
    shown = candidates(graph, paper=True)
    ranker = BASELINE_RANKERS["frequency"]
    placings = [place_gold(ranker, graph, path.nodes, shown) for path in shown]
    expected = rankdata([round(path.cost, 9) for path in shown]).tolist()
    assert len(set(expected)) < len(expected)
    assert [placing.rank for placing in placings] == expected
    assert sum(placing.correct for placing in placings) == 1
    assert place_gold(ranker, graph, shown[-1].nodes, shown[:2]) == Placing(False, 3)
    assert (accuracy(placings), mean_rank(placings)) == (1 / len(shown), (len(shown) + 1) / 2)
