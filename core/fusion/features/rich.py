"""The default edge features: agreement between the sentences, syntax, and Filippova's own cost."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from ...features import LABEL, Feature
from ...text import Token
from ...text.lang.labels import TELLING_MARKS
from ..graph.word_graph import WordGraph
from ..search.network import END, START, Floats
from ..support import Support, support_of
from .table import EDGE_TEMPLATES, EdgeFeatures

_plain, _add = EDGE_TEMPLATES.plain, EDGE_TEMPLATES.add
BASELINE_COST = _plain(
    "Filippova's cost", "edges that Filippova's method finds dear", "Filippova's cost, rescaled"
)
_WORD = _plain("word", "longer sentences", "one more word")
_CONTENT_WORD = _plain("content word", "content words", "a content word")
_SHARED_CONTENT_WORD = _plain(
    "share of sentences with the content word",
    "content words that many inputs share",
    "others have this content word",
)
_SHARED_STOP_WORD = _plain(
    "share of sentences with the stop word",
    "stop words that many inputs share",
    "others have this stop word",
)
_UNSHARED_WORD = _plain(
    "content word in one sentence only", "content words that only one input has"
)
_SHARED_PAIR = _plain(
    "share of sentences with the word pair",
    "word pairs that many inputs share",
    "others have this word pair",
)
_SHARED_EDGE = _plain(
    "share of sentences with the edge", "edges that many inputs follow", "others have this edge"
)
_UNSHARED_EDGE = _plain("edge in one sentence only", "word pairs that only one input has")
_WAYS_OUT = _plain(
    "share of the ways out", "the usual word after a word", "a usual way out of the first word"
)
_WAYS_IN = _plain(
    "share of the ways in", "the usual word before a word", "a usual way into the second word"
)
_ON_CHEAPEST = _plain(
    "share of the cheapest paths",
    "words on Filippova's best paths",
    "on Filippova's cheapest paths",
)
_POSITION = _plain(
    "position in its sentence", "words late in their input", "how late in its sentence"
)
_CENTRAL = _plain(
    "sentence is central",
    "words from the input most like the others",
    "how typical its sentence is",
)
_LONG = _plain("sentence is long", "words from long inputs", "its sentence's length")
_IN_FIRST = _plain("in the first sentence", "words of the first input")
_INSIDE_NAME = _plain("inside a name", "words that continue a name")
_TAGS = _add("tags", "the sequence {} + {}", LABEL, LABEL, heading="tags: {} → {}")
_TAG = _add("tag", "words tagged {}", LABEL, heading="tag: {}")
_RELATIONS = _add("relations", "the roles {} + {}", LABEL, LABEL, heading="roles: {} → {}")
_RELATION = _add("relation", "words in the role of {}", LABEL, heading="role: {}")
_ENTITY = _add(
    "entity",
    "{}",
    replace(LABEL, form="names of the kind {}", exceptions={"": "words outside names"}),
)

# A smaller value is a stronger penalty on the weight: there are hundreds of these, each rare.
_CATEGORY_VALUE = 0.3


def rich_features(graph: WordGraph) -> EdgeFeatures:
    """Tags and places are read from the most central sentence that has the edge."""
    support = support_of(graph)
    occurrences = _occurrences(graph)
    sentences = [sentence for sentence, _, _ in occurrences]
    pairs = [tokens for _, _, tokens in occurrences]
    numbers: dict[Feature, ArrayLike] = {
        **_agreement(graph, support),
        _POSITION: [position for _, position, _ in occurrences],
        _CENTRAL: support.centrality[sentences],
        _LONG: support.relative_lengths[sentences],
        _IN_FIRST: support.lead[graph.network.targets],
        _INSIDE_NAME: [second is not None and second.continues_entity for _, second in pairs],
    }
    tags = [(_tag(first, "start"), _tag(second, "end")) for first, second in pairs]
    relations = [(_dep(first, "start"), _dep(second, "end")) for first, second in pairs]
    categories = [
        [_TAGS.of(*both) for both in tags],
        [_TAG.of(second) for _, second in tags],
        [_RELATIONS.of(*both) for both in relations],
        [_RELATION.of(second) for _, second in relations],
        [_ENTITY.of(second.entity if second else "") for _, second in pairs],
    ]
    return EdgeFeatures.of(numbers, categories, _CATEGORY_VALUE)


def _agreement(graph: WordGraph, support: Support) -> dict[Feature, Floats]:
    network, targets = graph.network, graph.network.targets
    first, second, both = graph.frequencies
    is_word = np.array(network.is_word, dtype=float)[targets]
    is_content = support.is_content[targets]
    shares = support.word_shares[targets]
    used = np.zeros(len(graph.edges))
    for path in support.cheapest:
        used[network.edges_of(path.nodes)] += 1 / len(support.cheapest)
    return {
        BASELINE_COST: support.relative_costs,
        _WORD: is_word,
        _CONTENT_WORD: is_content,
        _SHARED_CONTENT_WORD: shares * is_content,
        _SHARED_STOP_WORD: shares * (is_word - is_content),
        _UNSHARED_WORD: (shares == 0) * is_content,
        _SHARED_PAIR: support.pair_shares,
        _SHARED_EDGE: (both - 1) / max(len(graph.routes) - 1, 1),
        _UNSHARED_EDGE: (both == 1).astype(float),
        _WAYS_OUT: both / first,
        _WAYS_IN: both / second,
        _ON_CHEAPEST: used,
    }


def _occurrences(graph: WordGraph) -> list[tuple[int, float, tuple[Token | None, Token | None]]]:
    """For each edge, its most central sentence, its relative place there, and its two tokens."""
    found = {}
    for sentence in np.argsort(support_of(graph).centrality, kind="stable").tolist():
        tokens = graph.cluster.sentences[sentence].tokens
        held = [token for index, token in enumerate(tokens) if graph.nodes_at([(sentence, index)])]
        steps = pairwise((START, *graph.routes[sentence], END))
        for place, (edge, pair) in enumerate(
            zip(steps, pairwise((None, *held, None)), strict=True)
        ):
            found[edge] = sentence, place / (len(held) + 1), pair
    return [found[edge] for edge in graph.edges]


def _tag(token: Token | None, terminal: str) -> str:
    if token is None:
        return terminal
    if not token.is_word:
        return token.lower if token.lower in TELLING_MARKS else "PUNCT"
    return token.pos or ("stop" if token.is_stop else "content")


def _dep(token: Token | None, terminal: str) -> str:
    return terminal if token is None else token.dep
