"""In how many of a topic's documents each stem and each pair of stems occurs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ..text import Sentence, Token, stems_of

Bigram = tuple[str, str]


@dataclass(frozen=True)
class DocumentFrequencies:
    documents: int
    unigrams: Counter[str]
    bigrams: Counter[Bigram]


def document_frequencies(documents: Sequence[Sequence[Sentence]]) -> DocumentFrequencies:
    """Count stems and stemmed bigrams once a document. Bigrams reach across punctuation.

    A lone document shares nothing with another, so its sentences each count as a document.
    """
    if len(documents) == 1:
        documents = [[sentence] for sentence in documents[0]]
    unigrams: Counter[str] = Counter()
    bigrams: Counter[Bigram] = Counter()
    for document in documents:
        stems = [stems_of(one.tokens) for one in document]
        unigrams.update({stem for sentence in stems for stem in sentence})
        bigrams.update({bigram for sentence in stems for bigram in pairwise(sentence)})
    return DocumentFrequencies(len(documents), unigrams, bigrams)


def content_bigrams(tokens: Iterable[Token]) -> Iterator[tuple[Bigram, int, int]]:
    """Each stemmed bigram that is not two stop words, with the positions of its words."""
    words = ((index, token) for index, token in enumerate(tokens) if token.is_word)
    for (left, first), (right, second) in pairwise(words):
        if not (first.is_stop and second.is_stop):
            yield (first.stem, second.stem), left, right
