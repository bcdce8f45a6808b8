"""Features of single words, from which the reranker predicts which words an answer has."""

from __future__ import annotations

from collections import Counter, defaultdict

import numpy as np

from ..graph.word_graph import WordGraph
from ..learners.ranking import FeatureRows
from ..search.network import Floats
from ..support import Support, support_of

BIAS = "bias"
LOG_ODDS = "log odds of being in another sentence"

_TAGS = ("NOUN", "PROPN", "VERB", "AUX", "ADJ", "ADV", "ADP", "DET", "PRON", "NUM", "CCONJ", "PART")
_RELATIONS = ("ROOT", "nsubj", "dobj", "pobj", "compound", "amod", "appos", "advcl", "ccomp")
_ENTITIES = ("PERSON", "ORG", "GPE", "DATE")
_QUOTES = ('"', "'", "“", "”", "‘", "’", "``", "''")
# Enough letters for "Iran" to back "Iranian", which stemming leaves apart.
_PREFIX = 4


def word_features(graph: WordGraph) -> FeatureRows:
    """A row for each node."""
    support = support_of(graph)
    tokens = [node.token for node in graph.nodes]
    columns = _agreement(graph, support) | _places(graph, support)
    columns["in the first sentence"] = support.lead
    columns["in the first sentence, by length"] = support.lead * np.log(support.mean_length / 10)
    columns["capital"] = np.array([node.word[0].isupper() for node in graph.nodes])
    columns["letters"] = np.array([min(len(stem), 16) / 8 for stem in graph.stems])
    for field, values in (("pos", _TAGS), ("dep", _RELATIONS), ("entity", _ENTITIES)):
        found = np.array([getattr(token, field, "") for token in tokens])
        columns |= {f"{field}={value}": found == value for value in values}
    return FeatureRows.of(columns)


def _agreement(graph: WordGraph, support: Support) -> dict[str, Floats]:
    shares, content, size = support.word_shares, support.is_content, len(graph.nodes)
    # The root and the smoothing give clusters of 3 and of 300 sentences the same range.
    log_odds = np.log((np.sqrt(shares) + 0.15) / (1.15 - np.sqrt(shares)))
    many = min(np.log10(max(len(support.inputs) / 3, 1)), 1.0)
    prefixes = Counter(part for row in support.inputs for part in {stem[:_PREFIX] for stem in row})
    by_prefix = np.array([support.share(prefixes[stem[:_PREFIX]]) for stem in graph.stems])
    in_pair, on_cheapest = np.zeros(size), np.zeros(size)
    for ends in (graph.network.sources, graph.network.targets):
        np.maximum.at(in_pair, ends, support.pair_shares)
    for path in support.cheapest:
        on_cheapest[list(path.nodes)] += 1 / len(support.cheapest)
    return {
        BIAS: np.ones(size),
        LOG_ODDS: log_odds,
        "content word": content,
        "content word by log odds": content * log_odds,
        "share of sentences with the node": np.array([*map(support.share, graph.node_counts)]),
        "further share with the prefix": by_prefix - shares,
        "share of sentences with one of its pairs": in_pair,
        "share of the cheapest paths": on_cheapest,
        "many sentences": np.full(size, many),
        "many sentences by log odds": many * log_odds,
        "many sentences by stop word": many * (1 - content),
        "length of the inputs": np.full(size, np.log(support.mean_length / 15)),
    }


def _places(graph: WordGraph, support: Support) -> dict[str, Floats]:
    """Where a node's words stand, on average."""
    sums: defaultdict[str, Floats] = defaultdict(lambda: np.zeros(len(graph.nodes)))
    for number, sentence in enumerate(graph.cluster.sentences):
        nodes = list(graph.routes[number])
        quotes = np.cumsum([token.text in _QUOTES for token in sentence.tokens])
        shares = np.pad(support.word_shares[nodes], 1)
        sums["place in its sentence"][nodes] += np.arange(len(nodes)) / len(nodes)
        sums["depth in the tree"][nodes] += np.log1p(sentence.depths)
        sums["in quotes"][nodes] += quotes % 2
        sums["neighbours are shared"][nodes] += (shares[:-2] + shares[2:]) / 2
        sums["sentence is central"][nodes] += support.centrality[number]
        sums["sentence is long"][nodes] += support.relative_lengths[number]
    counts = np.array(graph.node_counts)
    return {name: total / counts for name, total in sums.items()}
