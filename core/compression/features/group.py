"""What a group of features is given, and what it gives."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ...text import Sentence
from ..frequencies import DocumentFrequencies


@dataclass(frozen=True)
class DocumentContext:
    """What the documents around a sentence say about it. Either part may be missing."""

    frequencies: DocumentFrequencies | None = None
    salience: float | None = None
    """The sentence's salience divided by the mean of its topic's sentences."""


Found = Iterator[tuple[int, str]]
"""Features, each as the position of its token and its name."""
FeatureGroup = Callable[[Sentence, DocumentContext], Found]
