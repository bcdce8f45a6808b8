"""Signs that a sentence was carelessly written, or is about its writer rather than the subject.

None is sure enough to rule a sentence out, so each has a price, in words of the summary.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import pairwise

from ..text import Token
from ..text.lang import language_of
from ..text.lang.language import Style
from ..text.lang.parser import Parser

_PRICES = {
    "a misspelling": 3.0,
    "an unlikely pair of common words": 2.0,
    "odd punctuation": 1.5,
    "shouting": 0.5,
    "the writer's own story": 0.7,
    "leans on what came before": 1.5,
    "a missing article": 1.5,
    "a phrase tacked on": 2.0,
    "a clause that nothing joins": 2.0,
    "a word beyond the usual length": 0.2,
    "a lower-case start": 1.0,
    "a word that no other writer uses": 0.15,
}

# On the web, misspellings of common words are nearly all rarer than this.
_RAREST_WORD = 400_000
_COMMON_WORD = 400_000_000
_RAREST_PAIR = 100_000
_RAREST_NAME = 50_000
_FEWEST_USERS = 3
_USUAL_WORDS = 14
_ODD_MARKS = frozenset("/()*+&~;:=_") | {"-", "--"}


def price_of_carelessness(
    tokens: Sequence[Token], language: str, documents_with: Mapping[str, int]
) -> float:
    """For text that nobody has edited, such as reviews. `documents_with` counts by stem."""
    parser, style = language_of(language).parser, language_of(language).style
    if style is None:
        return 0.0
    words = [token for token in tokens if token.is_word]
    marks = [token.text for token in tokens if not token.is_word]
    found = {
        "a misspelling": sum(_is_misspelt(word, documents_with, style) for word in words),
        "an unlikely pair of common words": sum(
            _is_unlikely(*pair, style) for pair in pairwise(tokens)
        ),
        "odd punctuation": any(
            token.text in _ODD_MARKS and token.attachment != "both" for token in tokens
        )
        or "!!" in "".join(marks),
        "shouting": any(word.text.isupper() and word.cased.islower() for word in words),
        "the writer's own story": any(word.lower in style.first_person for word in words),
        "leans on what came before": any(word.lower in style.backward_words for word in words),
        "a missing article": _lacks_article(words, parser),
        "a phrase tacked on": _has_loose_end(tokens, parser),
        "a clause that nothing joins": sum(token.tag in parser.finite_tags for token in tokens)
        > 1 + sum(_joins(token, parser) for token in tokens),
        "a word beyond the usual length": max(len(words) - _USUAL_WORDS, 0),
        "a lower-case start": words[0].text.islower(),
        "a word that no other writer uses": sum(
            word.is_content and documents_with[word.stem] == 1 for word in words
        ),
    }
    return sum(_PRICES[sign] * count for sign, count in found.items())


def _joins(token: Token, parser: Parser) -> bool:
    return (
        token.tag in parser.conjunction_tags
        or token.tag in parser.wh_word_tags
        or token.dep in parser.subordinator_labels
    )


def _has_loose_end(tokens: Sequence[Token], parser: Parser) -> bool:
    """As in "The soup was hot, great flavour"."""
    last = max((index for index, token in enumerate(tokens) if token.text == ","), default=0)
    tail = tokens[last:]
    return (
        last > 0
        and tokens[0].tag != ""
        and not any(one.is_verb or _joins(one, parser) for one in tail)
    )


def _lacks_article(words: Sequence[Token], parser: Parser) -> bool:
    """As in "Parking lot was full"."""
    for word in words:
        if word.dep in parser.noun_subject_labels:
            return word.tag in parser.singular_noun_tags
        if word.dep not in parser.premodifier_labels:
            break
    return False


def _is_misspelt(word: Token, documents_with: Mapping[str, int], style: Style) -> bool:
    return (
        word.text.isalpha()
        and documents_with[word.stem] < _FEWEST_USERS
        and style.word_count(word.lower) < (_RAREST_WORD if word.cased.islower() else _RAREST_NAME)
    )


def _is_unlikely(first: Token, second: Token, style: Style) -> bool:
    if first.lower in style.mistaken_possessives and second.pos in ("ADP", "ADV", "DET", "PART"):
        return True
    common = min(style.word_count(first.lower), style.word_count(second.lower)) > _COMMON_WORD
    return common and style.pair_count(first.lower, second.lower) <= _RAREST_PAIR
