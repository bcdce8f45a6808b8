"""What makes sentences into one story: an opening that tells the event, and a thread from it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from functools import cache
from math import inf, log, sqrt
from typing import Literal

from ...grammar.mentions import (
    foretells,
    is_quotation,
    names_in,
    opines,
    starts_midway,
    subjects_of,
    tells_a_state,
)
from ...grammar.page_furniture import ASIDE, OUTSIDE_THE_TEXT, furniture, tells_a_scene
from ...grammar.standalone import dateline, source_faults
from ...grammar.tree import words_of
from ...text import Topic
from ..selection import Need
from ..summaries import Wording, tokens_of
from .introductions import Introductions

# Prices are in words, as in `readable`. That of skipping the sentence before depends on the role,
# and on whether another article confirms the sentence.
_GAP_PRICES = {
    ("follows", True): 15.0,
    ("follows", False): 30.0,
    ("joins", True): 30.0,
    ("joins", False): 60.0,
}
_LEAP_PRICE = 35.0
_DIGRESSION_PRICE = 80.0
_DATED_PRICE = 10.0
_SCENE_PRICE = 2.5
_QUOTATION_PRICE = 2.0
_EMPTY_PRICE = 60.0
_DEPTH_PRICE = 1.5
_OFF_CENTRE_PRICE = 40.0
_SIDE_STORY_PRICE = 30.0
_LATE_OPENING_PRICE = 4.0
_UNDATED_PRICE = 8.0
_STATE_PRICE = 10.0
_MIDWAY_PRICE = 25.0
# How many times as much an unmet need costs in the opening, and in whole articles.
_OPENING_FACTOR = 2.0
_ARTICLE_FACTOR = 8.0
# The opening also chooses the article to follow, so it outweighs how well that fills the budget.
_LEAD_FACTOR = 3.0

_OPENINGS_A_DOCUMENT = 5
_EARLY = 15
_FOCUS = 4
_LEADING = 4
_LONGEST_STEP = 2
_ARTICLE_SENTENCES = 8
# A stray page is this much less like any other document than the two most alike are.
_STRAY_SHARE = 0.35
_FEWEST_TO_OUTVOTE = 3
_MOST_COMPARED = 30
# An article tells an opening's event if its start has this share of the opening's words.
_SAME_EVENT_SHARE = 0.4
_CONFIRMING_SHARE, _FEWEST_CONFIRMING = 0.5, 4

Role = Literal["opens", "follows", "joins"]
"""The opening's own article follows it, and then other articles on its event may join."""


