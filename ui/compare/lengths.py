"""Each system's best sentence of every length."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from core.compression import CrfModel, best_compressions
from core.fusion import Path, PathModel, Reranker, TaughtFuser, WordGraph, keyphrase, shortest
from core.fusion.baselines import RERANKED
from core.fusion.candidates.lengths import best_of_each_length, plausible_lengths
from core.fusion.support import support_of
from core.systems import FusionResult, Runner
from core.text import Position, count_words

from .reasons import cluster_context

Positions = tuple[Position, ...]

_STAND_INS = 8


def each_length(runner: Runner, graph: WordGraph, answer: FusionResult) -> dict[int, Positions]:
    """By number of words. At its own length, a system's best is its answer."""
    model = runner.model and runner.model.parameters
    if isinstance(model, CrfModel):
        found = list(_compressions(graph, model, answer.positions[0][0]))
    elif isinstance(model, PathModel | Reranker | TaughtFuser):
        found = [path.positions for path in model.each_length(graph).values()]
    else:
        found = [path.positions for path in _baseline_paths(runner.system.name, graph)]
    best: dict[int, Positions] = {}
    for positions in (answer.positions, *found):
        best.setdefault(count_words(graph.cluster.tokens_at(positions)), positions)
    return best


def _baseline_paths(name: str, graph: WordGraph) -> Iterable[Path]:
    """Of two with the same length, the better comes first."""
    if name == "shortest":
        return shortest(graph, len(graph.routes))
    if name == "frequency":
        return best_of_each_length(graph, graph.frequency_costs)
    reranked = keyphrase(graph, RERANKED) if name == "keyphrase" else ()
    return [*reranked, *best_of_each_length(graph, graph.filippova_costs)]


def _compressions(graph: WordGraph, model: CrfModel, chosen: int) -> Iterator[Positions]:
    """For each length, the longest grammatical compression that fits of the chosen sentence.

    Where it has none, the most typical of the other sentences that has one stands in.
    """
    sentences, context = graph.cluster.sentences, graph.remembered(cluster_context)
    typical = (-support_of(graph).centrality).argsort(kind="stable")[:_STAND_INS].tolist()
    for words in filter(None, plausible_lengths(graph)):
        for number in dict.fromkeys([chosen, *typical]):
            best, *_ = best_compressions(
                sentences[number], model, words=words, target=words, context=context
            )
            if not best.relaxed:
                yield tuple((number, index) for index, kept in enumerate(best.keep) if kept)
                break
