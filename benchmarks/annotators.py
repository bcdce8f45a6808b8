"""Scripted annotators, each with a habit that the starter models lack.

They read the parser's own labels, and know nothing of the guards or of the learners' features.
"""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from core.text import Sentence, Token, count_words, write

Words = set[int]


def _none(sentence: Sentence) -> Words:
    return set()


@dataclass(frozen=True)
class Deleter:
    name: str
    drops: Callable[[Sentence], Words] = _none
    keeps: Callable[[Sentence], Words] = _none
    otherwise: str = "keeps all"
    """What it does with the other words: "keeps all", as the "starter" does, or as the "corpus"."""
    slips: float = 0.0
    """The share of its labels that are careless."""

    def habit(self, sentence: Sentence) -> Words:
        found = (self.drops if self.keeps is _none else self.keeps)(sentence)
        return {index for index in found if sentence.tokens[index].is_word}

    def shows(self, sentence: Sentence, usual: dict[str, Sequence[int]]) -> bool:
        """Whether a sentence has the habit to teach. Without a habit, any of the corpus's has."""
        if self.drops is _none and self.keeps is _none:
            return "corpus" in usual
        mask, habit = self.mask(sentence, usual), self.habit(sentence)
        return (
            bool(habit)
            if self.otherwise == "keeps all"
            else any(mask[at] != usual["starter"][at] for at in habit)
        )

    def mask(self, sentence: Sentence, usual: dict[str, Sequence[int]]) -> tuple[int, ...]:
        base = usual.get(self.otherwise, [1] * len(sentence))
        drops, keeps = self.drops(sentence), self.keeps(sentence)
        return tuple(int(at in keeps or (base[at] and at not in drops)) for at in range(len(base)))


def careless_mask(sentence: Sentence, chance: random.Random) -> tuple[int, ...]:
    """A stretch from the first word to anywhere, or a scatter of words."""
    end, scatter = chance.randint(2, len(sentence)), chance.random() < 0.5
    return tuple(
        int(at < 2 or (chance.random() < 0.5 if scatter else at < end))
        for at in range(len(sentence))
    )


def _subtrees(test: Callable[[Sentence, Token], bool]) -> Callable[[Sentence], Words]:
    return lambda sentence: {
        member
        for index, token in enumerate(sentence.tokens)
        if token.head >= 0 and test(sentence, token)
        for member in sentence.subtree(index)
    }


def _is_title(sentence: Sentence, token: Token) -> bool:
    person = sentence.tokens[token.head].entity == "PERSON" != token.entity
    return person and token.dep in ("compound", "nmod", "amod", "det")


def _objects(sentence: Sentence, token: Token) -> list[Token]:
    at = next(index for index, one in enumerate(sentence.tokens) if one is token)
    return [sentence.tokens[one] for one in sentence.children[at]] if token.dep == "prep" else []


def _is_date(sentence: Sentence, token: Token) -> bool:
    nouns = [token] if token.dep == "npadvmod" else _objects(sentence, token)
    return token.lower != "of" and any(one.entity in ("DATE", "TIME") for one in nouns)


def _places(sentence: Sentence) -> Words:
    """Those that the main clause, or a clause that it reports, says where of."""

    def is_place(_: Sentence, token: Token) -> bool:
        clause = sentence.ancestry(token.head)
        near = all(sentence.tokens[at].dep in ("ROOT", "ccomp", "dobj", "xcomp") for at in clause)
        placed = any(one.entity in ("GPE", "LOC", "FAC") for one in _objects(sentence, token))
        return near and placed and token.lower in ("in", "at", "near")

    return _subtrees(is_place)(sentence)


def _parentheses(sentence: Sentence) -> Words:
    texts = [token.text for token in sentence.tokens]
    return {
        at
        for at, text in enumerate(texts)
        if texts[: at + 1].count("(") > texts[:at].count(")") and ")" in texts[at:]
    }


def _beyond_the_clause(sentence: Sentence) -> Words:
    optional = ("amod", "advmod", "advcl", "relcl", "acl", "appos", "npadvmod", "conj", "cc")

    def is_extra(_: Sentence, token: Token) -> bool:
        return token.dep in optional or (token.dep == "prep" and token.lower not in ("of", "to"))

    return _subtrees(is_extra)(sentence)


def _small_words(sentence: Sentence) -> Words:
    return {
        at
        for at, token in enumerate(sentence.tokens)
        if token.lower in ("a", "an", "the")
        or (token.dep == "aux" and token.lemma in ("be", "have"))
    }


def _speaker(sentence: Sentence) -> Words:
    root = sentence.root
    subjects = [at for at in sentence.children[root] if sentence.tokens[at].dep == "nsubj"]
    reports = sentence.tokens[root].lemma in ("say", "announce", "report", "confirm")
    return {root, *(at for one in subjects for at in sentence.subtree(one))} if reports else set()


def _after_the_first_comma(sentence: Sentence) -> Words:
    commas = (
        at for at, one in enumerate(sentence.tokens) if one.text == "," and at > sentence.root
    )
    return set(range(next(commas, len(sentence)), len(sentence) - 1))


