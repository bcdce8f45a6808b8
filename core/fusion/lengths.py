"""The length rule: decode the best sentence of every length, then choose among them."""

from __future__ import annotations

from itertools import pairwise

import numpy as np

from .agreement import path_stems
from .graph import Path, Paths, WordGraph
from .network import Floats
from .ranking import SentenceFeatures
from .search import cheapest_of_each_length
from .support import support_of

LENGTH_PRIOR = {"shared words": 1.0, "shared word pairs": 0.3}
"""Before any label: the sentence that would agree best with one more input."""

_SHORTEST = 5
_LONGEST = 40
_WORK_LIMIT = 12_000


def best_of_each_length(
    graph: WordGraph,
    costs: Floats,
    k: int = 1,
    max_words: int | None = None,
    work_limit: int = _WORK_LIMIT,
) -> Paths:
    """The `k` cheapest sentences of each plausible length, with a verb if any can have one."""
    inputs = sorted(support_of(graph).lengths)
    # Few good fusions are longer than a typical input, and long ones are the hard ones to prove.
    longest = min(inputs[len(inputs) // 2] + 4, max(_LONGEST, inputs[0]))
    longest = min(longest, max_words or longest)
    usual = range(min(_SHORTEST, longest), longest + 1)
    attempts = [(usual, graph.tagged), (usual, False), (range(1, usual.start), False)]
    for attempt, (lengths, need_verb) in enumerate(dict.fromkeys(attempts)):
        found = cheapest_of_each_length(
            graph.network,
            costs,
            lengths,
            k,
            need_verb=need_verb,
            spelling=graph.spelling,
            work_limit=work_limit,
        ).values()
        if paths := [path for of_length in found for path in graph.paths(of_length)]:
            exact = all(of_length.exact for of_length in found)
            return Paths(paths, exact=exact, relaxed=attempt > 0)
    return Paths()


def length_features(graph: WordGraph, paths: list[Path]) -> SentenceFeatures:
    """What the length rule sees. Most are shaped like an F1: a sum over words, divided by the
    length plus the length that a good answer is likely to have.
    """
    support = support_of(graph)
    words = np.array([path.words for path in paths], dtype=float)
    cost = np.array([path.cost for path in paths])
    stems = [path_stems(graph, path.nodes) for path in paths]
    shared = np.array(
        [
            sum(support.share(support.word_counts[stem]) for stem in dict.fromkeys(row))
            for row in stems
        ]
    )
    shared_pairs = np.array(
        [
            sum(support.share(support.pair_counts[pair]) for pair in dict.fromkeys(pairwise(row)))
            for row in stems
        ]
    )
    repeats = words - [len(set(row)) for row in stems]
    scale = 2 / (words + support.mean_length)
    columns = {
        "shared words": shared * scale,
        "shared word pairs": shared_pairs * scale,
        "words": words * scale,
        "repeated words": repeats * scale,
        "cost": cost * scale,
        "cost per word": cost / np.maximum(words, 1),
        "log words": np.log1p(words),
        "log words, squared": np.log1p(words) ** 2,
        "distance from the inputs' length": np.log((words + 1) / (support.mean_length + 1)) ** 2,
    }
    return SentenceFeatures(tuple(columns), np.column_stack(list(columns.values())))
