"""One sentence for a cluster by Li et al.'s pipeline: n-best compressions, then the concept ILP."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median_high

from ..compression import (
    Compression,
    CrfModel,
    DocumentContext,
    best_compressions,
    document_frequencies,
)
from ..compression.frequencies import Bigram
from ..errors import WordpathError
from ..text import Cluster, Position, Sentence, spelling_of
from .concepts.bigrams import concept_weights, concepts_in
from .selection import Candidate, ConceptProblem, select

# The paper's pre-selection keeps at most 15 sentences.
_MOST_SENTENCES = 15
_COMPRESSIONS_A_SENTENCE = 20
_DEFAULT_WORDS = range(8, 26)
# A fusion says what its sentences share, so the mention that every bigram has counts for less.
_OWN_MENTION = 0.8


@dataclass(frozen=True)
class CompressedFusion:
    text: str
    positions: tuple[Position, ...]
    """The kept tokens, which all come from one sentence."""
    score: float
    """The ILP's objective."""
    exact: bool
    """Proven best among the n-best compressions of the pre-selected sentences."""
    relaxed: bool
    """No well-formed compression fits the word limit. This one is clipped, or longer."""


def fuse_by_compression(
    cluster: Cluster, crf_model: CrfModel, *, words: int | None = None, top: int = 1
) -> list[CompressedFusion]:
    """The `top` distinct compressions that best cover what a cluster's sentences share.

    Each sentence counts as a document, and the concept ILP chooses one compression of at most
    `words` words. The default limit is the sentences' median length, from 8 to 25, and gives way
    where it would break the grammar. There is always a result, and references are never read.
    With a taught CRF, the sentences just as it would write them come first, if any fits.
    """
    if top < 1:
        raise WordpathError(f"Cannot list the best {top} sentences. Ask for 1 or more.")
    sentences = cluster.sentences
    frequencies = document_frequencies([[sentence] for sentence in sentences])
    counts = concept_weights(frequencies)
    # As shares of the commonest, so that the CRF's score counts alike in clusters of any size.
    most = max(counts.values(), default=1)
    weights = {concept: (count - _OWN_MENTION) / most for concept, count in counts.items()}
    limit = _default_words(sentences) if words is None else words
    numbers = _preselect(sentences, weights, limit, max(top, _MOST_SENTENCES))

    context = DocumentContext(frequencies)

    def compress_within(
        limit: int | None, count: int = max(top, _COMPRESSIONS_A_SENTENCE)
    ) -> list[tuple[int, Compression]]:
        return [
            (number, compression)
            for number in numbers
            for compression in best_compressions(
                sentences[number], crf_model, count, words=limit, context=context
            )
        ]

    in_style: list[CompressedFusion] = []
    if crf_model.overrules_style:
        written = [(number, one) for number, one in compress_within(None, 1) if not one.relaxed]
        room = words or max(limit, min((one.words for _, one in written), default=0))
        if fitting := [(number, one) for number, one in written if one.words <= room]:
            in_style = _best_fusions(sentences, fitting, weights, top)
        if len(in_style) == top:
            return in_style
    found = compress_within(limit)
    if sound := [(number, one) for number, one in found if not one.relaxed]:
        found = sound
    elif words is None:
        found = compress_within(None)
    else:
        fewest = max(words, min(one.words for _, one in found))
        found = [(number, one) for number, one in found if one.words <= fewest]
    said = {one.text for one in in_style}
    others = (one for one in _best_fusions(sentences, found, weights, top) if one.text not in said)
    return [*in_style, *others][:top]


def _default_words(sentences: Sequence[Sentence]) -> int:
    median = median_high(sentence.word_count for sentence in sentences)
    return min(max(median, _DEFAULT_WORDS[0]), _DEFAULT_WORDS[-1])


def _preselect(
    sentences: Sequence[Sentence], weights: Mapping[Bigram, float], limit: int, count: int
) -> list[int]:
    """The distinct sentences with the most concept weight in the share of them that can stay."""

    def coverage(number: int) -> float:
        sentence = sentences[number]
        weight = sum(weights.get(one, 0.0) for one in sorted(concepts_in(sentence.tokens)))
        return weight / max(sentence.word_count, limit, 1)

    distinct: dict[tuple[str, ...], int] = {}
    for number, sentence in enumerate(sentences):
        distinct.setdefault(tuple(token.lower for token in sentence.tokens), number)
    worded = [number for number in distinct.values() if sentences[number].word_count]
    return sorted(worded or distinct.values(), key=coverage, reverse=True)[:count]


def _best_fusions(
    sentences: Sequence[Sentence],
    found: Sequence[tuple[int, Compression]],
    weights: Mapping[Bigram, float],
    top: int,
) -> list[CompressedFusion]:
    candidates = [
        Candidate(number, concepts_in(sentences[number].kept(one.keep)), one.words, one.score)
        for number, one in found
    ]
    budget = max(candidate.words for candidate in candidates)
    problem = ConceptProblem(candidates, weights, budget, sentences=1)
    selection = select(problem)
    exact = selection.exact and all(one.exact for _, one in found)
    # A runner-up stands alone too, so its objective ranks it without another solve.
    scores = [problem.objective([index]) for index in range(len(found))]
    ranked = sorted(range(len(found)), key=scores.__getitem__, reverse=True)
    fusions: dict[tuple[str, ...], CompressedFusion] = {}
    for index in (*selection.chosen, *ranked):
        number, one = found[index]
        positions = tuple((number, at) for at, kept in enumerate(one.keep) if kept)
        fusions.setdefault(
            spelling_of(sentences[number].kept(one.keep)),
            CompressedFusion(one.text, positions, scores[index], exact, one.relaxed),
        )
    return list(fusions.values())[:top]
