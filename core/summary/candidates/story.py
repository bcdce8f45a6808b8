"""What makes sentences into one story: an opening, and nothing before its introduction."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from math import inf, log, sqrt

from ...grammar.marks import quoted_positions
from ...grammar.mentions import (
    definite_nouns,
    initials_in,
    leans_back,
    names_in,
    pointing_words,
)
from ...grammar.page_furniture import furniture, tells_a_scene
from ...grammar.standalone import opening_clutter, source_faults
from ...grammar.tree import is_noun, words_of
from ...text import Sentence, Topic
from ..selection import Need
from ..summaries import Wording, tokens_of

# Prices are in words, as in `readable`.
_NAME_PRICE = 25.0
_UNDESCRIBED_PRICE = 6.0
_ACRONYM_PRICE = 4.0
_STAND_IN_PRICE = 12.0
_DEFINITE_PRICE = 4.0
_LEANING_PRICE = 10.0
_GAP_PRICE = 3.0
_OTHER_DOCUMENT_PRICE = 3.0
_SCENE_PRICE = 5.0
_QUOTATION_PRICE = 3.0
_EMPTY_PRICE = 10.0
_OFF_CENTRE_PRICE = 40.0
_LATE_OPENING_PRICE = 4.0

_OPENING_FACTOR = 2.0

_OPENINGS_A_DOCUMENT = 5
_EARLY = 8
_ARTICLE_SENTENCES = 10
# A stray page is this much less like any other document than the two most alike are.
_STRAY_SHARE = 0.35
_FEWEST_TO_OUTVOTE = 3
_MOST_COMPARED = 30
_LEADING = 3


class Story:
    """The prose of a topic's reports. Sentences are indices into `topic.sentences`."""

    def __init__(self, topic: Topic) -> None:
        self._topic = topic
        kinds = [kind for document in topic.documents for kind in furniture(document)]
        self._documents: list[list[int]] = [[] for _ in topic.documents]
        for number, (document, _) in enumerate(topic.places):
            if not kinds[number]:
                self._documents[document].append(number)
        self._stems = [
            {one.stem for one in each.tokens if one.is_content} for each in topic.sentences
        ]
        self._drop_stray_pages()
        self.rank = {one: at for numbers in self._documents for at, one in enumerate(numbers)}
        """For each sentence of prose, how many come before it in its document."""
        self._names = {at: list(names_in(one)) for at, one in enumerate(topic.sentences)}
        self._first_mentions: dict[tuple[int, str], int] = {}
        self._people: set[str] = set()
        self._described: set[str] = set()
        self._acronyms: set[str] = set()
        for number, names in self._names.items():
            tokens = topic.sentences[number].tokens
            self._acronyms |= initials_in(tokens)
            for name in names:
                if number in self.rank:
                    self._first_mentions.setdefault((topic.places[number][0], name.last), number)
                if name.full and tokens[name.span[-1]].entity_kind == "person":
                    self._people.update(name.words)
                    if name.description:
                        self._described.add(name.last)
        self._centre = self._central_stems()
        self.openings = [
            number
            for numbers in self._documents
            for number in [one for one in numbers if not source_faults(topic.sentences[one])][
                :_OPENINGS_A_DOCUMENT
            ]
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
        return {stem: early[stem] * log(count) for stem, count in uses.items()}

    def _centrality(self, stems: set[str]) -> float:
        return sum(self._centre.get(stem, 0.0) for stem in sorted(stems)) / sqrt(len(stems) + 10)

    def early(self) -> list[int]:
        """The first sentences of the documents that open most centrally."""
        best = sorted(self.openings, key=lambda one: -self._centrality(self._stems[one]))
        documents = list(dict.fromkeys(self._topic.places[one][0] for one in best))
        return [one for at in documents[:_LEADING] for one in self._documents[at][:_EARLY]]

    def opening_price(self, wording: Wording) -> float:
        """For telling less of the main event than the best opening, or from further down."""
        stems = {one.stem for one in tokens_of(self._topic, wording) if one.is_content}
        share = self._centrality(stems) / self._most_central if self._most_central else 1.0
        late = _LATE_OPENING_PRICE * self.rank[wording[0][0]]
        return _OFF_CENTRE_PRICE * max(1 - share, 0) + late + 2 * self.price(wording)

    def price(self, wording: Wording) -> float:
        """For what adds little: a likely caption, a quotation, a refusal to comment."""
        sentence = self._topic.sentences[wording[0][0]]
        quoted = 2 * len(quoted_positions(sentence)) > len(sentence)
        return (
            _SCENE_PRICE * tells_a_scene(sentence)
            + _QUOTATION_PRICE * quoted
            + _EMPTY_PRICE
            * any(words_of(sentence).prose.empty_reports.find(tokens_of(self._topic, wording)))
        )

    def claims(self, wording: Wording) -> set[tuple[str, str]]:
        """Within one story, two sentences with one main verb nearly always tell one fact."""
        style = words_of(self._topic.sentences[0]).style
        return {
            ("main verb", one.lemma)
            for one in tokens_of(self._topic, wording)
            if style
            and one.relation in ("root", "clause")
            and one.is_content
            and one.lemma not in style.speech_verbs | style.linking_verbs
        }

    def gives(self, wording: Wording, *, opens: bool) -> frozenset[Hashable]:
        """What later sentences can take as known after this one."""
        tokens = tokens_of(self._topic, wording)
        found: set[Hashable] = {("noun", one.stem) for one in tokens if one.is_content}
        found.update(("acronym", one) for one in initials_in(tokens))
        for number, sentence, kept in self._parts(wording):
            document = self._topic.places[number][0]
            found.add(("sentence", number))
            found.update(("noun", document, one.stem) for one in tokens if is_noun(one))
            if opens:
                found.add(("document", document))
            words = range(opening_clutter(sentence), len(sentence))
            nouns = [at for at in words if is_noun(sentence.tokens[at]) or not sentence.tagged]
            if set(kept).issuperset(nouns):
                found.add(("every noun", number))
            found.update(key for key, told in self._introductions(number, kept) if told)
        return frozenset(found)

    def needs(self, wording: Wording, *, opens: bool) -> frozenset[Need]:
        """What an earlier sentence of the summary must give, and the price of its absence."""
        own, found = self.gives(wording, opens=opens), set()
        for number, sentence, kept in self._parts(wording):
            for keys, price in self._needs(number, sentence, kept, opens=opens):
                if own.isdisjoint(key for key in keys if key[0] != "noun"):
                    found.add(Need(frozenset(keys), price * (_OPENING_FACTOR if opens else 1)))
        return frozenset(found)

    def _needs(
        self, number: int, sentence: Sentence, kept: list[int], *, opens: bool
    ) -> Iterator[tuple[list[tuple[Hashable, ...]], float]]:
        document, rank = self._topic.places[number][0], self.rank[number]
        before = self._documents[document][rank - 1] if rank else -1
        tokens, style = [sentence.tokens[at] for at in kept], words_of(sentence).style
        whole_before = ("every noun", before)
        if pointing := pointing_words(sentence, kept):
            person = style and any(one.lower in style.person_pronouns for one in pointing)
            known = before == number - 1 and (not person or self._has_person(before))
            yield [whole_before] * known, inf
        if leans_back(tokens, words_of(sentence).prose) and rank:
            yield [("sentence", before)], _LEANING_PRICE
        for key, _ in self._introductions(number, kept):
            yield [key], _NAME_PRICE if key[0] == "name" else _UNDESCRIBED_PRICE
        for token in tokens:
            if token.cased in self._acronyms:
                yield [("acronym", token.cased)], _ACRONYM_PRICE
        for noun in definite_nouns(sentence, kept):
            if noun in words_of(sentence).prose.stand_ins:
                yield [("noun", document, noun.stem), whole_before], _STAND_IN_PRICE
            elif rank:
                subject = noun.relation == "subject"
                yield [("noun", noun.stem), whole_before], _DEFINITE_PRICE * (1 + subject)
        if not opens:
            # A brief is all lead, and has no thread to lose.
            thread = min(len(self._documents[document]) / _ARTICLE_SENTENCES, 1.0) ** 2
            yield [("document", document)], thread * _OTHER_DOCUMENT_PRICE
            # The further down a sentence is, the more its writer takes as read.
            if rank:
                yield [("sentence", before)], thread * _GAP_PRICE * log(1 + rank)

    def _introductions(
        self, number: int, kept: list[int]
    ) -> Iterator[tuple[tuple[str, str], bool]]:
        """For each person: what a reader must be told of them, and whether these words tell it."""
        document, tokens = self._topic.places[number][0], self._topic.sentences[number].tokens
        for name in self._names[number]:
            if name.span[-1] not in kept:
                continue
            described = not name.description.isdisjoint(kept)
            whole = name.full and name.span[-2] in kept
            if name.last not in self._people:
                if tokens[name.span[-1]].entity_kind == "person":
                    yield ("role", name.last), described or not self.rank[number]
                continue
            for word in name.words if whole else [name.last]:
                yield ("name", word), whole or described
            if name.last in self._described:
                # A writer who gives a first mention no description expects readers to need none.
                first = self._first_mentions[document, name.last] == number
                yield ("role", name.last), described or (first and whole and not name.description)

    def _has_person(self, number: int) -> bool:
        sentence = self._topic.sentences[number]
        style = words_of(sentence).style
        return any(
            one.entity_kind == "person"
            or one.lower in self._people
            or (style is not None and one.lower in style.person_pronouns)
            for one in sentence.tokens
        )

    def _parts(self, wording: Wording) -> Iterator[tuple[int, Sentence, list[int]]]:
        for number in dict.fromkeys(number for number, _ in wording):
            if number in self.rank:
                kept = [index for source, index in wording if source == number]
                yield number, self._topic.sentences[number], kept
