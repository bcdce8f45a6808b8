"""What the experiments of Li et al. share: train on some topics, summarise others, score."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import fmean

from ...errors import WordpathError
from ...scoring import rouge
from ...summary import GuidedModel, Summary, TopicExample, guided_summary
from ...systems import LEARNERS, Recipe
from ...text import Topic
from ..examples import Instance
from ..folds import make_folds, outside
from .experiment import Row, Setup, apart_from

_FOLDS = 2

Variation = Callable[[GuidedModel, Sequence[TopicExample]], GuidedModel]
"""From a trained model and its examples to the model that a row of the table is about."""


class TopicTrials:
    """Models trained on `instances` and scored on `test` or, without it, in two folds."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self.settings = LEARNERS["guided"].settings(Recipe(setup.preset))
        if not setup.instances:
            raise WordpathError(
                "This experiment needs topics with references. Give a FILE of them."
            )
        self._splits = [self._trained(training, test) for training, test in self._instance_splits()]

    @property
    def labels(self) -> int:
        """How many compressions the smallest training set has."""
        return min(sum(len(one.masks) for one in examples) for _, examples, _ in self._splits)

    def fit(self, examples: Sequence[TopicExample]) -> GuidedModel:
        model: GuidedModel = LEARNERS["guided"].fit(
            examples, self.settings, seed=self._setup.seed, progress=lambda done, loss: None
        )
        if model.crf is None:
            raise WordpathError(
                "No training sentence has a label or shares words with a reference, so there are "
                "no guided compressions to learn from. Give more topics, or label some sentences."
            )
        return model

    def scores(self, vary: Variation | None = None, **settings: int | bool) -> Row:
        """Mean ROUGE recall, share of words dropped and seconds, under changed summary settings."""
        measured = []
        for model, examples, topics in self._splits:
            model = vary(model, examples) if vary else model
            chosen = replace(model.settings, **settings)  # type: ignore[arg-type]
            for topic in topics:
                started = time.process_time()
                summary = guided_summary(topic, model, self._setup.words, chosen)
                measured.append((*_quality(summary, topic), time.process_time() - started))
        names = "ROUGE-2", "ROUGE-SU4", "words dropped", "seconds a topic"
        return dict(zip(names, map(fmean, zip(*measured, strict=True)), strict=True))

    def _instance_splits(self) -> list[tuple[Sequence[Instance], Sequence[Instance]]]:
        instances = self._setup.instances
        if self._setup.test:
            return [(self._apart_from_test(instances), self._setup.test)]
        folds = make_folds(
            [instance.record.item for instance in instances], _FOLDS, self._setup.seed
        )
        return [
            (
                [instances[at] for at in outside(fold, len(instances))],
                [instances[at] for at in fold],
            )
            for fold in folds
        ]

    def _apart_from_test(self, instances: Sequence[Instance]) -> list[Instance]:
        apart = apart_from(instances, self._setup.test)
        if left_out := len(instances) - len(apart):
            self._setup.report(f"Left out {left_out} topics that the test set has, or its groups.")
        if not apart:
            raise WordpathError("The test set has every training topic. Give other topics.")
        return apart

    def _trained(
        self, training: Sequence[Instance], test: Sequence[Instance]
    ) -> tuple[GuidedModel, list[TopicExample], list[Topic]]:
        self._setup.report(f"Training on {len(training)} topics, to summarise {len(test)}")
        analyzer = self._setup.examples.analyzer
        analyzer.prepare(instance.record.item for instance in (*training, *test))
        examples = [one.example for one in self._setup.examples.prepare(training, self.settings)]
        return (
            self.fit(examples),
            examples,
            [analyzer.topic(instance.record.item) for instance in test],
        )


def _quality(summary: Summary, topic: Topic) -> tuple[float, float, float]:
    references = [reference.text for reference in topic.references]
    scores = rouge(summary.text, references, language=topic.language)
    kept = sum(sentence.words for sentence in summary.sentences)
    whole = sum(
        max(topic.documents[one.document][one.sentence].word_count for one in sentence.sources)
        for sentence in summary.sentences
    )
    return scores.rouge_2.recall, scores.rouge_su4.recall, max(1 - kept / whole, 0) if whole else 0
