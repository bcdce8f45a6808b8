"""The CRF's features, as one table of groups by name."""

from __future__ import annotations

from collections.abc import Collection

from ...text import Sentence
from .group import DocumentContext
from .paper import PAPER_GROUPS
from .tree import TREE_GROUPS

__all__ = ["BIAS", "FEATURE_GROUPS", "PAPER_FEATURE_GROUPS", "DocumentContext", "token_features"]

BIAS = "bias"

_GROUPS = PAPER_GROUPS | TREE_GROUPS
FEATURE_GROUPS = tuple(_GROUPS)
PAPER_FEATURE_GROUPS = tuple(PAPER_GROUPS)


def token_features(
    sentence: Sentence, groups: Collection[str], context: DocumentContext | None = None
) -> list[list[str]]:
    """The names of each token's features. A group that lacks its tags or context adds none."""
    # A second bias takes up what tags add on average, so that the first suits untagged text.
    biases = [BIAS, "tagged"] if sentence.tagged else [BIAS]
    features = [list(biases) for _ in sentence.tokens]
    for name, group in _GROUPS.items():
        if name in groups:
            for index, feature in group(sentence, context or DocumentContext()):
                features[index].append(feature)
    return features
