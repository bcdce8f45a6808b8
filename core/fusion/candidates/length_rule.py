"""Filippova's length and verb rule, and how it gives way when too few paths meet it."""

from __future__ import annotations

from collections.abc import Iterator

from ..graph.word_graph import Paths, WordGraph
from ..search.decoders import find_decoder
from ..search.network import Floats, Rule

MIN_WORDS = 8
CANDIDATES_SHOWN = 20
_STAGES = ((MIN_WORDS, True), (6, True), (MIN_WORDS, False), (4, True), (4, False), (1, False))


def weakening_rules(graph: WordGraph, max_words: int | None = None) -> Iterator[Rule]:
    """The rule, then ever weaker ones. The last asks only for the maximum."""
    rules = [
        Rule(min(least, max_words or least), max_words, need_verb and graph.tagged)
        for least, need_verb in _STAGES
    ]
    yield from dict.fromkeys([*rules, Rule(0, max_words)])


def sentences_under_rule(
    graph: WordGraph,
    costs: Floats,
    k: int,
    *,
    at_least: int,
    max_words: int | None = None,
    decoder: str = "search",
) -> list[Paths]:
    """Up to `k` distinct sentences, as one list for each rule that it took to find `at_least`."""
    stages: list[Paths] = []
    seen: set[tuple[str, ...]] = set()
    find = find_decoder(decoder)
    for rule in weakening_rules(graph, max_words):
        if len(seen) >= at_least or (seen and not rule.min_words):
            break
        found = graph.search(costs, k, rule, find)
        new = [path for path in found if graph.spelling(path.nodes) not in seen][: k - len(seen)]
        seen.update(graph.spelling(path.nodes) for path in new)
        stages.append(Paths(new, exact=found.exact, relaxed=bool(stages and new)))
        if not found.exact and len(seen) >= CANDIDATES_SHOWN:
            # It was the work limit that ended the list, so a weaker rule would not help.
            break
    return stages


def joined(stages: list[Paths], k: int) -> Paths:
    """The first `k` paths of several lists."""
    paths = Paths()
    for stage in stages:
        if len(paths) < k:
            paths += stage[: k - len(paths)]
            paths.exact &= stage.exact
            paths.relaxed |= stage.relaxed
    return paths


def candidates(graph: WordGraph, k: int = CANDIDATES_SHOWN, *, paper: bool = False) -> Paths:
    """What annotators choose from: the cheapest distinct sentences under Filippova's costs.

    Those that meet her rule come first, and others fill the list where there are too few. With
    `paper` they are as in Tzouridis and Brefeld: the cheapest under `frequency` costs, by no rule.
    """
    if paper:
        return graph.shortest_paths(k, distinct=True, costs=graph.frequency_costs)
    return joined(sentences_under_rule(graph, graph.filippova_costs, k, at_least=k), k)
