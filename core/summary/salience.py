"""Sentence salience by support vector regression, and pre-selection (Li et al., section 4.3)."""

from __future__ import annotations

import warnings
from collections.abc import Mapping, Sequence
from statistics import fmean

from ..compression import DocumentContext, DocumentFrequencies, document_frequencies
from ..scoring import rouge_n
from ..text import Sentence, Topic
from .concepts.bigrams import concepts_in

SALIENCE_FEATURES = ("position", "length", "document frequency")
UNTRAINED_SALIENCE: Mapping[str, float] = {
    "position": 0.02, "length": 0.02, "document frequency": 0.2, "bias": 0.0,
}  # fmt: skip
"""Round numbers on the scale of ROUGE-2, for systems that run without a model."""

# The paper's alpha, which it gives no value.
_UNIGRAM_SHARE = 0.5
_USUAL_LENGTHS = range(10, 51)


def salience_features(topic: Topic, frequencies: DocumentFrequencies) -> list[tuple[float, ...]]:
    """The paper's three features, for each of `topic.sentences`."""
    return [
        (
            1 / (1 + position),
            float(sentence.word_count in _USUAL_LENGTHS),
            _interpolated_frequency(sentence, frequencies),
        )
        for sentence, (_, position) in zip(topic.sentences, topic.places, strict=True)
    ]


def _interpolated_frequency(sentence: Sentence, frequencies: DocumentFrequencies) -> float:
    """The paper's f(s), in shares of the documents so that topics of any size compare."""
    stems = {token.stem for token in sentence.tokens if token.is_content}
    unigrams = sum(frequencies.unigrams[stem] for stem in stems)
    bigrams = sum(frequencies.bigrams[bigram] for bigram in concepts_in(sentence.tokens))
    total = _UNIGRAM_SHARE * unigrams + (1 - _UNIGRAM_SHARE) * bigrams
    return total / max(sentence.word_count, 1) / frequencies.documents


def salience_scores(
    topic: Topic, frequencies: DocumentFrequencies, weights: Mapping[str, float]
) -> list[float]:
    """Each sentence's predicted ROUGE-2 recall: the paper's v_j."""
    slopes = [weights[name] for name in SALIENCE_FEATURES]
    return [
        weights["bias"] + sum(slope * value for slope, value in zip(slopes, row, strict=True))
        for row in salience_features(topic, frequencies)
    ]


def document_contexts(
    frequencies: DocumentFrequencies, salience: Sequence[float]
) -> list[DocumentContext]:
    """What the CRF is told about each sentence's topic."""
    mean = fmean(max(score, 0.0) for score in salience)
    return [DocumentContext(frequencies, score / mean if mean else 1.0) for score in salience]


def preselection_size(sentences: int) -> int:
    """A tenth of a topic's sentences, but from 10 to 15."""
    return min(max(sentences // 10, 10), 15)


def train_salience(topics: Sequence[Topic], seed: int = 0) -> dict[str, float]:
    """Fit a linear SVR to each sentence's ROUGE-2 recall of its topic's references."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.svm import LinearSVR

    rows, targets = [], []
    for topic in topics:
        references = [reference.text for reference in topic.references]
        rows += salience_features(topic, document_frequencies(topic.documents))
        targets += [
            rouge_n(sentence.text, references, 2, language=sentence.language).recall
            for sentence in topic.sentences
        ]
    # Most sentences share no bigram with a reference, so the absolute loss would predict 0 for all.
    svr = LinearSVR(loss="squared_epsilon_insensitive", dual=False, random_state=seed % 2**32)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        svr.fit(rows, targets)
    fitted = zip((*SALIENCE_FEATURES, "bias"), (*svr.coef_, *svr.intercept_), strict=True)
    return {name: round(float(weight), 6) for name, weight in fitted}