_titles = _subtrees(_is_title)
DELETERS = (
    Deleter("drops titles", _titles),
    Deleter("drops titles, and cuts as the starter", _titles, otherwise="starter"),
    Deleter("cuts hard, but always keeps the place", _beyond_the_clause, _places),
    Deleter("always keeps the speaker", keeps=_speaker, otherwise="starter"),
    Deleter("drops only parentheses", _parentheses),
    Deleter("cuts to the bare clause", _beyond_the_clause),
    Deleter("writes telegraph style", _small_words),
    Deleter("writes telegraph style, and cuts", _small_words, otherwise="starter"),
    Deleter("drops dates", _subtrees(_is_date)),
    Deleter(
        "drops adjectives and adverbs", _subtrees(lambda _, one: one.dep in ("amod", "advmod"))
    ),
    Deleter("drops asides", _subtrees(lambda _, one: one.dep in ("relcl", "appos"))),
    Deleter("stops at the first comma", _after_the_first_comma),
    Deleter("drops titles, and slips", _titles, slips=0.2),
    Deleter("writes telegraph style, and slips", _small_words, slips=0.2),
    Deleter("has no habit", otherwise="corpus"),
    Deleter("agrees with the starter, and slips", otherwise="starter", slips=0.2),
)


@dataclass(frozen=True)
class Picker:
    name: str
    likes: Callable[[Sequence[Token]], float] | None
    """Without a taste of its own, it picks what the starter does."""
    slips: float = 0.0
    then: str = "commonest"
    """Among equals: the "commonest" words, the "first", "shortest", "longest" or "starter's"."""

    def pick(
        self,
        choices: Sequence[Sequence[Token]],
        inputs: Iterable[Sentence],
        starter_costs: Sequence[float],
    ) -> int:
        """The one that it likes best."""
        assert self.likes is not None
        counts = Counter(stem for one in inputs for stem in {token.stem for token in one.tokens})

        def typical(tokens: Sequence[Token]) -> float:
            return sum(counts[one.stem] for one in tokens if one.is_word) / (len(tokens) + 8)

        tie_breaks: dict[str, Sequence[float]] = {
            "commonest": [typical(tokens) for tokens in choices],
            "first": [0] * len(choices),
            "shortest": [-count_words(tokens) for tokens in choices],
            "longest": [count_words(tokens) for tokens in choices],
            "starter's": [-cost for cost in starter_costs],
        }
        ranks = list(zip(map(self.likes, choices), tie_breaks[self.then], strict=True))
        return ranks.index(max(ranks))


def _has(*marks: str) -> Callable[[Sequence[Token]], float]:
    return lambda tokens: any(token.text in marks for token in tokens)


def _figures(tokens: Sequence[Token]) -> float:
    return sum(any(map(str.isdigit, token.text)) for token in tokens)


def _near(words: int) -> Callable[[Sequence[Token]], float]:
    return lambda tokens: -abs(count_words(tokens) - words)


_quotes = _has("'", '"', "‘", "’", "“", "”")
PICKERS = (
    Picker("likes quotations", _quotes),
    Picker("avoids colons, and is long", lambda one: count_words(one) - 99 * _has(":", "-")(one)),
    Picker("likes a colon", _has(":")),
    Picker("wants the actor first", lambda one: one[0].entity in ("PERSON", "ORG")),
    Picker("wants figures", _figures),
    Picker("wants 6 words", _near(6)),
    Picker("wants 13 words", _near(13)),
    Picker("wants a place", lambda one: any(t.entity in ("GPE", "LOC") for t in one)),
    Picker("avoids prepositions", lambda one: -sum(t.pos == "ADP" for t in one)),
    Picker("likes the past tense", lambda one: any(t.tag in ("VBD", "VBN") for t in one)),
    Picker("likes adjectives", lambda one: any(t.pos == "ADJ" for t in one)),
    Picker("ends on a name", lambda one: one[-1].entity in ("PERSON", "ORG", "GPE")),
    Picker("avoids the present tense", lambda one: not any(t.tag in ("VBZ", "VBP") for t in one)),
    Picker("wants a verb in three words", lambda one: any(t.pos == "VERB" for t in one[:3])),
    Picker("fits 45 characters", lambda one: len(write(one)) <= 45),
    Picker("likes a possessive", lambda one: any(t.tag == "POS" for t in one)),
    # These ten had no part in tuning.
    Picker("avoids figures, then the first", lambda one: not _figures(one), then="first"),
    Picker("likes a comma, then the shortest", _has(","), then="shortest"),
    Picker(
        "wants an organisation, then the starter's",
        lambda one: any(t.entity == "ORG" for t in one),
        then="starter's",
    ),
    Picker(
        "avoids auxiliaries, then the longest",
        lambda one: not any(t.pos == "AUX" for t in one),
        then="longest",
    ),
    Picker("ends on a common noun", lambda one: one[-1].pos == "NOUN"),
    Picker(
        "avoids people, then the starter's",
        lambda one: not any(t.entity == "PERSON" for t in one),
        then="starter's",
    ),
    Picker("opens with no name, then the shortest", lambda one: not one[0].entity, then="shortest"),
    Picker("likes -ing verbs", lambda one: any(t.tag == "VBG" for t in one)),
    Picker(
        "wants an object and no colon",
        lambda one: any(t.dep == "dobj" for t in one) and not _has(":")(one),
    ),
    Picker(
        "likes plurals, then the first", lambda one: any(t.tag == "NNS" for t in one), then="first"
    ),
    Picker("wants 6 words, and slips", _near(6), slips=0.2),
    Picker("likes quotations, and slips", _quotes, slips=0.2),
    Picker("has no habit", None),
    Picker("has no habit, and slips", None, slips=0.2),
)
