"""The ways to shorten one sentence for a summary, and what each risks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from itertools import groupby

from ...compression import CrfModel, DocumentContext, TaughtCrf, best_compressions
from ...grammar.standalone import opening_clutter
from ...grammar.tree import ARGUMENTS, words_of
from ...text import Sentence, count_words
from ...text.marks import is_separator

# Prices are in words, as in `readable`.
_CRF_PRICE = 0.05
_CUT_PRICE = 0.2
_INNER_WORD_PRICE = 0.3
_ROUGH_PRICE = 6.0
_ADJUNCT_PRICE = 2.0
_CONTRAST_PRICE = 2.0
# Without its "critics say", an opinion reads as a fact.
_SPEAKER_PRICE = 3.0
_RESTORED_PRICE = 10.0

# A CRF's n best are all about as short as its best, and a summary often wants one phrase less. So
# half come from scores in which deleting gains little, and each gap costs.
_MILD_SHARE = 0.15
_GAP = -0.5
_CERTAIN = 50.0
_ASIDES = ("apposition", "relative")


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
    """The compressions of one sentence, as the positions that they keep.

    `caution`, from 0 to 1, is how much a cut into the middle of a phrase or clause is feared.
    """

    def __init__(
        self, sentence: Sentence, crf: CrfModel, context: DocumentContext, caution: float
    ) -> None:
        self._sentence, self._context = sentence, context
        self._caution = caution
        self._starter = crf.starter if isinstance(crf, TaughtCrf) else crf
        self._scores = self._starter.keep_scores(sentence, context)
        self._uncut = range(opening_clutter(sentence), len(sentence))
        self.exact = True
        """Whether every n-best list so far is proven."""
        self._usual = tuple(self._uncut)
        if crf.overrules_style:
            self._usual = next(self._best(crf), self._usual)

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
        risk = _INNER_WORD_PRICE * len(words) * inner
        if not (self._caution and self._sentence.parsed):
            return risk
        # An editor left no word to spare, so only a whole aside or circumstance goes unnoticed.
        opened = starts or is_separator(tokens[first - 1]) or tokens[first - 1].text == "("
        closed = ends or is_separator(tokens[last + 1]) or tokens[last + 1].text == ")"
        tops = [tokens[at] for at in words if tokens[at].head not in run]
        needed = any(one.relation in (*ARGUMENTS, "subject") and one.head in kept for one in tops)
        # With both its commas gone, what was after an aside joins what was before it.
        joins = run[0] < first and last < run[-1] and not (starts or ends)
        if needed or (joins and not all(one.relation in _ASIDES for one in tops)):
            return risk + self._caution * _ROUGH_PRICE
        listed = any(one.relation == "conjunct" and not one.is_verb for one in tops)
        if opened and closed and not listed:
            return risk
        circumstance = all(
            one.head >= 0
            and tokens[one.head].is_verb
            and (
                one.relation in ("phrase", "adverbial")
                or (closed and not listed and one.relation in ("conjunct", "conjunction"))
            )
            for one in tops
        )
        dated = all(tokens[at].entity_kind == "time" or tokens[at].is_stop for at in words)
        whole = circumstance and (closed or dated)
        return risk + self._caution * (_ADJUNCT_PRICE if whole else _ROUGH_PRICE)
