"""What a group of features is given, and what it gives."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from ...features import Feature, Templates
from ...text import Sentence
from ..frequencies import DocumentFrequencies

CRF_TEMPLATES = Templates()


@dataclass(frozen=True)
class DocumentContext:
    """What the documents around a sentence say about it. Either part may be missing."""

    frequencies: DocumentFrequencies | None = None
    salience: float | None = None
    """The sentence's salience divided by the mean of its topic's sentences."""


TokenFeatures = Iterator[tuple[int, Sequence[Feature]]]
"""Pairs of a token's position and some of its features."""
FeatureGroup = Callable[[Sentence, DocumentContext], TokenFeatures]
