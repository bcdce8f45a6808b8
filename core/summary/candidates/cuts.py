"""The ways to shorten one sentence for a summary, and what each risks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, groupby, islice

from ...compression import CrfModel, DocumentContext, TaughtCrf, best_compressions
from ...grammar.asides import asides
from ...grammar.standalone import opening_clutter
from ...grammar.tree import words_of
from ...text import Sentence, count_words
from ...text.marks import BRACKETS

# Prices are in words, as in `readable`.
_CRF_PRICE = 0.05
_CUT_PRICE = 0.2
_INNER_WORD_PRICE = 0.3
_ROUGH_PRICE = 8.0
_ASIDE_PRICE = 1.0
# What a report puts in brackets is a ticker, a party or an editor's note.
_BRACKET_PRICE = 12.0
_CONTRAST_PRICE = 2.0
# Without its "critics say", an opinion reads as a fact.
_SPEAKER_PRICE = 3.0
_RESTORED_PRICE = 10.0

# A CRF's n best are all about as short as its best, and a summary often wants one phrase less. So
# half come from scores in which deleting gains little, and each gap costs.
_MILD_SHARE = 0.15
_GAP = -0.5
_CERTAIN = 50.0
_MOST_ASIDES, _MOST_CUTS = 6, 2


@dataclass(frozen=True, kw_only=True)
class _Scored(CrfModel):
    """A CRF for one sentence, whose scores are given."""

    scores: Sequence[float]
    taught: bool = False

    @property
    def weighs_form(self) -> bool:
        return self.taught

    def keep_scores(
        self, sentence: Sentence, context: DocumentContext | None = None
    ) -> list[float]:
        return list(self.scores)


class Cuts:
    """The compressions of one sentence, as the positions that they keep."""

    def __init__(self, sentence: Sentence, crf: CrfModel, context: DocumentContext) -> None:
        self._sentence, self._context = sentence, context
        self._starter = crf.starter if isinstance(crf, TaughtCrf) else crf
        self._uncut = range(opening_clutter(sentence), len(sentence))
        self.exact = True
        """Whether every n-best list so far is proven."""
        self._usual = tuple(self._uncut)
        self._taught = crf.overrules_style
        if self._taught:
            self._usual = next(self._best(crf), self._usual)

    @cached_property
    def _scores(self) -> Sequence[float]:
        return self._starter.keep_scores(self._sentence, self._context)

    def cautious(
        self, count: int, words: int, *, in_style: bool
    ) -> Iterator[tuple[tuple[int, ...], float]]:
        """An editor left no word to spare, so only a whole aside goes unnoticed. Other cuts are
        made only in a sentence that cannot fit without them.
        """
        spans, fits = list(islice(asides(self._sentence), _MOST_ASIDES)), False
        for gone in (one for size in range(_MOST_CUTS + 1) for one in combinations(spans, size)):
            kept = tuple(at for at in self._usual if all(at not in span for span in gone))
            tokens = [self._sentence.tokens[at] for at in kept]
            if count_words(tokens) <= words:
                fits = True
                price = self._price(set(kept)) + _ASIDE_PRICE * len(gone)
                brackets = 0 if self._taught else sum(one.text in BRACKETS for one in tokens)
                yield kept, price + _BRACKET_PRICE * brackets
        if not (fits and in_style):
            for kept, price in self.priced(count, words, in_style=in_style):
                yield kept, price + _ROUGH_PRICE

    def priced(
        self, count: int, words: int, *, in_style: bool
    ) -> Iterator[tuple[tuple[int, ...], float]]:
        """About `count` of them. Each cut risks a parser's error, so none is free but those that
        labels ask for. Out of style, words that the labels delete may come back.
        """
        longest = self._usual if in_style else tuple(self._uncut)
        found = [longest, self._usual]
        allowed = set(longest)
        gone = {at for at in self._uncut if at not in allowed and self._sentence.tokens[at].is_word}
        for share, top in ((1.0, (count + 1) // 2), (_MILD_SHARE, count // 2)):
            scores = [
                -_CERTAIN if at in gone else max(score, share * score)
                for at, score in enumerate(self._scores)
            ]
            transitions = self._starter.transitions if share == 1 else ((0, _GAP), (_GAP, 0))
            if top:
                model = _Scored({}, transitions, scores=scores, taught=bool(gone))
                found += self._best(model, top, words)
        for kept in dict.fromkeys(found):
            if gone.isdisjoint(kept):
                yield kept, self._price(set(kept))

    def _best(
        self, crf: CrfModel, top: int = 1, words: int | None = None
    ) -> Iterator[tuple[int, ...]]:
        for one in best_compressions(self._sentence, crf, top, words=words, context=self._context):
            self.exact = self.exact and one.exact
            if not one.relaxed:
                yield tuple(at for at in self._uncut if one.keep[at])

    def _price(self, kept: Set[int]) -> float:
        sentence, tokens = self._sentence, self._sentence.tokens
        price = _RESTORED_PRICE * count_words(tokens[at] for at in kept - set(self._usual))
        price += _SPEAKER_PRICE * (sentence.parsed and sentence.root not in kept)
        for inside, positions in groupby(self._uncut, kept.__contains__):
            run = list(positions)
            if inside:
                continue
            # Losing a "but" can turn a verdict.
            price += _CONTRAST_PRICE * any(
                tokens[at].lower == words_of(sentence).prose.plain_contrast for at in run
            )
            if unasked := [at for at in run if tokens[at].is_word and at in self._usual]:
                price += _CUT_PRICE + _CRF_PRICE * sum(max(self._scores[at], 0) for at in unasked)
                price += self._risk(run, kept)
        return price

    def _risk(self, run: list[int], kept: Set[int]) -> float:
        """A cut between two kept words costs more by its length, unless punctuation sets it off:
        the longer it is, the likelier that what follows belonged to it.
        """
        tokens = self._sentence.tokens
        words = [at for at in run if tokens[at].is_word]
        first, last = words[0], words[-1]
        starts = not any(tokens[at].is_word for at in kept if at < first)
        ends = not any(tokens[at].is_word for at in kept if at > last)
        inner = not (starts or ends) and last == run[-1] and tokens[last + 1].is_word
        return _INNER_WORD_PRICE * len(words) * inner
