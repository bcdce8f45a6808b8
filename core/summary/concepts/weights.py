"""Concept weights learned from references, by logistic regression."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from math import tanh
from typing import Any

from ...compression import DocumentFrequencies, document_frequencies
from ...compression.frequencies import Bigram
from ...features import Feature, Weights
from ...progress import LossProgress
from ...text import Topic
from .bigrams import bigrams_in
from .features import (
    BIAS,
    LOG_DOCUMENTS,
    LOG_FREQUENCY,
    concept_features,
    in_personal_topics,
    personal_register,
)

UNTRAINED_CONCEPTS: Weights = {BIAS: -2.0, LOG_FREQUENCY: 1.5, LOG_DOCUMENTS: -0.7}
"""Where learning starts: the more of the documents hold a bigram, the likelier it is."""

_L2 = 3.0
_ITERATIONS = 150
# A word of fewer topics says what those were about, and not what summaries keep.
_FEWEST_TOPICS = 8
_SMALLEST_WEIGHT = 0.005


def learned_concept_weights(
    topic: Topic, frequencies: DocumentFrequencies, weights: Weights
) -> dict[Bigram, float]:
    """Each bigram's chance of being in a reference, so that their sum is the expected overlap."""
    personal = personal_register(topic)
    found = {}
    for bigram, row in concept_features(topic, frequencies).items():
        logit = sum(
            value * (weights.get(one, 0.0) + personal * weights.get(in_personal_topics(one), 0.0))
            for one, value in row.items()
        )
        found[bigram] = (1 + tanh(logit / 2)) / 2
    return found


def train_concept_weights(
    topics: Sequence[Topic],
    start: Weights = UNTRAINED_CONCEPTS,
    progress: LossProgress | None = None,
) -> dict[Feature, float]:
    """Fit the share of a topic's references that hold each bigram, staying close to `start`."""
    import numpy as np
    from scipy.optimize import minimize
    from scipy.special import expit

    features, matrix, targets = _examples(topics, start)
    if not len(targets):
        return dict(start)
    prior = np.array([start.get(one, 0.0) for one in features])
    # Features differ greatly in how often they occur, and L-BFGS needs them on one scale.
    scale = 1 / np.sqrt(_L2 + 0.05 * np.asarray(matrix.power(2).sum(axis=0)).ravel())
    steps = iter(range(1, _ITERATIONS + 1))

    def loss(scaled: Any) -> tuple[float, Any]:
        change = scaled * scale
        logits = matrix @ (prior + change)
        value = (np.logaddexp(0, logits) - targets * logits).sum() + _L2 / 2 * change @ change
        return value, (matrix.T @ (expit(logits) - targets) + _L2 * change) * scale

    def report(intermediate_result: Any) -> None:
        if progress:
            progress(next(steps) / _ITERATIONS, intermediate_result.fun / len(targets))

    options = {"maxiter": _ITERATIONS, "ftol": 1e-7}
    fitted = minimize(
        loss, np.zeros(len(features)), jac=True, method="L-BFGS-B", callback=report, options=options
    )
    weights = {**start, **dict(zip(features, (prior + fitted.x * scale).tolist(), strict=True))}
    return {
        one: round(weight, 3) for one, weight in weights.items() if abs(weight) >= _SMALLEST_WEIGHT
    }


def _examples(topics: Sequence[Topic], start: Weights) -> tuple[list[Feature], Any, Any]:
    """The features, a sparse row for each bigram of each topic, and the rows' targets."""
    import numpy as np
    from scipy import sparse

    columns: dict[Feature, int] = {}
    topics_with: Counter[int] = Counter()
    values: list[float] = []
    indices: list[int] = []
    ends, targets, personal = [0], [], []
    for topic in topics:
        held = Counter(
            bigram
            for reference in topic.references
            for bigram in {pair for one in reference.sentences for pair in bigrams_in(one.tokens)}
        )
        first, rows = len(indices), concept_features(topic, document_frequencies(topic.documents))
        for bigram, row in rows.items():
            indices += [columns.setdefault(one, len(columns)) for one in row]
            values += row.values()
            ends.append(len(indices))
            targets.append(held[bigram] / len(topic.references))
        personal += [personal_register(topic)] * len(rows)
        topics_with.update(set(indices[first:]))
    fewest = min(_FEWEST_TOPICS, len(topics))
    features = [
        one
        for one, column in columns.items()
        if topics_with[column] >= fewest or one in start or in_personal_topics(one) in start
    ]
    matrix = sparse.csr_matrix((values, indices, ends), shape=(len(targets), len(columns)))
    matrix = matrix[:, [columns[one] for one in features]]
    both = sparse.hstack([matrix, matrix.multiply(np.array(personal)[:, None])], format="csr")
    return features + [in_personal_topics(one) for one in features], both, np.array(targets)
