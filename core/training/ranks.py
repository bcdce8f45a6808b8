"""Accuracy and mean rank (Tzouridis and Brefeld, section 4.2), for any system that scores paths."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from ..fusion import Path, PathModel, Reranker, TaughtFuser, WordGraph, filippova, frequency
from ..fusion.baselines import cost_per_word
from ..fusion.search.network import Floats, Nodes


@dataclass(frozen=True)
class Ranker:
    fuse: Callable[[WordGraph], Sequence[Path]]
    """Its own answers, best first."""
    costs: Callable[[WordGraph, Sequence[Nodes]], Sequence[float]]
    """What it thinks of any paths. Lower is better."""


@dataclass(frozen=True)
class Placing:
    """How one gold path fared."""

    correct: bool
    """Whether the system's answer has the gold's words, in order."""
    rank: float


def place_gold(ranker: Ranker, graph: WordGraph, gold: Nodes, shown: Sequence[Path]) -> Placing:
    answers = ranker.fuse(graph)
    correct = bool(answers) and graph.spelling(answers[0].nodes) == graph.spelling(gold)
    return Placing(correct, rank_of_gold(ranker, graph, gold, shown))


def rank_of_gold(ranker: Ranker, graph: WordGraph, gold: Nodes, shown: Sequence[Path]) -> float:
    """Its rank among the candidates plus itself. Tied paths share the mean of their ranks."""
    words = graph.spelling(gold)
    rivals = [path.nodes for path in shown if graph.spelling(path.nodes) != words]
    costs = np.array(ranker.costs(graph, [gold, *rivals]))
    tied = np.isclose(costs[1:], costs[0], rtol=1e-9, atol=1e-12)
    return float(1 + ((costs[1:] < costs[0]) & ~tied).sum() + tied.sum() / 2)


def accuracy(placings: Sequence[Placing]) -> float:
    return fmean(placing.correct for placing in placings)


def mean_rank(placings: Sequence[Placing]) -> float:
    return fmean(placing.rank for placing in placings)


def model_ranker(model: PathModel | Reranker | TaughtFuser) -> Ranker:
    """For graphs that are merged as the model's were."""
    if isinstance(model, TaughtFuser) and not model.weights:
        return model_ranker(model.starter)

    def costs(graph: WordGraph, paths: Sequence[Nodes]) -> list[float]:
        found = model.path_costs(graph, paths)
        if isinstance(model, PathModel) and model.settings.length_rule:
            # Its costs were only ever trained to compare paths of about one length.
            found = found / [max(graph.network.words_in(nodes), 1) for nodes in paths]
        return list(found)

    return Ranker(model.fuse, costs)


def _priced(graph: WordGraph, paths: Sequence[Nodes], costs: Floats) -> list[Path]:
    return [Path(graph, path, float(costs[graph.network.edges_of(path)].sum())) for path in paths]


BASELINE_RANKERS = {
    "frequency": Ranker(
        frequency,
        lambda graph, paths: [path.cost for path in _priced(graph, paths, graph.frequency_costs)],
    ),
    "filippova": Ranker(
        filippova,
        lambda graph, paths: [*map(cost_per_word, _priced(graph, paths, graph.filippova_costs))],
    ),
}
