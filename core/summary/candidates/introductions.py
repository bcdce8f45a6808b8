"""Nothing before its introduction: what a sentence takes as known, and which sentences tell it."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from math import inf

from ...grammar.marks import quoted_positions
from ...grammar.mentions import (
    Name,
    definite_nouns,
    initials_in,
    leans_back,
    names_in,
    pointing_words,
)
from ...grammar.standalone import dateline, opening_clutter
from ...grammar.tree import is_noun, words_of
from ...text import Topic
from ..selection import Need

# Prices are in words, as in `readable`.
_NAME_PRICE = 20.0
_UNDESCRIBED_PRICE = 5.0
_ACRONYM_PRICE = 4.0
_STAND_IN_PRICE = 10.0
_DEFINITE_PRICE = 1.5
_IMPLIED_PRICE = 1.5
_LEANING_PRICE = 10.0
# Later in a lead, a pronoun means something in the lead.
_FIRST_WORDS = 3
# This far into a sentence, what implies a new noun is mostly in that sentence.
_OWN_CONTEXT, _LATE_SHARE = 18, 0.25


def _need(price: float, *keys: Hashable) -> Need:
    return Need(frozenset(keys), price)


class Introductions:
    """A writer introduces a thing where they first mention it. So a later mention needs the first,
    or one that says as much. `texts` has the running text of each document.
    """

    def __init__(self, topic: Topic, texts: Sequence[Sequence[int]]) -> None:
        self._topic = topic
        self._before = {
            after: one
            for text in texts
            for one, after in pairwise(text)
            if not dateline(topic.sentences[after].tokens)
        }
        self._names = {at: list(names_in(topic.sentences[at])) for text in texts for at in text}
        self._earlier: dict[tuple[int, Name], list[Name]] = {}
        self._first_uses: dict[tuple[int, str], int] = {}
        self._people: set[str] = set()
        self._acronyms: set[str] = set()
        for document, text in enumerate(texts):
            seen: dict[str, list[Name]] = {}
            for number in text:
                sentence = topic.sentences[number]
                self._acronyms |= initials_in(sentence.tokens)
                for token in filter(is_noun, sentence.tokens):
                    self._first_uses.setdefault((document, token.stem), number)
                for name in self._names[number]:
                    known = seen.get(name.last, [])
                    self._earlier[number, name] = [one for one in known if name.shortens(one)]
                    if name.span.start >= opening_clutter(sentence):
                        for word in name.words:
                            if all(one.words != name.words for one in seen.setdefault(word, [])):
                                seen[word].append(name)
                    if name.full and name.of_a_person:
                        self._people.update(name.words)
        self.gives = cache(self._gives)
        self.needs = cache(self._needs)

    def _gives(self, number: int, kept: tuple[int, ...]) -> frozenset[Hashable]:
        sentence, document = self._topic.sentences[number], self._topic.places[number][0]
        tokens = [sentence.tokens[at] for at in kept]
        found: set[Hashable] = {("sentence", number)}
        found.update(("noun", one.stem) for one in tokens if one.is_content)
        found.update(("noun", document, one.stem) for one in tokens if is_noun(one))
        found.update(("acronym", one) for one in initials_in(tokens))
        words = range(opening_clutter(sentence), len(sentence))
        nouns = [at for at in words if is_noun(sentence.tokens[at]) or not sentence.tagged]
        if set(kept).issuperset(nouns):
            found.add(("every noun", number))
        for name in self._names[number]:
            if name.span[-1] not in kept:
                continue
            described = not name.description.isdisjoint(kept)
            whole = name.full and name.span[-2] in kept
            # A writer who gives a first mention no description expects readers to need none.
            first = not self._earlier[number, name] and not name.description
            for word in name.words if whole else [name.last]:
                found.update([("name", word)] * (whole or described))
                found.update([("role", word)] * (described or (first and whole)))
        return frozenset(found)

    def _needs(self, number: int, kept: tuple[int, ...]) -> frozenset[Need]:
        own = self.gives(number, kept)
        named = (one for one in self._of_names(number, kept) if own.isdisjoint(one.keys))
        return frozenset((*named, *self._of_nouns(number, kept), *self._of_links(number, kept)))

    def _of_names(self, number: int, kept: Sequence[int]) -> Iterator[Need]:
        tokens, leads = self._topic.sentences[number].tokens, number not in self._before
        style = words_of(self._topic.sentences[number]).style
        pronoun = style is not None and any(one.lower in style.person_pronouns for one in tokens)
        for name in self._names[number]:
            if name.span[-1] not in kept:
                continue
            # The tagger takes many a brand for a person, but few of those act or are a "she".
            acts = tokens[name.span[-1]].relation == "subject" or (name.of_a_person and pronoun)
            # A lead was written to stand alone, unless the page has lost its start.
            if leads and (name.full or not acts):
                continue
            earlier = self._earlier[number, name]
            # In "a robot named K5" and "the Acme robot", the noun says what it is.
            if tokens[name.span[-1]].relation in ("complement", "compound") and not name.full:
                continue
            if name.last in self._people:
                yield _need(_NAME_PRICE, ("name", name.last))
                namesakes = [one for one in earlier if one.full and one.of_a_person]
                if len(namesakes) > 1 and not name.full:
                    yield _need(_NAME_PRICE, ("name", namesakes[-1].words[0]))
                if name.description or (earlier and earlier[0].description):
                    yield _need(_UNDESCRIBED_PRICE, ("role", name.last))
            elif name.of_a_person and acts:
                yield _need(_UNDESCRIBED_PRICE, ("role", name.last))
            elif earlier and not name.of_a_place and (earlier[0].full or earlier[0].description):
                yield _need(_UNDESCRIBED_PRICE, ("name", name.last))
        for at in kept:
            if (word := tokens[at].cased) in self._acronyms:
                yield _need(_ACRONYM_PRICE, ("acronym", word))

    def _of_nouns(self, number: int, kept: Sequence[int]) -> Iterator[Need]:
        sentence, document = self._topic.sentences[number], self._topic.places[number][0]
        if number not in self._before:
            return
        before = ("every noun", self._before[number])
        for noun in definite_nouns(sentence, kept):
            weight = 1 + (noun.relation == "subject")
            stands_in = noun in words_of(sentence).prose.stand_ins
            if self._first_uses.get((document, noun.stem), number) < number:
                key = ("noun", document, noun.stem) if stands_in else ("noun", noun.stem)
                yield _need(_STAND_IN_PRICE if stands_in else weight**2 * _DEFINITE_PRICE, key)
            else:
                # A new noun with "the" renames something just said, or is implied by it.
                late = sentence.tokens.index(noun) >= _OWN_CONTEXT
                price = _STAND_IN_PRICE if stands_in else weight * _IMPLIED_PRICE
                price *= _LATE_SHARE if late else 1
                yield _need(price, before, *[("noun", noun.stem)] * (not stands_in))

    def _of_links(self, number: int, kept: Sequence[int]) -> Iterator[Need]:
        sentence, before = self._topic.sentences[number], self._before.get(number)
        tokens, language = [sentence.tokens[at] for at in kept], words_of(sentence)
        pointing = pointing_words(sentence, kept)
        quoted = quoted_positions(sentence)
        if before is None:
            own = [sentence.tokens[at] for at in kept if at not in quoted]
            pointing = [
                one for one in pointing if one in (*tokens[:_FIRST_WORDS], *own[:_FIRST_WORDS])
            ]
        if pointing:
            style = language.style
            person = style and any(one.lower in style.person_pronouns for one in pointing)
            known = before is not None and (not person or self._has_person(before))
            yield _need(inf, *[("every noun", before)] * known)
        if all(at in quoted for at in kept if sentence.tokens[at].is_word):
            # Only the sentence before says who speaks.
            yield _need(inf, ("every noun", before))
        elif before is not None and (leans_back(tokens, language.prose) or kept[0] in quoted):
            yield _need(_LEANING_PRICE, ("sentence", before))

    def _has_person(self, number: int) -> bool:
        sentence = self._topic.sentences[number]
        style = words_of(sentence).style
        return any(
            one.entity_kind == "person"
            or one.lower in self._people
            or (style is not None and one.lower in style.person_pronouns)
            for one in sentence.tokens
        )
