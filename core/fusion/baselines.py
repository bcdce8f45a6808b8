"""Fusion without training."""

from __future__ import annotations

from .graph import Path, Paths, WordGraph
from .network import Rule
from .rules import joined, sentences_under_rule
from .search import cheapest_paths

RERANKED = 50
"""How many of the cheapest paths Filippova reranks."""


def filippova(graph: WordGraph, k: int = 1, max_words: int | None = None) -> Paths:
    """Filippova (2010): of the 50 cheapest paths with 8 words and a verb, the cheapest per word."""
    stages = sentences_under_rule(
        graph, graph.filippova_costs, max(k, RERANKED), at_least=k, max_words=max_words
    )
    for stage in stages:
        # Asking for more alternatives must not change the answer.
        stage[:RERANKED] = sorted(stage[:RERANKED], key=cost_per_word)
    return joined(stages, k)


def frequency(graph: WordGraph, k: int = 1, max_words: int | None = None) -> Paths:
    """The baseline of Tzouridis and Brefeld: the cheapest path under (#a + #b) / #ab."""
    rule = Rule(min(1, sum(graph.network.is_word)), max_words)
    costs = graph.frequency_costs
    return graph.paths(cheapest_paths(graph.network, costs, k, rule, spelling=graph.spelling))


def cost_per_word(path: Path) -> float:
    return path.cost / max(path.words, 1)
