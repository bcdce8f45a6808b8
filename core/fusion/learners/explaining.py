"""Why an edge is cheap or dear, and why a word is likely to be in a label."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import compress, pairwise
from typing import NamedTuple

from ...features import Feature, Templates, logistic
from ..features import FEATURE_SETS
from ..features.table import weight_vector
from ..features.words import BIAS, word_features
from ..graph.word_graph import WordGraph
from ..search.network import END, START
from ..support import support_of
from .path_model import PathModel
from .reranker import Reranker

_STEM_OFFSET = Templates().plain("stem offset", "particular words", "this very word")

Edge = tuple[int, int]


class Term(NamedTuple):
    feature: Feature
    weight: float
    value: float

    @property
    def amount(self) -> float:
        return self.weight * self.value


class EdgeCounts(NamedTuple):
    """What the baselines know of an edge from a to b."""

    first: int
    second: int
    together: int
    closeness: float
    """The sum over sentences of 1 / the distance from a forward to b."""


def edge_counts(graph: WordGraph) -> dict[Edge, EdgeCounts]:
    """Filippova's cost is (first + second) / closeness / (first x second), her equation 4."""
    counts = graph.node_counts
    return {
        (a, b): EdgeCounts(counts[a], counts[b], together, closeness)
        for (a, b), together, closeness in zip(
            graph.edges, graph.edge_counts, graph.closeness, strict=True
        )
    }


def cost_terms(graph: WordGraph, model: PathModel) -> dict[Edge, list[Term]]:
    """For each edge, the terms that sum to its learned cost, the largest first.

    A model that merges words by another rule prices the edge that joins the same two tokens in its
    own graph. An edge that has no such counterpart is left out.
    """
    own = graph.merged_by(model.settings.merging)
    table = own.remembered(FEATURE_SETS[model.settings.features])
    weights = weight_vector(model.weights, table.features).tolist()
    columns, values = table.columns.tolist(), table.values.tolist()
    return {
        edge: _largest_first(
            Term(table.features[column], weights[column], value)
            for column, value in zip(columns[row], values[row], strict=True)
        )
        for edge, row in _counterparts(graph, own).items()
    }


def chance_terms(graph: WordGraph, model: Reranker) -> dict[int, list[Term]]:
    """For each word's node, the terms that sum to its log odds of being in a label.

    Features that are the same for every word of the cluster say nothing of one, and are one term.
    """
    table = graph.remembered(word_features)
    weights = weight_vector(model.word_weights, table.features).tolist()
    varies = (table.values != table.values[0]).any(axis=0)
    found = {}
    for node, stem in enumerate(graph.stems):
        if stem:
            terms = [*map(Term, table.features, weights, table.values[node].tolist())]
            shared = Term(BIAS, total(compress(terms, ~varies)), 1.0)
            offset = Term(_STEM_OFFSET, model.offset(stem, support_of(graph).many), 1.0)
            found[node] = _largest_first([shared, offset, *compress(terms, varies)])
    return found


def total(terms: Iterable[Term]) -> float:
    return sum((term.amount for term in terms), 0.0)


def chance(terms: Iterable[Term]) -> float:
    """The probability whose log odds the terms sum to."""
    return float(logistic(total(terms)))


def _largest_first(terms: Iterable[Term]) -> list[Term]:
    return sorted((term for term in terms if term.amount), key=lambda term: -abs(term.amount))


def _counterparts(graph: WordGraph, other: WordGraph) -> dict[Edge, int]:
    """For an edge of one graph of a cluster, the number of the same step in another."""
    numbers = {edge: number for number, edge in enumerate(other.edges)}
    edges, found = set(graph.edges), dict[Edge, int]()
    for number, sentence in enumerate(graph.cluster.sentences):
        nodes = [
            (ours[0], next(iter(other.nodes_at([(number, index)])), -1))
            for index in range(len(sentence))
            if (ours := graph.nodes_at([(number, index)]))
        ]
        for (a, other_a), (b, other_b) in pairwise([(START, START), *nodes, (END, END)]):
            if (a, b) in edges and (other_a, other_b) in numbers:
                found.setdefault((a, b), numbers[other_a, other_b])
    return found
