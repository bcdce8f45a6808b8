"""Concept weights learned from references, by logistic regression."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

from ...compression import DocumentFrequencies, document_frequencies
from ...compression.frequencies import Bigram
from ...features import Feature, Weights, logistic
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
        found[bigram] = float(logistic(logit))
    return found


def train_concept_weights(
    topics: Sequence[Topic],
    start: Weights = UNTRAINED_CONCEPTS,
    progress: LossProgress | None = None,
) -> dict[Feature, float]:
    """Fit the share of a topic's references that hold each bigram, staying close to `start`."""
    examples = ConceptExamples(topics, start)
    if not any(examples.bigrams):
        return dict(start)
    fitted = examples.prior + examples.fit(_L2, _ITERATIONS, progress=progress)
    return _rounded({**start, **dict(zip(examples.features, fitted.tolist(), strict=True))})


def _rounded(weights: Weights) -> dict[Feature, float]:
    return {
        one: round(weight, 3) for one, weight in weights.items() if abs(weight) >= _SMALLEST_WEIGHT
    }


class ConceptExamples:
    """A sparse row for each bigram of each topic, built once for any number of fits."""

    def __init__(self, topics: Sequence[Topic], start: Weights) -> None:
        import numpy as np
        from scipy import sparse

        self.held = [_shares_of_references(topic) for topic in topics]
        """By topic: the share of its references that hold each bigram."""
        self.bigrams: list[list[Bigram]] = []
        columns: dict[Feature, int] = {}
        topics_with: Counter[int] = Counter()
        values: list[float] = []
        indices: list[int] = []
        ends, targets, personal = [0], [], []
        for topic, held in zip(topics, self.held, strict=True):
            first = len(indices)
            rows = concept_features(topic, document_frequencies(topic.documents))
            for bigram, row in rows.items():
                indices += [columns.setdefault(one, len(columns)) for one in row]
                values += row.values()
                ends.append(len(indices))
                targets.append(held.get(bigram, 0.0))
            self.bigrams.append(list(rows))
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
        twins = matrix.multiply(np.array(personal)[:, None])
        self.features = features + [in_personal_topics(one) for one in features]
        self.prior = np.array([start.get(one, 0.0) for one in self.features])
        self._matrix = sparse.hstack([matrix, twins], format="csr")
        self._targets = np.array(targets)
        self._topic_of = np.repeat(range(len(topics)), [len(one) for one in self.bigrams])

    def fit(
        self,
        penalty: float,
        iterations: int,
        *,
        without: Sequence[int] = (),
        progress: LossProgress | None = None,
    ) -> Any:
        """How far each of `features` moves from `prior`, on all topics but those `without`."""
        import numpy as np
        from scipy.optimize import minimize
        from scipy.special import expit

        matrix, targets = self._matrix, self._targets
        if without:
            used = ~np.isin(self._topic_of, without)
            matrix, targets = matrix[used], targets[used]
        if not len(targets):
            return np.zeros(len(self.features))
        # Features differ greatly in how often they occur, and L-BFGS needs them on one scale.
        scale = 1 / np.sqrt(penalty + 0.05 * np.asarray(matrix.power(2).sum(axis=0)).ravel())
        steps = iter(range(1, iterations + 1))

        def loss(scaled: Any) -> tuple[float, Any]:
            change = scaled * scale
            logits = matrix @ (self.prior + change)
            value = (np.logaddexp(0, logits) - targets * logits).sum()
            gradient = matrix.T @ (expit(logits) - targets) + penalty * change
            return value + penalty / 2 * change @ change, gradient * scale

        def report(intermediate_result: Any) -> None:
            if progress:
                progress(next(steps) / iterations, intermediate_result.fun / len(targets))

        options, zeros = {"maxiter": iterations, "ftol": 1e-7}, np.zeros(len(self.features))
        fitted = minimize(
            loss, zeros, jac=True, method="L-BFGS-B", callback=report, options=options
        )
        return fitted.x * scale

    def named(self, change: Any) -> dict[Feature, float]:
        """What `fit` gave, by feature."""
        return _rounded(dict(zip(self.features, change.tolist(), strict=True)))

    def chances(self, topic: int, change: Any = 0.0) -> dict[Bigram, float]:
        """What `learned_concept_weights` gives for one of the topics, after a change."""
        logits = self._matrix[self._topic_of == topic] @ (self.prior + change)
        return dict(zip(self.bigrams[topic], logistic(logits).tolist(), strict=True))


def _shares_of_references(topic: Topic) -> dict[Bigram, float]:
    counts = Counter(
        bigram
        for reference in topic.references
        for bigram in {pair for one in reference.sentences for pair in bigrams_in(one.tokens)}
    )
    return {bigram: count / len(topic.references) for bigram, count in counts.items()}
