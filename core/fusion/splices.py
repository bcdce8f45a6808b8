"""The part of a word graph whose paths are well-formed sentences.

A path is bad where it switches sentences at a word that plays different parts in the two: "the
library reopens" and "ban cars from old town | car ban". So each word is split by its *state*: what
is still unfinished after it, and what governs it. A switch within one state is sound. A path may
also start late or stop early, where that leaves a whole sentence.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import islice, pairwise

import numpy as np

from ..compression.lexicon import qualifies_claim
from ..compression.spans import Span, standalone_spans
from ..text import Sentence
from .graph import WordGraph
from .network import END, START, Floats, Network, Nodes
from .support import support_of

# The most central sentences hold all that a fusion needs, and each further one adds parser errors.
_MOST_SENTENCES = 60
_LONGEST_TO_TRIM = 120

_PARTS = {
    "nsubj": "subject", "nsubjpass": "subject", "csubj": "subject", "csubjpass": "subject",
    "expl": "subject", "aux": "auxiliary", "auxpass": "auxiliary", "cop": "auxiliary",
    "mark": "marker", "case": "marker", "det": "modifier", "amod": "modifier", "poss": "modifier",
    "compound": "modifier", "nummod": "modifier", "nmod": "modifier", "quantmod": "modifier",
    "dobj": "object", "obj": "object", "attr": "object", "dative": "object", "pobj": "object",
    "acomp": "complement", "oprd": "complement", "xcomp": "complement", "ccomp": "clause",
    "pcomp": "object", "prt": "particle", "agent": "complement",
}  # fmt: skip


class SplicedPaths:
    """A network of word states. `base` maps its nodes back to the word graph's."""

    def __init__(self, graph: WordGraph, *, same_claim: bool) -> None:
        self._graph = graph
        self._same_claim = same_claim
        self.base = [START, END]
        self._states: dict[Hashable, int] = {}
        self._edges: set[tuple[int, int]] = set()
        self.inputs: list[Nodes] = []
        """The sentences that it was built from, most central first, as paths of the word graph."""
        for number in graph.remembered(_spans):
            self._add(number)
        network = graph.network
        self.network = Network(
            self._edges,
            [network.is_word[node] for node in self.base],
            [network.is_verb[node] for node in self.base],
        )
        self._next: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
        for source, target in self.network.edges:
            self._next[source, self.base[target]].append(target)

    def costs(self, by_edge: Floats, by_node: Floats | None = None) -> Floats:
        """The word graph's costs on this network. A late start or early stop costs the median."""
        index, base = self._graph.network.edge_index, self.base
        edges = [index.get((base[a], base[b]), len(by_edge)) for a, b in self.network.edges]
        costs = np.append(by_edge, np.median(by_edge))[edges]
        return costs if by_node is None else costs + by_node[base][self.network.targets]

    def in_graph(self, states: Nodes) -> Nodes:
        return tuple(self.base[state] for state in states)

    def holds(self, nodes: Nodes) -> bool:
        """Whether a path of the word graph is one of these."""
        states = {START}
        for node in (*nodes, END):
            states = {after for state in states for after in self._next.get((state, node), ())}
        return bool(states)

    def _add(self, number: int) -> None:
        sentence, route = self._graph.cluster.sentences[number], self._graph.routes[number]
        self.inputs.append(route)
        if not sentence.parsed:
            self._edges.update(pairwise((START, *(self._state(node, ()) for node in route), END)))
            return
        root = sentence.root
        spans = self._graph.remembered(_spans)[number]
        by_root: dict[int, list[Span]] = {root: [Span(root, 0, len(sentence) - 1)]}
        for span in spans:
            if sentence.tokens[span.root].is_verb:
                by_root.setdefault(span.root, []).append(span)
        for head, of_head in by_root.items():
            first, last = min(one.first for one in of_head), max(one.last for one in of_head)
            states = {
                index: self._state(route[index], state)
                for index, state in _states(sentence, Span(head, first, last), self._same_claim)
            }
            self._edges.update(pairwise(states.values()))
            for span in of_head:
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
    """The paths that should be both grammatical and true to the sentences."""
    return graph.remembered(_sound)


def fluent_paths(graph: WordGraph) -> SplicedPaths:
    """The paths that should be grammatical, though a phrase may come to modify another word."""
    return graph.remembered(_fluent) if graph.tagged else sound_paths(graph)


def _sound(graph: WordGraph) -> SplicedPaths:
    return SplicedPaths(graph, same_claim=True)


def _fluent(graph: WordGraph) -> SplicedPaths:
    return SplicedPaths(graph, same_claim=False)


def _spans(graph: WordGraph) -> dict[int, list[Span]]:
    """The most central distinct sentences by number, each with its spans that can stand alone."""
    distinct: dict[Nodes, int] = {}
    for number in np.argsort(-support_of(graph).centrality, kind="stable").tolist():
        distinct.setdefault(graph.routes[number], number)
    sentences = graph.cluster.sentences
    return {
        number: standalone_spans(sentences[number]) if len(route) <= _LONGEST_TO_TRIM else []
        for route, number in islice(distinct.items(), _MOST_SENTENCES)
    }


def _full_stop(sentence: Sentence) -> int | None:
    for index in range(len(sentence) - 1, -1, -1):
        if sentence.tokens[index].text in (".", "?", "!"):
            return index
        if sentence.tokens[index].is_word:
            break
    return None


def _states(sentence: Sentence, span: Span, same_claim: bool) -> Iterator[tuple[int, Hashable]]:
    """The state after each token of a span."""
    tokens = sentence.tokens
    inside = range(span.first, span.last + 1)
    unfinished = _unfinished(sentence, span)
    asks = any(token.text == "?" for token in tokens)
    qualifiers: tuple[str, ...] = ()
    for index in inside:
        token = tokens[index]
        if qualifies_claim(token, sentence.language):
            qualifiers += (token.lower,)
        part = "root" if index == span.root else _PARTS.get(token.dep, token.dep)
        context = _governors(sentence, index, span.root) if same_claim else ()
        yield (
            index,
            (index >= span.root, part, frozenset(unfinished[index]), context, qualifiers, asks),
        )


def _unfinished(sentence: Sentence, span: Span) -> defaultdict[int, set[tuple[str, bool]]]:
    """For each token, the parts that span the gap after it, and whether each awaits its head."""
    found: defaultdict[int, set[tuple[str, bool]]] = defaultdict(set)
    for index in range(span.first, span.last + 1):
        token = sentence.tokens[index]
        if index == span.root or not token.is_word or not span.first <= token.head <= span.last:
            continue
        if index < token.head:
            if token.dep in _PARTS or token.head != span.root:
                for gap in range(index, token.head):
                    found[gap].add((_PARTS.get(token.dep, "other"), True))
        elif _PARTS.get(token.dep, "modifier") != "modifier":
            for gap in range(token.head, index):
                found[gap].add((_PARTS[token.dep], False))
    return found


def _governors(sentence: Sentence, index: int, root: int) -> Sequence[str]:
    """The stems above a word that decide what it claims.

    Only a subject may change its verb: any sentence's verb is true of the cluster's subject.
    """
    tokens = sentence.tokens
    above = []
    while index != root and (head := tokens[index].head) >= 0:
        if head != root or _PARTS.get(tokens[index].dep) != "subject":
            above.append(tokens[head].stem)
        index = head
    return tuple(above)
