"""Candidates that people can read: well-formed, able to stand alone, and priced by their risks."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import replace
from itertools import islice
from math import inf
from statistics import median

from ...compression import CrfModel, DocumentContext
from ...compression.frequencies import Bigram
from ...grammar.asides import brackets_in
from ...grammar.careless_writing import price_of_carelessness
from ...grammar.standalone import (
    DANGLING,
    clause_faults,
    opening_clutter,
    reads_as_edited,
    source_faults,
    word_faults,
)
from ...text import Sentence, Token, Topic, count_words
from ..assembly import CandidateSentence
from ..concepts.bigrams import bigrams_in
from ..concepts.features import personal_register
from ..salience import preselection_size
from ..selection import Candidate, Need
from ..settings import SummarySettings
from ..summaries import Wording, refusal_of, tokens_of
from .cuts import Cuts
from .grouping import related_groups, sound_fusions
from .repeats import Meaning, Repeats
from .sentences import distinct_sentences
from .story import Role, Story

# Prices are in words: 1 is what a word of the topic's densest sentence is worth, or in whole
# articles a word of a middling one.
_FUSION_PRICE = 1.5
# Careless writing also spoils a share of whatever its sentence is worth.
_CARELESS_SHARE = 0.15
# Every word of a report earns this much, so that a budget is used where there is more to say.
_WORD_REWARD, _ARTICLE_WORD_REWARD = 0.6, 1.6
# In reviews it earns less than a careless sentence costs.
_OPINION_WORD_REWARD = 0.3
_ECHO_PRICE = 60.0
_WANTED_FACTOR = 2.0
_SHORT = 50
_DENSEST = 30
_WORDS_A_SENTENCE = 8
_FUSED_GROUPS = 3
_LARGEST_GROUP = 6


class ReadableCandidates:
    """The default candidates of one topic."""

    def __init__(
        self,
        topic: Topic,
        crf: CrfModel,
        contexts: Sequence[DocumentContext],
        weights: Mapping[Bigram, float],
        words: int,
        settings: SummarySettings,
        meaning: Meaning | None = None,
    ) -> None:
        self._topic, self._crf, self._contexts = topic, crf, contexts
        self._weights, self._words, self._settings = weights, words, settings
        self._personal = personal_register(topic) > 0.5
        self._story = None if self._personal else Story(topic)
        self._early = self._story.early(words // _WORDS_A_SENTENCE) if self._story else []
        # Reviews have words to spare, and a short budget cannot do without cuts.
        self._cautious = self._story is not None and (self._story.of_articles or words > _SHORT)
        self._meaning = meaning
        self.exact = True
        """Whether every n-best list so far is proven."""

    def sentences(
        self, salience: Sequence[float], usual: Mapping[Bigram, float]
    ) -> list[CandidateSentence]:
        """Faultless candidates or, if the topic has none that fits, those with fewest faults.

        `usual` is what the concepts would weigh if no references had been taught.
        """
        # A lead may repeat a caption or another paper's lead, and its own article goes on from it.
        numbers = sorted({*distinct_sentences(self._topic), *self._early})
        numbers.sort(key=self._density, reverse=True)
        sound = [one for one in numbers if not self._faults(self._uncut(one))]
        fitting: list[Wording] = []
        # A taught style gives way only where no sentence written in it fits.
        for in_style in (True, False) if self._crf.overrules_style else (True,):
            prices = self._candidates(self._preselect(sound, salience), in_style=in_style)
            if fitting := [wording for wording in prices if not self._faults(wording)]:
                break
        if not fitting:
            short = [one for one in numbers if self._topic.sentences[one].word_count <= self._words]
            prices = self._candidates([*self._preselect(numbers, salience), *short[:_DENSEST]])
            fewest = min(map(self._faults, prices), default=0)
            fitting = [wording for wording in prices if self._faults(wording) == fewest]
        unit = self._density(numbers[0]) if numbers else 0.0
        used = sorted({number for wording in fitting for number, _ in wording})
        if used and self._story and self._story.of_articles:
            # A page's densest sentence is often a line that its site repeats.
            unit = median(map(self._density, used))
        repeats = Repeats(
            self._topic, used, self._meaning, reports=not self._personal, roomy=self._cautious
        )
        sentences = []
        for wording in fitting:
            tokens = tokens_of(self._topic, wording)
            price = unit * prices[wording]
            price += self._carelessness(wording) * (unit + _CARELESS_SHARE * self._worth(tokens))
            price -= unit * _OPINION_WORD_REWARD * count_words(tokens) * self._personal
            claims = repeats.claims(wording)
            candidate = Candidate(
                wording[0][0], bigrams_in(tokens), count_words(tokens), -price, claims
            )
            sentences.append(CandidateSentence(wording, candidate))
        if not self._story:
            return sentences
        wanted = {number for number in used if self._is_wanted(number, usual)}
        return self._in_story(sentences, self._story, repeats, unit, wanted)

    def _is_wanted(self, number: int, usual: Mapping[Bigram, float]) -> bool:
        """Whether references have taught that such a sentence belongs in a summary."""
        tokens = self._topic.sentences[number].tokens
        before = sum(usual.get(one, 0.0) for one in sorted(bigrams_in(tokens)))
        return self._worth(tokens) > _WANTED_FACTOR * before

    def _in_story(
        self,
        sentences: list[CandidateSentence],
        story: Story,
        repeats: Repeats,
        unit: float,
        wanted: Set[int],
    ) -> list[CandidateSentence]:
        """Each with what it gives and needs, once for every role that it may play."""

        reward = _ARTICLE_WORD_REWARD if story.of_articles else _WORD_REWARD

        def placed(one: CandidateSentence, role: Role) -> CandidateSentence:
            (wording, candidate), opens = one, role == "opens"
            price = story.opening_price(wording) if opens else story.price(wording)
            document, position = self._topic.places[candidate.sentence]
            # What came before the opening in its document would come after it in the summary.
            skipped = range(candidate.sentence - position * opens, candidate.sentence)
            gives = story.gives(wording, role)
            needs = story.needs(wording, role, wanted=candidate.sentence in wanted)
            if story.of_articles and opens:
                gives |= {("unlike", one) for one in repeats.unlike(candidate.sentence)}
            elif story.of_articles:
                needs |= {Need(frozenset({("unlike", candidate.sentence)}), _ECHO_PRICE)}
            return CandidateSentence(
                wording,
                replace(
                    candidate,
                    score=candidate.score + unit * (reward * candidate.words - price),
                    claims=candidate.claims.union(skipped),
                    opens=opens,
                    joins=role == "joins",
                    document=document,
                    gives=gives,
                    needs=frozenset(Need(keys, unit * cost) for keys, cost in needs),
                ),
            )

        found = [placed(one, role) for one in sentences for role in story.roles(one.wording[0][0])]
        found = [one for one in found if not _cannot_open(one.candidate)]
        if any(one.candidate.opens for one in found):
            return found
        alone = [one for one in sentences if not self._faults(one.wording, alone=True)]
        return alone or sentences

    def _density(self, number: int) -> float:
        sentence = self._topic.sentences[number]
        return self._worth(sentence.tokens) / (sentence.word_count + 2)

    def _worth(self, tokens: Sequence[Token]) -> float:
        return sum(self._weights.get(one, 0.0) for one in sorted(bigrams_in(tokens)))

    def _preselect(self, densest_first: Sequence[int], salience: Sequence[float]) -> list[int]:
        """The paper's most salient, and the densest in concept weight, which suit short budgets."""
        if not self._settings.preselect:
            return list(densest_first)
        salient = sorted(densest_first, key=salience.__getitem__, reverse=True)
        dense = densest_first[: max(_DENSEST, self._words // _WORDS_A_SENTENCE)]
        early = [one for one in self._early if one in densest_first]
        return list(dict.fromkeys([*dense, *salient[: preselection_size(len(salience))], *early]))

    def _candidates(
        self, numbers: Sequence[int], *, in_style: bool = False
    ) -> dict[Wording, float]:
        """The price of each candidate that fits the budget."""
        prices: dict[Wording, float] = {}
        for number in dict.fromkeys(numbers):
            for wording, price in self._compressions(number, in_style=in_style):
                prices.setdefault(wording, price)
        usable = {position for wording in prices for position in wording}
        if self._settings.fused:
            groups = related_groups(self._topic, numbers, _LARGEST_GROUP)
            for group in islice(groups, _FUSED_GROUPS):
                if len(group := [one for one in group if one in numbers]) > 1:
                    for fusion in sound_fusions(self._topic, group):
                        if usable.issuperset(fusion):
                            prices[fusion] = _FUSION_PRICE
        return {
            wording: price
            for wording, price in prices.items()
            if 0 < count_words(tokens_of(self._topic, wording)) <= self._words
            and not refusal_of(self._topic, wording)
        }

    def _uncut(self, number: int) -> Wording:
        sentence = self._topic.sentences[number]
        return tuple((number, index) for index in range(opening_clutter(sentence), len(sentence)))

    def _compressions(self, number: int, *, in_style: bool) -> Iterator[tuple[Wording, float]]:
        cuts = Cuts(self._topic.sentences[number], self._crf, self._contexts[number])
        priced = cuts.cautious if self._cautious else cuts.priced
        for kept, price in priced(self._settings.candidates, self._words, in_style=in_style):
            yield tuple((number, index) for index in kept), price
        self.exact = self.exact and cuts.exact

    def _carelessness(self, wording: Wording) -> float:
        frequencies = self._contexts[0].frequencies
        if not (self._personal and frequencies):
            return 0.0
        (number, first), (other, last) = wording[0], wording[-1]
        # A careless sentence is often misparsed, so a cut from its middle cures nothing.
        if number == other and last - first >= len(wording):
            wording = self._uncut(number)
        return price_of_carelessness(
            tokens_of(self._topic, wording), self._topic.language, frequencies.unigrams
        )

    def _faults(self, wording: Wording, *, alone: bool = False) -> int:
        """In a story, unless it must stand `alone`, a pronoun is a need and not a fault."""
        topic = self._topic
        sources = [topic.sentences[number] for number in {number for number, _ in wording}]
        found = word_faults(tokens_of(topic, wording), topic.language, personal=self._personal)
        if self._story:
            found = [fault for fault in found if alone or fault != DANGLING]
            found += ["not prose"] * any(number not in self._story.rank for number, _ in wording)
        found += [fault for source in sources for fault in source_faults(source)]
        # Brackets come out cleanly, whatever the parser made of the sentence.
        bracketed = {at for span in brackets_in(sources[0]) for at in span}
        cut = {at for _, at in set(self._uncut(wording[0][0])).difference(wording)}
        trusted = self._story and cut <= bracketed
        if len(sources) == 1 and not (trusted and reads_as_edited(sources[0])):
            kept = [index for _, index in wording]
            if self._crf.overrules_style:
                kept = _with_function_words(sources[0], kept)
            found += clause_faults(sources[0], kept)
        return len(found)


def _cannot_open(candidate: Candidate) -> bool:
    return candidate.opens and any(need.price == inf for need in candidate.needs)


def _with_function_words(sentence: Sentence, kept: Sequence[int]) -> list[int]:
    """With the auxiliaries and determiners of the kept words, which a style may leave unsaid."""
    inside = set(kept)
    return [
        index
        for index, token in enumerate(sentence.tokens)
        if index in inside
        or (
            token.pos in ("AUX", "DET")
            and not inside.isdisjoint((token.head, *sentence.children[index]))
        )
    ]
