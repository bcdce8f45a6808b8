"""The part of a word graph in which the learners look for their sentences.

A path is bad where it switches sentences at a word that plays different parts in the two: "the
library reopens" and "ban cars from old town | car ban". So each word is split by its *state*: its
claim, as the guards see it, and what is still unfinished after it. A path may switch within one
state, and may start late or stop early where that leaves a whole sentence.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from itertools import pairwise

import numpy as np

from ...grammar import Statement, statements_of, why_unguarded
from ...grammar.guards.claims import claims_of
from ...grammar.spans import Span, has_verb, standalone_spans
from ...text import Sentence
from ..graph.word_graph import Path, Paths, WordGraph
from ..search.a_star import Found, cheapest_of_each_length
from ..search.network import END, START, Floats, Network, Nodes, Rule
from ..support import support_of

# The most central sentences hold all that a fusion needs, and each further one adds parser errors.
_MOST_SENTENCES = 60
_LONGEST_TO_TRIM = 120
_WORK_LIMIT = 1_500

_PARTS = {
    "subject": "subject", "auxiliary": "auxiliary", "passive": "auxiliary", "marker": "marker",
    "determiner": "modifier", "adjective": "modifier", "possessor": "modifier",
    "compound": "modifier", "number": "modifier", "object": "object", "complement": "complement",
    "clause": "clause", "particle": "particle",
}  # fmt: skip


class SplicedPaths:
    """A network of word states. `base` maps its nodes back to the word graph's."""

    def __init__(self, graph: WordGraph) -> None:
        self._graph = graph
        self.base = [START, END]
        self._states: dict[Hashable, int] = {}
        self._edges: set[tuple[int, int]] = set()
        central = support_of(graph).central[:_MOST_SENTENCES]
        self.inputs = [graph.routes[number] for number in central]
        """The sentences that it was built from, most central first, as paths of the word graph."""
        for number in central:
            self._add(graph.cluster.sentences[number], graph.routes[number])
        network = graph.network
        self.network = Network(
            self._edges,
            [network.is_word[node] for node in self.base],
            [network.is_verb[node] for node in self.base],
        )
        self._base_edges = [
            network.edge_index.get((self.base[a], self.base[b]), len(network.edges))
            for a, b in self.network.edges
        ]
        self._next: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
        for source, target in self.network.edges:
            self._next[source, self.base[target]].append(target)

    def costs(self, by_edge: Floats, by_node: Floats | None = None) -> Floats:
        """The word graph's costs on this network. A late start or early stop costs the median."""
        costs = np.append(by_edge, np.median(by_edge))[self._base_edges]
        return costs if by_node is None else costs + by_node[self.base][self.network.targets]

    def of_each_length(
        self, costs: Floats, lengths: range, k: int, find: Callable[..., Found] | None = None
    ) -> Paths:
        """The `k` cheapest sentences of each length. The guards may still refuse a few.

        `costs` are this network's. The search says which lengths are possible, and another
        decoder, given as `find`, solves each afresh.
        """
        graph = self._graph

        def spelling(states: Nodes) -> tuple[str, ...]:
            return graph.spelling(self._in_graph(states))

        found = cheapest_of_each_length(
            self.network, costs, lengths, k, spelling=spelling, work_limit=_WORK_LIMIT
        )
        if find is not None:
            found = {
                words: find(self.network, costs, k, Rule(words, words), spelling=spelling)
                for words in found
                if found[words].paths
            }
        paths = (
            Path(graph, self._in_graph(states), cost)
            for of_length in found.values()
            for cost, states in of_length.paths
        )
        simple = (one for one in paths if len(set(one.nodes)) == len(one.nodes))
        return Paths(simple, exact=all(of_length.exact for of_length in found.values()))

    def holds(self, nodes: Nodes) -> bool:
        """Whether a path of the word graph is one of these."""
        states = {START}
        for node in (*nodes, END):
            states = {after for state in states for after in self._next.get((state, node), ())}
        return bool(states)

    def _in_graph(self, states: Nodes) -> Nodes:
        return tuple(map(self.base.__getitem__, states))

    def _add(self, sentence: Sentence, route: Nodes) -> None:
        if why_unguarded(sentence) or len(route) > _LONGEST_TO_TRIM:
            self._edges.update(pairwise((START, *(self._state(at, route) for at in route), END)))
            return
        for statement in statements_of(sentence):
            spans = list(standalone_spans(statement)) if has_verb(statement) else []
            spans += [Span(0, len(sentence) - 1)] * (statement.root == sentence.root)
            if not spans:
                continue
            widest = Span(min(one.first for one in spans), max(one.last for one in spans))
            states = {at: self._state(route[at], state) for at, state in _states(statement, widest)}
            self._edges.update(pairwise(states.values()))
            for span in spans:
                self._edges.add((START, states[span.first]))
                ending = [states[span.last]]
                if span.last < len(sentence) - 1 and (stop := _full_stop(sentence)) is not None:
                    ending.append(self._state(route[stop], "full stop"))
                self._edges.update(pairwise((*ending, END)))

    def _state(self, node: int, state: Hashable) -> int:
        if (node, state) not in self._states:
            self._states[node, state] = len(self.base)
            self.base.append(node)
        return self._states[node, state]


def sound_paths(graph: WordGraph) -> SplicedPaths:
    return graph.remembered(SplicedPaths)


def _full_stop(sentence: Sentence) -> int | None:
    for index in range(len(sentence) - 1, -1, -1):
        if sentence.tokens[index].text in (".", "?", "!"):
            return index
        if sentence.tokens[index].is_word:
            break
    return None


def _states(statement: Statement, span: Span) -> Iterator[tuple[int, Hashable]]:
    """The state after each token of a span. A mark has the claim of the word before it."""
    claims, unfinished = claims_of(statement), _unfinished(statement, span)
    claim: Hashable = None
    for index in range(span.first, span.last + 1):
        claim = claims.claim(index) if index in statement.scope else (claim, "mark")
        yield index, (index >= statement.root, frozenset(unfinished[index]), claim)


def _unfinished(statement: Statement, span: Span) -> defaultdict[int, set[tuple[str, bool]]]:
    """For each token, the parts that span the gap after it, and whether each awaits its head."""
    found: defaultdict[int, set[tuple[str, bool]]] = defaultdict(set)
    for index in range(span.first, span.last + 1):
        token = statement.sentence.tokens[index]
        if index == statement.root or not (token.is_word and span.first <= token.head <= span.last):
            continue
        if index < token.head:
            if token.relation in _PARTS or token.head != statement.root:
                for gap in range(index, token.head):
                    found[gap].add((_PARTS.get(token.relation, "other"), True))
        elif _PARTS.get(token.relation, "modifier") != "modifier":
            for gap in range(token.head, index):
                found[gap].add((_PARTS[token.relation], False))
    return found
