"""Finding the path that a label or a reference means.

A label names tokens, and another tagger or graph builder may leave them without a path. Most
references never were one. Either is then projected onto the path that is most like it.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...text import Position, stems_of
from ..graph.word_graph import WordGraph
from ..search.a_star import cheapest_of_each_length
from ..search.network import Nodes
from ..similarity import Target, path_stems

_LEAST_SIMILARITY = 0.1
_TRIED_AT_EACH_LENGTH = 3
_WORK_LIMIT = 1_500
_LONGEST = 60


@dataclass(frozen=True)
class Gold:
    """The path that training aims for."""

    nodes: Nodes
    target: Target
    exact: bool
    """Whether it has just the words that were asked for."""


@dataclass(frozen=True)
class LabelledGraph:
    graph: WordGraph
    gold: Gold
    shown: Sequence[Nodes] = ()
    """The candidates that the annotator chose among."""


def project(graph: WordGraph, positions: Sequence[Position] | None = None) -> Gold | None:
    """The path of the tokens at `positions` or, without them, of the cluster's references.

    None if no path has enough in common with them to learn from.
    """
    if positions is None:
        references = graph.cluster.references
        target = Target(
            [
                stems_of(token for sentence in reference.sentences for token in sentence.tokens)
                for reference in references
            ]
        )
    else:
        nodes = graph.nodes_at(positions)
        target = Target([path_stems(graph, nodes)])
        if target.sentences and graph.network.is_path(nodes):
            return Gold(nodes, target, exact=True)
    if not target.sentences:
        return None
    scored = [(target.similarity(path_stems(graph, path)), path) for path in _near(graph, target)]
    similarity, nodes = max(scored, default=(0.0, ()), key=lambda pair: pair[0])
    if similarity < _LEAST_SIMILARITY:
        return None
    return Gold(nodes, target, exact=path_stems(graph, nodes) in target.sentences)


def _near(graph: WordGraph, target: Target) -> list[Nodes]:
    """For each plausible length, the paths that collect most of the target's words and pairs."""
    stems = graph.stems
    shares = np.array([target.word_share(stem) for stem in stems])
    pairs = np.array([target.pair_share(stems[a], stems[b]) for a, b in graph.edges])
    # Among paths with the same words, prefer the well-trodden one.
    costs = -shares[graph.network.targets] - pairs / 2 + 0.01 / np.array(graph.edge_counts)
    shortest_input = min(map(graph.network.words_in, filter(None, graph.routes)))
    longest = min(max(max(map(len, target.sentences)) + 6, shortest_input), _LONGEST)
    found = cheapest_of_each_length(
        graph.network, costs, range(1, longest + 1), _TRIED_AT_EACH_LENGTH, work_limit=_WORK_LIMIT
    )
    return [nodes for of_length in found.values() for _, nodes in of_length.paths]
