"""Decoding the best sentence of every length, for a `PathModel` to choose among."""

from __future__ import annotations

from ..graph.word_graph import Paths, WordGraph
from ..search.a_star import cheapest_of_each_length
from ..search.network import Floats
from ..support import support_of

_SHORTEST = 5
_LONGEST = 40
_WORK_LIMIT = 1_500


def plausible_lengths(graph: WordGraph, max_words: int | None = None) -> range:
    """Few good fusions are longer than a typical input, and long ones are hard to prove best."""
    inputs = sorted(support_of(graph).lengths)
    longest = min(inputs[len(inputs) // 2] + 4, max(_LONGEST, inputs[0]))
    longest = min(longest, max_words or longest)
    return range(min(_SHORTEST, longest), longest + 1)


def best_of_each_length(graph: WordGraph, costs: Floats) -> Paths:
    """The cheapest sentence of each plausible length, with a verb if any can have one."""
    usual = plausible_lengths(graph)
    attempts = [(usual, graph.tagged), (usual, False), (range(1, usual.start), False)]
    for attempt, (lengths, need_verb) in enumerate(dict.fromkeys(attempts)):
        found = cheapest_of_each_length(
            graph.network,
            costs,
            lengths,
            need_verb=need_verb,
            spelling=graph.spelling,
            work_limit=_WORK_LIMIT,
            prove=True,
        ).values()
        if paths := [path for of_length in found for path in graph.paths(of_length)]:
            exact = all(of_length.exact for of_length in found)
            return Paths(paths, exact=exact, relaxed=attempt > 0)
    return Paths()
