"""Questions about a token's place in its sentence's dependency tree."""

from __future__ import annotations

from ..text import Sentence, Token
from . import lexicon
from .punctuation import ancestry, is_aside, is_separator

_TIMES = ("DATE", "TIME")


def relation(token: Token) -> str:
    return token.dep.partition(":")[0]


def dependants_of(sentence: Sentence, index: int) -> list[Token]:
    return [sentence.tokens[child] for child in sentence.children[index]]


def phrase_start(sentence: Sentence, index: int) -> int:
    """The first word of the token's phrase."""
    while left := [c for c in sentence.children[index] if c < index and sentence.tokens[c].is_word]:
        index = left[0]
    return index


def text_before(sentence: Sentence, index: int) -> str:
    start = phrase_start(sentence, index)
    return sentence.tokens[start - 1].text if start else ""


def is_set_off(sentence: Sentence, index: int) -> bool:
    """Whether a comma, dash or bracket comes before the phrase. What a colon brings is no aside."""
    start = phrase_start(sentence, index)
    if not start:
        return False
    before = sentence.tokens[start - 1]
    if before.text == "," and sentence.tokens[index].dep == "prep" and start > 1:
        # In "accused Ruiz, a broker, of fraud" the comma only closes the aside.
        own = ancestry(sentence, index)
        earlier = (one for one in ancestry(sentence, start - 2) if one not in own)
        return not any(is_aside(sentence, one) for one in earlier)
    return before.text in ("(", "[") or (is_separator(before) and before.text != ":")


def is_time(sentence: Sentence, index: int) -> bool:
    objects = [child for child in dependants_of(sentence, index) if child.dep == "pobj"]
    return any(token.entity in _TIMES for token in objects or [sentence.tokens[index]])


def is_title(sentence: Sentence, index: int) -> bool:
    """Whether a token modifies a person's name from outside it, as "spokesman" does."""
    token = sentence.tokens[index]
    person = sentence.tokens[token.head].entity == "PERSON" and token.entity != "PERSON"
    return person and index < token.head and token.dep in ("compound", "nmod", "amod")


def is_neutral_report(sentence: Sentence, index: int) -> bool:
    """Whether a token is a verb such as "said", with nothing that denies or doubts it."""
    if sentence.tokens[index].lemma not in lexicon.NEUTRAL_VERBS:
        return False
    around = [
        member
        for child in sentence.children[index]
        if sentence.tokens[child].dep != "ccomp"
        for member in sentence.subtree(child)
    ]
    return not casts_doubt(sentence, around)


def casts_doubt(sentence: Sentence, attribution: list[int]) -> bool:
    return any(
        lexicon.qualifies_claim(token, sentence.language)
        or token.tag == "MD"
        or token.text == "?"
        or (token.lemma in lexicon.HEARSAY and not token.is_verb)
        for token in (sentence.tokens[index] for index in attribution)
    )
