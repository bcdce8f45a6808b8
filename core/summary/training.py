"""Training the guided pipeline on topics with references."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from ..compression import (
    CrfExample,
    CrfModel,
    CrfSettings,
    best_compressions,
    document_frequencies,
    guiding_words,
    train_crf,
)
from ..compression.features import BIAS
from ..progress import LossProgress
from ..text import Topic
from .annotation import sentences_to_annotate
from .concepts.weights import train_concept_weights
from .model import GuidedModel
from .salience import document_contexts, salience_scores, train_salience
from .settings import SummarySettings

# Every kept token costs the same, so its best compression is the smallest.
_SHORTEST = CrfModel({BIAS: -1.0}, ((0.0, 0.0), (0.0, 0.0)), CrfSettings(features=()))


@dataclass(frozen=True)
class TopicExample:
    topic: Topic
    """With references."""
    masks: Mapping[int, Sequence[int]] = field(default_factory=dict)
    """Gold compressions, by index into `topic.sentences`."""


@dataclass(frozen=True)
class GuidedSettings:
    """How the pipeline is trained."""

    summary: SummarySettings = field(default_factory=SummarySettings)
    crf: CrfSettings | None = field(default_factory=CrfSettings)
    """None trains no CRF."""
    derive: bool = True
    """Whether references stand in for labels where no sentence has one."""

    @property
    def features(self) -> tuple[str, ...]:
        return self.crf.features if self.crf else ()


def derived_masks(topic: Topic, most: int) -> dict[int, tuple[int, ...]]:
    """For up to `most` of the sentences that an annotator would get: the smallest well-formed
    compression that keeps the guiding words. A sentence without guiding words gets none.
    """
    masks: dict[int, tuple[int, ...]] = {}
    for number in sentences_to_annotate(topic)[:most]:
        sentence = topic.sentences[number]
        if guiding := guiding_words(sentence, topic).positions:
            masks[number] = best_compressions(sentence, _SHORTEST, keep=guiding)[0].keep
    return masks


def train_guided(
    examples: Sequence[TopicExample],
    settings: GuidedSettings | None = None,
    *,
    seed: int = 0,
    progress: LossProgress | None = None,
) -> GuidedModel:
    """Fit salience, then concept weights, then a CRF that sees the salience.

    Without masks the model has no CRF.
    `progress` gets the share done and a loss: the concept weights', or else the CRF's.
    """
    settings = settings or GuidedSettings()
    topics = [example.topic for example in examples]
    salience = train_salience(topics, seed)
    weights = GuidedModel().weights
    if settings.summary.learned_weights:
        weights, progress = train_concept_weights(topics, weights, progress), None
    crf = None
    if settings.crf and (deletions := list(deletion_examples(examples, salience))):
        crf = train_crf(deletions, settings.crf, progress)
    return GuidedModel(salience, weights, crf, settings.summary)


def deletion_examples(
    examples: Sequence[TopicExample], salience: Mapping[str, float]
) -> Iterator[CrfExample]:
    """Each labelled sentence, with what the CRF will be told about its topic in a summary."""
    for example in examples:
        if example.masks:
            topic = example.topic
            frequencies = document_frequencies(topic.documents)
            contexts = document_contexts(frequencies, salience_scores(topic, frequencies, salience))
            for number, mask in example.masks.items():
                yield CrfExample(topic.sentences[number], mask, contexts[number])