class Story:
    """The prose of a topic's reports. Sentences are indices into `topic.sentences`."""

    def __init__(self, topic: Topic) -> None:
        self._topic = topic
        kinds = [kind for document in topic.documents for kind in furniture(document)]
        self._documents: list[list[int]] = [[] for _ in topic.documents]
        texts: list[list[int]] = [[] for _ in topic.documents]
        for number, (document, _) in enumerate(topic.places):
            if not kinds[number]:
                self._documents[document].append(number)
            if kinds[number] not in OUTSIDE_THE_TEXT:
                texts[document].append(number)
        self._personal = {number for number, kind in enumerate(kinds) if kind == ASIDE}
        self._stems = [
            {one.stem for one in each.tokens if one.is_content} for each in topic.sentences
        ]
        self._drop_stray_pages()
        self.rank = {one: at for numbers in self._documents for at, one in enumerate(numbers)}
        """For each sentence of prose, how many come before it in its document."""
        self.of_articles = max(map(len, self._documents)) >= _ARTICLE_SENTENCES
        """A brief is all lead, and has no thread to lose. An article has."""
        self._quotations = {one for one in self.rank if is_quotation(topic.sentences[one])}
        self._introductions = Introductions(topic, texts)
        self._starts = [
            {stem for number in numbers[:_EARLY] for stem in self._stems[number]}
            for numbers in self._documents
        ]
        self._is_confirmed = cache(self._confirmed)
        self._centre = self._central_stems()
        self._focus = [
            self._centrality({stem for number in numbers[:_FOCUS] for stem in self._stems[number]})
            for numbers in self._documents
        ]
        self.openings = [
            number
            for numbers in self._documents
            for number in numbers[:_OPENINGS_A_DOCUMENT]
            if not source_faults(topic.sentences[number])
        ]
        """The sentences that may tell the main event."""
        self._most_central = max(
            (self._centrality(self._stems[n]) for n in self.openings), default=0
        )

    def _drop_stray_pages(self) -> None:
        """Such as a cookie notice that was scraped in an article's place."""
        stems = [{s for n in numbers for s in self._stems[n]} for numbers in self._documents]
        if len(stems) < _FEWEST_TO_OUTVOTE:
            return
        closest = [
            max(
                len(own & other) / sqrt(len(own) * len(other) or 1) * (own != other)
                for other in stems
            )
            for own in stems[:_MOST_COMPARED]
        ]
        for numbers, likeness in zip(self._documents, closest, strict=False):
            if likeness < _STRAY_SHARE * max(closest):
                numbers.clear()

    def _central_stems(self) -> dict[str, float]:
        """A stem is central if many documents use it early and often."""
        early: defaultdict[str, float] = defaultdict(float)
        for numbers in self._documents:
            seen: dict[str, float] = {}
            for rank, number in enumerate(numbers):
                for stem in self._stems[number]:
                    seen.setdefault(stem, 1 / sqrt(1 + rank))
            for stem, weight in seen.items():
                early[stem] += weight
        uses = Counter(stem for number in self.rank for stem in self._stems[number])
        return {stem: early[stem] * log(1 + count) for stem, count in uses.items()}

    def _centrality(self, stems: set[str]) -> float:
        return sum(self._centre.get(stem, 0.0) for stem in sorted(stems)) / sqrt(len(stems) + 10)

    def early(self, count: int) -> list[int]:
        """The first sentences of the documents that open most centrally."""
        best = sorted(self.openings, key=lambda one: -self._centrality(self._stems[one]))
        documents = list(dict.fromkeys(self._topic.places[one][0] for one in best))
        count = max(count, _EARLY)
        return [one for at in documents[:_LEADING] for one in self._documents[at][:count]]

    def opening_price(self, wording: Wording) -> float:
        """For telling less of the main event than the best opening, or from further down."""
        tokens, sentence = tokens_of(self._topic, wording), self._topic.sentences[wording[0][0]]
        stems = {one.stem for one in tokens if one.is_content}
        share = self._centrality(stems) / self._most_central if self._most_central else 1.0
        rank = 0 if dateline(sentence.tokens) else self.rank[wording[0][0]]
        late = _LATE_OPENING_PRICE * (rank + 2 * (self.of_articles and rank > 0))
        # A news lead says when, or follows a dateline. An anecdote or a teaser does neither.
        dated = self._is_dated(wording) or dateline(sentence.tokens)
        undated = _UNDATED_PRICE * (not dated)
        price = _OFF_CENTRE_PRICE * max(1 - share, 0) + late + self.price(wording)
        if not self.of_articles:
            return price
        astray = 1 - self._focus[self._topic.places[wording[0][0]][0]] / (max(self._focus) or 1)
        price += _STATE_PRICE * tells_a_state(sentence) + _MIDWAY_PRICE * starts_midway(sentence)
        return _LEAD_FACTOR * (price + undated + _SIDE_STORY_PRICE * astray)

    def _is_dated(self, wording: Wording) -> bool:
        times = words_of(self._topic.sentences[0]).prose.news_times
        return any(times.find(tokens_of(self._topic, wording)))

    def price(self, wording: Wording) -> float:
        """For what adds little: a likely caption, a quotation, a refusal to comment, a detail."""
        sentence = self._topic.sentences[wording[0][0]]
        tokens = tokens_of(self._topic, wording)
        factor = _ARTICLE_FACTOR if self.of_articles else 1
        empty = any(words_of(sentence).prose.empty_reports.find(tokens))
        return (
            _SCENE_PRICE * factor * tells_a_scene(sentence)
            + _QUOTATION_PRICE * is_quotation(sentence)
            + _EMPTY_PRICE * empty
            + _DEPTH_PRICE * self.of_articles * log(1 + self.rank[wording[0][0]])
        )

    def roles(self, number: int) -> list[Role]:
        """The parts that a sentence may play. A second lead would tell the event again."""
        roles: list[Role] = ["opens"] if number in self.openings else []
        if not self.of_articles:
            return [*roles, "follows"]
        if rank := self.rank.get(number):
            roles.append("follows")
            if rank < _EARLY or self._is_confirmed(number):
                roles.append("joins")
        return roles

    def gives(self, wording: Wording, role: Role) -> frozenset[Hashable]:
        """What later sentences can take as known after this one."""
        found: set[Hashable] = set()
        for number, kept in self._parts(wording):
            found.update(self._introductions.gives(number, kept))
            if role == "opens" and self.of_articles:
                own = self._topic.places[number][0]
                found.add(("follows", own))
                found.update(("subject", one.stem) for one in tokens_of(self._topic, wording))
                found.update(("joins", one) for one in self._tellers(number) if one != own)
        return frozenset(found)

    def _tellers(self, opening: int) -> Iterator[int]:
        """The documents that report what this sentence does, and name who acts in it."""
        stems = self._stems[opening]
        sentence = self._topic.sentences[opening]
        names = {
            sentence.tokens[at].stem
            for name in names_in(sentence)
            if sentence.tokens[name.span[-1]].relation == "subject"
            for at in (name.span[-1:] if name.of_a_person else name.span)
            if sentence.tokens[at].is_content
        }
        for document, start in enumerate(self._starts):
            if len(stems & start) >= _SAME_EVENT_SHARE * len(stems) and names <= start:
                yield document

    def needs(self, wording: Wording, role: Role, *, wanted: bool = False) -> frozenset[Need]:
        """What an earlier sentence of the summary must give, and the price of its absence.

        A sentence that is `wanted` may break the thread.
        """
        factor = _OPENING_FACTOR if role == "opens" else 1
        factor *= _ARTICLE_FACTOR if self.of_articles else 1
        prices: defaultdict[frozenset[Hashable], float] = defaultdict(float)
        for number, kept in self._parts(wording):
            for keys, price in self._introductions.needs(number, kept):
                prices[keys] = max(prices[keys], factor * price)
        if self.of_articles and role != "opens":
            prices[frozenset({(role, self._topic.places[wording[0][0]][0])})] = inf
            for keys, price in () if wanted else self._thread(wording, role):
                prices[keys] += price
        return frozenset(map(Need._make, prices.items()))

    def _thread(self, wording: Wording, role: Role) -> Iterator[Need]:
        """Sentences in a row of one article follow from one another, as their writer saw to. Any
        other must at least have a subject that is in the opening.
        """
        number = wording[0][0]
        document, rank = self._topic.places[number][0], self.rank[number]
        before = [("sentence", one) for one in self._documents[document][:rank]]
        sentence = self._topic.sentences[number]
        # Beside an "I" or a "you" without quotes, a sentence may be part of someone's statement.
        reported = self._personal.isdisjoint((number - 1, number + 1)) and not opines(sentence)
        subjects = [("subject", one.stem) for one in subjects_of(sentence) if reported]
        # A quotation only bears out the sentence before it, and the report goes on past it.
        told = [at for at, (_, one) in enumerate(before) if one not in self._quotations]
        near = before[min(told[-_LONGEST_STEP:], default=0) :]
        yield Need(frozenset((*subjects, *near)), _DIGRESSION_PRICE)
        # Out of its place, a sentence with a day in it tells the event again, or turns time back.
        if self._is_dated(wording) or (role == "joins" and foretells(sentence)):
            yield Need(frozenset(before[-1:]), _DATED_PRICE)
        confirmed = self._is_confirmed(number)
        leap = _LEAP_PRICE * (rank >= _EARLY and not confirmed)
        yield Need(frozenset(before[-1:]), _GAP_PRICES[role, confirmed] + leap)

    def _confirmed(self, number: int) -> bool:
        """A fact that another article tells too is part of the event, and not of one's argument."""
        stems, document = self._stems[number], self._topic.places[number][0]
        enough = max(_CONFIRMING_SHARE * len(stems), _FEWEST_CONFIRMING)
        return any(
            len(stems & self._stems[other]) >= enough and other not in self._quotations
            for other in self.rank
            if self._topic.places[other][0] != document
        )

    def _parts(self, wording: Wording) -> Iterator[tuple[int, tuple[int, ...]]]:
        for number in dict.fromkeys(number for number, _ in wording):
            if number in self.rank:
                yield number, tuple(index for source, index in wording if source == number)
