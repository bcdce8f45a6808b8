"""Signs that a sentence was carelessly written, or is about its writer rather than the subject.

None is sure enough to rule a sentence out, so each has a price, in words of the summary.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import pairwise

from ..text import Token
from ..text.lang.en.counts import pair_count, word_count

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
_LEANING = frozenset({"also", "either", "else", "other", "others", "though", "however", "then"})


def price_of_carelessness(tokens: Sequence[Token], documents_with: Mapping[str, int]) -> float:
    """For English that nobody has edited, such as reviews. `documents_with` counts by stem."""
    words = [token for token in tokens if token.is_word]
    marks = [token.text for token in tokens if not token.is_word]
    found = {
        "a misspelling": sum(_is_misspelt(word, documents_with) for word in words),
        "an unlikely pair of common words": sum(_is_unlikely(*pair) for pair in pairwise(tokens)),
        "odd punctuation": any(
            token.text in _ODD_MARKS and token.attachment != "both" for token in tokens
        )
        or "!!" in "".join(marks),
        "shouting": any(word.text.isupper() and word.cased.islower() for word in words),
        "the writer's own story": any(word.lower in ("i", "my", "me", "we") for word in words),
        "leans on what came before": any(word.lower in _LEANING for word in words),
        "a missing article": _lacks_article(words),
        "a phrase tacked on": _has_loose_end(tokens),
        "a clause that nothing joins": sum(token.has_tense for token in tokens)
        > 1 + sum(map(_joins, tokens)),
        "a word beyond the usual length": max(len(words) - _USUAL_WORDS, 0),
        "a lower-case start": words[0].text.islower(),
        "a word that no other writer uses": sum(
            word.is_content and documents_with[word.stem] == 1 for word in words
        ),
    }
    return sum(_PRICES[sign] * count for sign, count in found.items())


def _joins(token: Token) -> bool:
    return token.tag == "CC" or token.tag.startswith("W") or token.dep == "mark"


def _has_loose_end(tokens: Sequence[Token]) -> bool:
    """As in "The soup was hot, great flavour"."""
    last = max((index for index, token in enumerate(tokens) if token.text == ","), default=0)
    tail = tokens[last:]
    return last > 0 and tokens[0].tag != "" and not any(one.is_verb or _joins(one) for one in tail)


def _lacks_article(words: Sequence[Token]) -> bool:
    """As in "Parking lot was full"."""
    for word in words:
        if word.dep in ("nsubj", "nsubjpass"):
            return word.tag == "NN"
        if word.dep not in ("compound", "amod"):
            break
    return False


def _is_misspelt(word: Token, documents_with: Mapping[str, int]) -> bool:
    return (
        word.text.isalpha()
        and documents_with[word.stem] < _FEWEST_USERS
        and word_count(word.lower) < (_RAREST_WORD if word.cased.islower() else _RAREST_NAME)
    )


def _is_unlikely(first: Token, second: Token) -> bool:
    if first.lower in ("its", "your") and second.pos in ("ADP", "ADV", "DET", "PART"):
        return True
    common = min(word_count(first.lower), word_count(second.lower)) > _COMMON_WORD
    return common and pair_count(first.lower, second.lower) <= _RAREST_PAIR
