"""Concepts: the stemmed bigrams that a summary should cover (Gillick et al. 2009)."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise

from ...compression.frequencies import Bigram, DocumentFrequencies, content_bigrams
from ...text import Token, stems_of


def concepts_in(tokens: Iterable[Token]) -> frozenset[Bigram]:
    """The stemmed bigrams of a sentence or a compression that are not two stop words."""
    return frozenset(bigram for bigram, _, _ in content_bigrams(tokens))


def bigrams_in(tokens: Iterable[Token]) -> frozenset[Bigram]:
    """Every stemmed bigram. Where weights are learned, two stop words are a concept too."""
    return frozenset(pairwise(stems_of(tokens)))


def concept_weights(frequencies: DocumentFrequencies) -> dict[Bigram, float]:
    """Each bigram's document frequency, leaving out those that too few documents hold.

    That is fewer than 3 of ten or more documents, as in Gillick et al., and fewer than 2 of four
    or more. The bar is lowered where no bigram would reach it.
    """
    fewest = 3 if frequencies.documents >= 10 else 2 if frequencies.documents >= 4 else 1
    fewest = min(fewest, max(frequencies.bigrams.values(), default=0))
    return {bigram: count for bigram, count in frequencies.bigrams.items() if count >= fewest}
