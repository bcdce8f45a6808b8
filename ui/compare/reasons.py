"""What each system makes of every edge or word of a graph, as reasons.js shows it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import Any

from core.compression import CrfModel, DocumentContext, document_frequencies, keep_probabilities
from core.fusion import PathModel, Reranker, TaughtFuser, WordGraph
from core.fusion.learners.explaining import (
    Edge,
    Term,
    chance,
    chance_terms,
    cost_terms,
    edge_counts,
    total,
)
from core.fusion.personal.explaining import overtaking
from core.fusion.personal.features import OF_LENGTH
from core.systems import Runner

_TERMS_SHOWN = 5


@dataclass(frozen=True)
class Reasons:
    kind: str
    """The name of the function in reasons.js that shows them."""
    details: Any = None
    costs: Mapping[Edge, float] = field(default_factory=dict)
    chances: Mapping[int, float] = field(default_factory=dict)
    layer: Any = None
    """Of a taught model: why its sentence beats its starter's. The rest is then the starter's."""

    def to_json(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "details": self.details,
            "layer": self.layer,
            "costs": {_key(edge): _rounded(cost) for edge, cost in self.costs.items()},
            "chances": {node: _rounded(one) for node, one in self.chances.items()},
        }


def reasons_of(runner: Runner, graph: WordGraph) -> Reasons:
    model = runner.model and runner.model.parameters
    if not isinstance(model, TaughtFuser):
        return _reasons(runner, model, graph)
    reasons = _reasons(runner, model.starter, graph)
    return replace(reasons, layer=_layer(graph, model)) if model.weights else reasons


def _layer(graph: WordGraph, model: TaughtFuser) -> dict[str, Any]:
    starter, taught, terms = overtaking(graph, model)
    amounts: defaultdict[str, float] = defaultdict(float)
    for term in terms:
        name = f"{'' if term.value > 0 else 'less of: '}{term.feature.describe()}"
        if term.feature.template in OF_LENGTH:
            name = f"{taught.words} words, not {starter.words}"
        amounts[name] += term.amount
    rows = sorted(amounts.items(), key=lambda row: -abs(row[1]))
    if rest := rows[_TERMS_SHOWN:]:
        rows[_TERMS_SHOWN:] = [(f"{len(rest)} smaller terms", sum(amount for _, amount in rest))]
    return {"starter": starter.text, "terms": [(name, _rounded(one)) for name, one in rows]}


def _reasons(runner: Runner, model: Any, graph: WordGraph) -> Reasons:
    if isinstance(model, PathModel):
        by_edge = cost_terms(graph, model)
        details = {_key(edge): _largest(terms) for edge, terms in by_edge.items()}
        return Reasons("learned", details, {edge: total(terms) for edge, terms in by_edge.items()})
    if isinstance(model, Reranker):
        by_node = chance_terms(graph, model)
        return Reasons(
            "reranker",
            {node: _largest(terms) for node, terms in by_node.items()},
            chances={node: chance(terms) for node, terms in by_node.items()},
        )
    if isinstance(model, CrfModel):
        return _kept(graph, model)
    if runner.system.name == "shortest":
        return Reasons("none")
    kind = "frequency" if runner.system.name == "frequency" else "filippova"
    costs = graph.frequency_costs if kind == "frequency" else graph.filippova_costs
    counts = {_key(edge): [*map(_rounded, row)] for edge, row in edge_counts(graph).items()}
    return Reasons(kind, counts, dict(zip(graph.edges, costs.tolist(), strict=True)))


def cluster_context(graph: WordGraph) -> DocumentContext:
    """When the CRF fuses, each sentence counts as a document."""
    return DocumentContext(document_frequencies([[one] for one in graph.cluster.sentences]))


def _kept(graph: WordGraph, model: CrfModel) -> Reasons:
    context = graph.remembered(cluster_context)
    rows = [keep_probabilities(one, model, context=context) for one in graph.cluster.sentences]
    chances = {
        number: fmean(rows[sentence][index] for sentence, index in node.occurrences)
        for number, node in enumerate(graph.nodes)
        if node.occurrences
    }
    return Reasons("crf", [[round(one, 2) for one in row] for row in rows], chances=chances)


def _largest(terms: Sequence[Term]) -> list[tuple[str | float, ...]]:
    """Each as its name, amount, weight and value. The last stands for all the smaller ones."""
    rows: list[tuple[str | float, ...]] = [
        (term.feature.heading(), *map(_rounded, (term.amount, term.weight, term.value)))
        for term in terms[:_TERMS_SHOWN]
    ]
    if rest := terms[_TERMS_SHOWN:]:
        rows.append((f"{len(rest)} smaller terms", _rounded(total(rest))))
    return rows


def _key(edge: Edge) -> str:
    return f"{edge[0]}>{edge[1]}"


def _rounded(number: float) -> float:
    return float(f"{number:.4g}")
