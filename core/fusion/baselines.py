"""Fusion without training."""

from __future__ import annotations

from collections.abc import Callable

from .candidates.length_rule import joined, sentences_under_rule
from .graph.word_graph import Path, Paths, WordGraph
from .keyphrases import keyphrase_score, keyphrases
from .search.decoders import find_decoder
from .search.network import Rule

RERANKED = 50
"""How many of the cheapest paths Filippova reranks."""


def filippova(
    graph: WordGraph, k: int = 1, max_words: int | None = None, decoder: str = "search"
) -> Paths:
    """Filippova (2010): of the 50 cheapest paths with 8 words and a verb, the cheapest per word."""
    return _reranked(graph, cost_per_word, k, max_words, decoder)


def keyphrase(
    graph: WordGraph, k: int = 1, max_words: int | None = None, decoder: str = "search"
) -> Paths:
    """Boudin and Morin (2013): of Filippova's 50, the least cost / (length x keyphrase score)."""
    scores = keyphrases(graph.cluster)

    def cost_per_word_and_keyphrase(path: Path) -> float:
        return cost_per_word(path) / keyphrase_score(scores, graph.spelling(path.nodes))

    return _reranked(graph, cost_per_word_and_keyphrase, k, max_words, decoder)


def frequency(
    graph: WordGraph, k: int = 1, max_words: int | None = None, decoder: str = "search"
) -> Paths:
    """The baseline of Tzouridis and Brefeld: the cheapest path under (#a + #b) / #ab."""
    rule = Rule(min(1, graph.network.word_count), max_words)
    return graph.search(graph.frequency_costs, k, rule, find_decoder(decoder))


def shortest(graph: WordGraph, k: int = 1, max_words: int | None = None) -> Paths:
    """The distinct input sentences with fewest words, the earlier first. The cost is the length."""
    inputs = [Path(graph, route, graph.network.words_in(route)) for route in graph.routes]
    distinct: dict[tuple[str, ...], Path] = {}
    for path in [path for path in inputs if path.words] or inputs:
        if max_words is None or path.words <= max_words:
            distinct.setdefault(graph.spelling(path.nodes), path)
    return Paths(sorted(distinct.values(), key=lambda path: path.cost)[:k])


def cost_per_word(path: Path) -> float:
    return path.cost / max(path.words, 1)


def _reranked(
    graph: WordGraph, score: Callable[[Path], float], k: int, max_words: int | None, decoder: str
) -> Paths:
    stages = sentences_under_rule(
        graph,
        graph.filippova_costs,
        max(k, RERANKED),
        at_least=k,
        max_words=max_words,
        decoder=decoder,
    )
    for stage in stages:
        # Asking for more alternatives must not change the answer.
        stage[:RERANKED] = sorted(stage[:RERANKED], key=score)
    return joined(stages, k)
