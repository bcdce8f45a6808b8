"""Inputs without the details that few other inputs share, wherever in the sentence those stand."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from ...grammar import Statement, statements_of, why_unguarded
from ...grammar.details import Detail, Details, kind_of
from ...grammar.spans import has_verb
from ...text import Sentence
from ..graph.word_graph import WordGraph
from ..search.network import Nodes
from ..support import support_of

_MOST_SENTENCES = 20
_LONGEST = 120
# Headlines have little to lose but their ends, and are parsed too badly to cut further.
_LEAST_MEAN_LENGTH = 14
# A word is worth its room if this share of the other inputs have it. Each bar cuts deeper.
_BARS = (0.2, 0.4, 0.6)
_MOST_CUTS = 6
_FEWEST_WITHOUT = 3


def shortened_inputs(graph: WordGraph) -> dict[Nodes, None]:
    """An ordered set. A step over a detail need not be an edge of the graph."""
    return graph.remembered(_shortened_inputs)


def _shortened_inputs(graph: WordGraph) -> dict[Nodes, None]:
    support, found = support_of(graph), dict[Nodes, None]()
    if support.mean_length < _LEAST_MEAN_LENGTH:
        return found
    for number in support.central[:_MOST_SENTENCES]:
        sentence, route = graph.cluster.sentences[number], graph.routes[number]
        if why_unguarded(sentence) or not len(sentence) == len(route) <= _LONGEST:
            continue
        for statement in filter(has_verb, statements_of(sentence)):
            cuts = islice(_ever_shorter(graph, route, statement), _MOST_CUTS)
            paths = (tuple(route[at] for at in kept) for kept in cuts)
            found |= dict.fromkeys(filter(graph.allows, paths))
    return found


def _ever_shorter(graph: WordGraph, route: Nodes, statement: Statement) -> Iterator[list[int]]:
    """Each cut takes the detail whose words fall furthest below the bar, in all."""
    shares = support_of(graph).word_shares[list(route)].tolist()
    details = Details(statement)
    optional = [
        one
        for one in details
        if one.plain or _is_done_without(graph, statement.sentence, route, one)
    ]
    words = details.words
    for bar in _BARS:
        while optional:
            gains = [sum(bar - shares[at] for at in words if at in one.words) for one in optional]
            if max(gains) <= 0:
                break
            cut = optional[gains.index(max(gains))]
            words = [at for at in words if at not in cut.words]
            yield details.keeping(words)


def _is_done_without(graph: WordGraph, sentence: Sentence, route: Nodes, detail: Detail) -> bool:
    """Whether most inputs that have the word which a detail tells of give it no such detail."""
    kind, head = kind_of(sentence, detail.top), route[sentence.tokens[detail.top].head]
    uses = [(graph.cluster.sentences[number], at) for number, at in graph.nodes[head].occurrences]
    bare = sum(all(kind_of(one, child) != kind for child in one.children[at]) for one, at in uses)
    return bare >= max(_FEWEST_WITHOUT, len(uses) / 2)
