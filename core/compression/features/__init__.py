"""The CRF's features, as one table of groups by name."""

from __future__ import annotations

from collections.abc import Collection

from ...features import Feature
from ...text import Sentence
from .group import CRF_TEMPLATES, DocumentContext
from .paper import PAPER_GROUPS
from .tree import TREE_GROUPS

__all__ = [
    "BIAS",
    "CRF_TEMPLATES",
    "FEATURE_GROUPS",
    "PAPER_FEATURE_GROUPS",
    "TAGGED",
    "DocumentContext",
    "token_features",
]

BIAS = CRF_TEMPLATES.plain("bias", "any word")
TAGGED = CRF_TEMPLATES.plain("tagged", "any word of a tagged sentence")

_GROUPS = PAPER_GROUPS | TREE_GROUPS
FEATURE_GROUPS = tuple(_GROUPS)
PAPER_FEATURE_GROUPS = tuple(PAPER_GROUPS)


def token_features(
    sentence: Sentence, groups: Collection[str], context: DocumentContext | None = None
) -> list[list[Feature]]:
    """Each token's features. A group that lacks its tags or context adds none."""
    # A second bias takes up what tags add on average, so that the first suits untagged text.
    biases = [BIAS, TAGGED] if sentence.tagged else [BIAS]
    features = [list(biases) for _ in sentence.tokens]
    for name, group in _GROUPS.items():
        if name in groups:
            for index, found in group(sentence, context or DocumentContext()):
                features[index] += found
    return features
