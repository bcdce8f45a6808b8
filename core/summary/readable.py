"""Candidates that people can read: well-formed, able to stand alone, and priced by their risks."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

from ..compression import CrfModel, DocumentContext, best_compressions
from ..compression.frequencies import Bigram
from ..text import Topic, count_words
from .choosing import Offer
from .concepts import bigrams_in
from .grouping import related_groups, sound_fusions
from .repeats import claims_of
from .salience import preselection_size
from .selection import Candidate
from .sentences import distinct_sentences
from .settings import SummarySettings
from .standalone import can_stand_alone
from .summaries import Wording, tokens_of, whole

# Prices are in units of the mean weight of a word in the topic's best sentences.
_CRF_PRICE = 0.1
_CUT_PRICE = 0.3
_SENTENCE_PRICE = 0.5
_FUSION_PRICE = 1.0
_DENSEST = 20
_FUSED_GROUPS = 3
_LARGEST_GROUP = 6


@dataclass
class ReadableOffers:
    topic: Topic
    crf: CrfModel
    contexts: Sequence[DocumentContext]
    weights: Mapping[Bigram, float]
    words: int
    settings: SummarySettings
    exact: bool = True

    def offers(self, salience: Sequence[float]) -> list[Offer]:
        topic = self.topic
        numbers = self._preselect(salience)
        prices: dict[Wording, float] = {}
        for number in numbers:
            for wording, price in self._compressions(number):
                prices.setdefault(wording, price)
        if self.settings.fused:
            for group in islice(related_groups(topic, numbers, _LARGEST_GROUP), _FUSED_GROUPS):
                if len(group) > 1:
                    prices |= dict.fromkeys(sound_fusions(topic, group), _FUSION_PRICE)
        fitting = [one for one in prices if count_words(tokens_of(topic, one)) <= self.words]
        fitting = [one for one in fitting if can_stand_alone(tokens_of(topic, one))] or fitting
        rivals = {
            number: {token.stem for token in topic.sentences[number].tokens if token.is_content}
            for number in {number for wording in fitting for number, _ in wording}
        }
        unit = max(map(self._density, numbers), default=0)
        offers = []
        for wording in fitting:
            tokens = tokens_of(topic, wording)
            candidate = Candidate(
                wording[0][0],
                bigrams_in(tokens),
                count_words(tokens),
                -unit * (prices[wording] + _SENTENCE_PRICE),
                claims_of(topic, wording, rivals),
            )
            offers.append(Offer(wording, candidate))
        return offers

    def _density(self, number: int) -> float:
        sentence = self.topic.sentences[number]
        weight = sum(self.weights.get(one, 0.0) for one in sorted(bigrams_in(sentence.tokens)))
        return weight / (sentence.word_count + 2)

    def _preselect(self, salience: Sequence[float]) -> list[int]:
        numbers = sorted(distinct_sentences(self.topic), key=self._density, reverse=True)
        if not self.settings.preselect:
            return numbers
        salient = sorted(numbers, key=salience.__getitem__, reverse=True)
        size = preselection_size(len(self.topic.sentences))
        return list(dict.fromkeys([*numbers[:_DENSEST], *salient[:size]]))

    def _compressions(self, number: int) -> Iterator[tuple[Wording, float]]:
        sentence = self.topic.sentences[number]
        yield whole(self.topic, number), 0.0
        found = best_compressions(
            sentence,
            self.crf,
            self.settings.candidates,
            words=self.words,
            context=self.contexts[number],
        )
        for one in found:
            self.exact = self.exact and one.exact
            if not one.relaxed:
                cuts = sum(a > b for a, b in pairwise((1, *one.keep)))
                wording = tuple((number, index) for index, kept in enumerate(one.keep) if kept)
                yield wording, _CRF_PRICE * (found[0].score - one.score) + _CUT_PRICE * cuts
