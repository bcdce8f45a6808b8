"""What a sentence takes to be known already: people by surname, "the plan", "he"."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from ..text import Sentence, Token
from ..text.lang.language import Prose
from .marks import quoted_positions
from .standalone import dangling_words
from .tree import children_of, is_noun, is_past, is_set_off, words_of

_SHORTEST_ACRONYM = 3
# Further into a sentence, an "also" leans on that sentence's own start.
_LEANING_REACH = 20


class Name(NamedTuple):
    """A run of proper nouns."""

    span: range
    words: tuple[str, ...]
    """In lower case, without a "Mr." or the "al-" of "al-Amin"."""
    description: frozenset[int]
    """The heads of the titles, appositions and relative clauses that say who it is."""
    of_a_person: bool
    of_a_place: bool

    @property
    def last(self) -> str:
        """For a person, the surname."""
        return self.words[-1]

    @property
    def full(self) -> bool:
        return len(self.words) > 1

    def shortens(self, other: Name) -> bool:
        """Whether it may be the same name, or part of it."""
        return set(self.words) <= set(other.words)


def names_in(sentence: Sentence) -> Iterator[Name]:
    tokens, prose, start = sentence.tokens, words_of(sentence).prose, 0
    for index, token in enumerate(tokens):
        # The tagger takes a "Graves" or a "Banks" that opens a sentence for a common noun.
        misread = token.pos == "NOUN" and (token.entity_kind == "person" or token.cased.istitle())
        if not (token.pos == "PROPN" or (misread and token.relation == "subject")):
            start = index + 1
        elif not (index + 1 < len(tokens) and _continues_name(token, tokens[index + 1])):
            span, start = range(start, index + 1), index + 1
            words = [at for at in span if at == index or tokens[at] not in prose.courtesy_titles]
            beside = children_of(sentence, index, "apposition", "relative", "compound", "phrase")
            description = {at for at in beside if at not in span}
            description.update(at for at in words[:-1] if tokens[at].entity != token.entity)
            if token.relation == "apposition":
                description.add(token.head)
            own = (tokens[at].lower.rpartition("-")[2] for at in words if at not in description)
            kind = token.entity_kind
            person = kind == "person" or (misread and not kind)
            if kind != "time":
                yield Name(span, tuple(own), frozenset(description), person, kind == "place")


def _continues_name(token: Token, following: Token) -> bool:
    ends = token.entity_kind == "person" and not following.continues_entity
    return following.pos == "PROPN" and not ends


def initials_in(tokens: Sequence[Token]) -> set[str]:
    """The acronyms that these words spell out: "NHB" for "National Harbour Board"."""
    found: set[str] = set()
    run = ""
    for token in tokens:
        if token.cased[0].isupper() and not token.cased.isupper() and not token.is_stop:
            run += "".join(part[:1] for part in token.cased.split("-"))
            found.update(run[at:] for at in range(len(run) - _SHORTEST_ACRONYM + 1))
        elif not token.is_stop:
            run = ""
    return found


def definite_nouns(sentence: Sentence, kept: Collection[int]) -> Iterator[Token]:
    """Each common noun with "the" that nothing after it identifies, unless it came just before."""
    tokens, parser = sentence.tokens, words_of(sentence).parser
    prose = words_of(sentence).prose
    for index in kept:
        noun = tokens[index]
        if noun.pos != "NOUN" or noun in prose.known_to_all or noun.entity_kind == "time":
            continue
        children = [at for at in sentence.children[index] if at in kept and tokens[at].is_word]
        definite = any(tokens[at].lower == prose.definite_article for at in children)
        identified = noun.relation == "apposition" or any(
            (
                at > index
                and tokens[at].relation not in ("conjunct", "conjunction")
                and (tokens[at].pos == "PROPN" or not is_set_off(sentence, at))
            )
            or tokens[at].tag in parser.superlative_tags
            or tokens[at] in prose.singling_words
            for at in children
        )
        repeated = any(tokens[at].stem == noun.stem for at in kept if at < index)
        if definite and not identified and not repeated:
            yield noun


def pointing_words(sentence: Sentence, kept: Sequence[int]) -> list[Token]:
    """Pronouns and demonstratives whose meaning is in an earlier sentence."""
    tokens, style = sentence.tokens, words_of(sentence).style
    prose = words_of(sentence).prose
    found = dangling_words([tokens[at] for at in kept], sentence.language)
    if style and sentence.parsed:
        someone = something = False
        for index in kept:
            token = tokens[index]
            main = token.head == sentence.root and token.relation == "subject"
            points = token.relation == "determiner" and token.lower in style.demonstratives
            thing = token.is_stop and token.lower in style.thing_pronouns
            if (
                (token.lower in style.person_pronouns and (main or not someone))
                or (thing and (main or not something))
                or (main and token.lower in style.demonstratives)
                or (
                    points
                    and not (
                        token in prose.present_demonstratives
                        and _is_given(tokens[token.head], prose)
                    )
                )
            ):
                found.append(token)
            someone = someone or _may_be_a_person(token)
            something = something or _may_be_a_thing(token)
        clear = [
            tokens[at] for at in kept if _is_empty_subject(sentence, at) or _points_on(sentence, at)
        ]
        found = [one for one in found if all(one is not other for other in clear)]
    return found


def _points_on(sentence: Sentence, index: int) -> bool:
    """Whether it is the "her" of "Before her speech, Venn left"."""
    token, style = sentence.tokens[index], words_of(sentence).style
    return (
        style is not None
        and token.lower in style.person_pronouns
        and token.relation in ("possessor", "subject")
        and not children_of(sentence, sentence.root, "clause")
        and any(
            at > index and sentence.tokens[at].entity_kind == "person"
            for at in children_of(sentence, sentence.root, "subject")
        )
    )


def _is_empty_subject(sentence: Sentence, index: int) -> bool:
    """Whether it is the "it" of "it is unclear why" or "it seems that", which points at nothing."""
    token, prose = sentence.tokens[index], words_of(sentence).prose
    if token.lower.partition("'")[0] != prose.empty_subject or token.head < 0:
        return False
    verb = token.head if token.relation == "subject" else index
    head = sentence.tokens[verb]
    clause = any(at > verb for at in children_of(sentence, verb, "clause"))
    return clause and (head in prose.impersonal_verbs or verb == index)


def _is_given(noun: Token, prose: Prose) -> bool:
    return noun.entity_kind == "time" or noun in prose.known_to_all


def _may_be_a_thing(token: Token) -> bool:
    named = token.entity_kind in ("person", "time") or token.relation == "compound"
    return is_noun(token) and (token.relation == "conjunct" or not named)


def _may_be_a_person(token: Token) -> bool:
    acts = token.relation in ("subject", "object") and token.entity_kind not in ("time", "place")
    return token.entity_kind == "person" or (is_noun(token) and acts)


def subjects_of(sentence: Sentence) -> list[Token]:
    """The nouns that name who acts in the main clause, or in the one that it reports."""
    if not sentence.parsed:
        return [token for token in sentence.tokens if token.is_content]
    verbs = (sentence.root, *children_of(sentence, sentence.root, "clause"))
    heads = [at for verb in verbs for at in children_of(sentence, verb, "subject")]
    owners = [at for head in heads for at in children_of(sentence, head, "possessor")]
    return [sentence.tokens[at] for at in (*heads, *owners) if is_noun(sentence.tokens[at])]


def foretells(sentence: Sentence) -> bool:
    """Whether it says what will happen, which a later article may tell as past."""
    return any(token in words_of(sentence).prose.future_words for token in sentence.tokens)


def opines(sentence: Sentence) -> bool:
    """Whether it says in its own voice what would or should be."""
    helpers = children_of(sentence, sentence.root, "auxiliary") if sentence.parsed else []
    return any(sentence.tokens[at] in words_of(sentence).modals for at in helpers)


def tells_a_state(sentence: Sentence) -> bool:
    """Whether it, or what it reports, only says how things are: "Passwords are a bother"."""
    if not sentence.parsed:
        return False

    def states(verb: int) -> bool:
        copula = sentence.tokens[verb].lemma == words_of(sentence).prose.copula
        return copula and not is_past(sentence, verb)

    reported = children_of(sentence, sentence.root, "clause")
    return states(sentence.root) or (bool(reported) and all(map(states, reported)))


def starts_midway(sentence: Sentence) -> bool:
    """Whether its subject is a bare "the find" or "the ad", which no story can open with."""
    subjects = children_of(sentence, sentence.root, "subject") if sentence.parsed else []
    known = [*definite_nouns(sentence, range(len(sentence)))]
    return any(
        sentence.tokens[at] in known and not children_of(sentence, at, "compound", "adjective")
        for at in subjects
    )


def is_quotation(sentence: Sentence) -> bool:
    return 2 * len(quoted_positions(sentence)) > len(sentence)


def leans_back(tokens: Sequence[Token], prose: Prose) -> bool:
    """Whether a word such as "also" or "later" ties a sentence to the one before."""
    return any(prose.leaning_words.find(tokens[:_LEANING_REACH]))
