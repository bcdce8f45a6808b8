"""Features of a whole cluster, from which the reranker predicts how long an answer is."""

from __future__ import annotations

from ...features import Feature, Templates
from ..graph.word_graph import WordGraph
from ..support import support_of

CLUSTER_TEMPLATES = Templates()
_plain = CLUSTER_TEMPLATES.plain
_INPUT_LENGTH = _plain("length of the inputs", "longer answers to long inputs")
_AGREEMENT = _plain("agreement", "longer answers where the inputs agree")
_MANY = _plain("many sentences", "longer answers to large clusters")
_LENGTH_OF_MANY = _plain("many sentences by length", "longer answers to many long inputs")
_AGREEMENT_OF_MANY = _plain("many sentences by agreement", "longer answers where many inputs agree")


def cluster_features(graph: WordGraph) -> dict[Feature, float]:
    support = support_of(graph)
    return {
        _INPUT_LENGTH: support.log_length,
        _AGREEMENT: support.log_agreement,
        _MANY: support.many,
        _LENGTH_OF_MANY: support.many * support.log_length,
        _AGREEMENT_OF_MANY: support.many * support.log_agreement,
    }
