"""Features of single words, from which the reranker predicts which words an answer has."""

from __future__ import annotations

from collections import Counter, defaultdict

import numpy as np

from ...features import LABEL, Feature, Templates
from ...text.lang.labels import COMMON_ENTITIES, COMMON_RELATIONS
from ..graph.word_graph import WordGraph
from ..search.network import Floats
from ..support import Support, support_of
from .table import FeatureRows

WORD_TEMPLATES = Templates()
_plain, _add = WORD_TEMPLATES.plain, WORD_TEMPLATES.add
BIAS = _plain("bias", "any word", "any word here")
LOG_ODDS = _plain(
    "log odds of being in another sentence",
    "words that other inputs share",
    "how many sentences have it",
)
_CONTENT_WORD = _plain("content word", "content words", "a content word")
_SHARED_CONTENT_WORD = _plain(
    "content word by log odds",
    "content words that other inputs share",
    "how many have it, as a content word",
)
_SHARED_NODE = _plain(
    "share of sentences with the node",
    "words that many inputs use in the same way",
    "others share this node",
)
_SHARED_PREFIX = _plain(
    "further share with the prefix",
    "words with a related form in other inputs",
    "others have a word that starts alike",
)
_SHARED_PAIR = _plain(
    "share of sentences with one of its pairs",
    "words in a pair that many inputs share",
    "others have it with a neighbour",
)
_ON_CHEAPEST = _plain(
    "share of the cheapest paths",
    "words on Filippova's best paths",
    "on Filippova's cheapest paths",
)
_MANY = _plain("many sentences", "any word of a large cluster")
_SHARED_AMONG_MANY = _plain(
    "many sentences by log odds",
    "shared words in large clusters",
    "how many have it, in a large cluster",
)
_STOP_AMONG_MANY = _plain(
    "many sentences by stop word", "stop words in large clusters", "a stop word in a large cluster"
)
_INPUT_LENGTH = _plain("length of the inputs", "any word of long inputs")
_LENGTH_OF_MANY = _plain("many sentences by length", "any word of many long inputs")
_AGREEMENT = _plain("agreement", "any word of inputs that agree")
_SHARE = _plain(
    "share of sentences with the word", "words that most inputs have", "the share that have it"
)
_PLACE = _plain("place in its sentence", "words late in their input", "how late in its sentence")
_DEPTH = _plain("depth in the tree", "words deep in the parse tree")
_QUOTED = _plain("in quotes", "words in quotes")
_SHARED_NEIGHBOURS = _plain("neighbours are shared", "words whose neighbours other inputs share")
_CENTRAL = _plain(
    "sentence is central",
    "words from the input most like the others",
    "how typical its sentence is",
)
_LONG = _plain("sentence is long", "words from long inputs", "its sentence's length")
_IN_FIRST = _plain("in the first sentence", "words of the first input")
_IN_LONG_FIRST = _plain(
    "in the first sentence, by length", "words of the first input, where inputs are long"
)
_CAPITAL = _plain("capital", "capitalised words", "a capital letter")
_LETTERS = _plain("letters", "long words", "the word's length")
_TAG = _add("pos", "words tagged {}", LABEL, heading="tag: {}")
_RELATION = _add("dep", "words in the role of {}", LABEL, heading="role: {}")
_ENTITY = _add("entity", "names of the kind {}", LABEL, heading="entity: {}")

_TAGS = ("NOUN", "PROPN", "VERB", "AUX", "ADJ", "ADV", "ADP", "DET", "PRON", "NUM", "CCONJ", "PART")
_QUOTES = ('"', "'", "“", "”", "‘", "’", "``", "''")
# Enough letters for "Iran" to back "Iranian", which stemming leaves apart.
_PREFIX = 4


def word_features(graph: WordGraph) -> FeatureRows:
    """A row for each node."""
    support = support_of(graph)
    tokens = [node.token for node in graph.nodes]
    columns = _agreement(graph, support) | _places(graph, support)
    columns[_IN_FIRST] = support.lead
    columns[_IN_LONG_FIRST] = support.lead * np.log(support.mean_length / 10)
    columns[_CAPITAL] = np.array([node.word[0].isupper() for node in graph.nodes])
    columns[_LETTERS] = np.array([min(len(stem), 16) / 8 for stem in graph.stems])
    for template, field, labels in (
        (_TAG, "pos", _TAGS),
        (_RELATION, "dep", COMMON_RELATIONS),
        (_ENTITY, "entity", COMMON_ENTITIES),
    ):
        found = np.array([getattr(token, field, "") for token in tokens])
        columns |= {template.of(label): found == label for label in labels}
    return FeatureRows.of(columns)


def _agreement(graph: WordGraph, support: Support) -> dict[Feature, Floats]:
    shares, content, size = support.word_shares, support.is_content, len(graph.nodes)
    # The root and the smoothing give clusters of 3 and of 300 sentences the same range.
    log_odds = np.log((np.sqrt(shares) + 0.15) / (1.15 - np.sqrt(shares)))
    many = support.many
    prefixes = Counter(part for row in support.inputs for part in {stem[:_PREFIX] for stem in row})
    by_prefix = support.shares([prefixes[stem[:_PREFIX]] for stem in graph.stems])
    in_pair, on_cheapest = np.zeros(size), np.zeros(size)
    for ends in (graph.network.sources, graph.network.targets):
        np.maximum.at(in_pair, ends, support.pair_shares)
    for path in support.cheapest:
        on_cheapest[list(path.nodes)] += 1 / len(support.cheapest)
    return {
        BIAS: np.ones(size),
        LOG_ODDS: log_odds,
        _CONTENT_WORD: content,
        _SHARED_CONTENT_WORD: content * log_odds,
        _SHARED_NODE: support.shares(graph.node_counts),
        _SHARED_PREFIX: by_prefix - shares,
        _SHARED_PAIR: in_pair,
        _ON_CHEAPEST: on_cheapest,
        _MANY: np.full(size, many),
        _SHARED_AMONG_MANY: many * log_odds,
        _STOP_AMONG_MANY: many * (1 - content),
        _INPUT_LENGTH: np.full(size, support.log_length),
        _LENGTH_OF_MANY: np.full(size, many * support.log_length),
        _AGREEMENT: np.full(size, support.log_agreement),
        _SHARE: shares,
    }


def _places(graph: WordGraph, support: Support) -> dict[Feature, Floats]:
    """Where a node's words stand, on average."""
    sums: defaultdict[Feature, Floats] = defaultdict(lambda: np.zeros(len(graph.nodes)))
    for number, sentence in enumerate(graph.cluster.sentences):
        nodes = np.array(graph.routes[number], dtype=np.intp)
        quotes = np.cumsum([token.text in _QUOTES for token in sentence.tokens])
        shares = np.concatenate([[0], support.word_shares[nodes], [0]])
        sums[_PLACE][nodes] += np.arange(len(nodes)) / len(nodes)
        sums[_DEPTH][nodes] += np.log1p(sentence.depths)
        sums[_QUOTED][nodes] += quotes % 2
        sums[_SHARED_NEIGHBOURS][nodes] += (shares[:-2] + shares[2:]) / 2
        sums[_CENTRAL][nodes] += support.centrality[number]
        sums[_LONG][nodes] += support.relative_lengths[number]
    counts = np.array(graph.node_counts)
    return {feature: total / counts for feature, total in sums.items()}
