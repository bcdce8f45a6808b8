"""Guards for words that a language wants in their place, whatever they mean."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator

from ...text import Sentence
from ..tree import words_of
from .needs import Need, Reason


def order_needs(sentence: Sentence) -> Iterator[Need]:
    words = words_of(sentence)
    if words.verb_second:
        yield from _before_finite_verbs(sentence)
    if words.spelling.before_vowel:
        yield from _after_elisions(sentence)


def _before_finite_verbs(sentence: Sentence) -> Iterator[Need]:
    """Without what stands before its verb, a German statement is a question or a condition."""
    tokens, finite = sentence.tokens, words_of(sentence).parser.finite_tags
    for index, token in enumerate(tokens):
        if token.tag not in finite:
            continue
        verb = token.head if token.relation in ("auxiliary", "passive") else index
        before = [
            child
            for child in sentence.children[verb]
            if child < index and tokens[child].is_word and tokens[child].relation != "conjunction"
        ]
        if before and not any(tokens[one].relation in ("subject", "marker") for one in before):
            yield Need(verb, before[0], Reason.ORDER)


def _after_elisions(sentence: Sentence) -> Iterator[Need]:
    """ "L'ancien maire" cannot become "l'maire", nor "le nouvel hôpital" "le hôpital"."""
    words, tokens = words_of(sentence), sentence.tokens
    for index, token in enumerate(tokens[:-1]):
        if token.head <= index + 1:
            continue
        later = (one.lower for one in tokens[index + 1 : token.head + 1] if one.is_word)
        initials = {unicodedata.normalize("NFD", word)[0] for word in later}
        # An "h" may count as either.
        clashes = (token.lower in words.spelling.before_vowel and initials - set("aeiouœ")) or (
            token.lower in words.spelling.before_consonant and initials & set("aeiouœhy")
        )
        wants_adjective = token.relation == "determiner" and token in words.adjective_articles
        if clashes or wants_adjective:
            yield Need(index, index + 1, Reason.ORDER)
