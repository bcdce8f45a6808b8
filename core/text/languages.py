"""What is known about a language without a trained pipeline: tokens, stop words and stems."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from .lang import base_language, language_of
from .lang.codes import SNOWBALL_NAMES, uses_spaces

if TYPE_CHECKING:
    from spacy.language import Language


@cache
def blank_pipeline(language: str) -> Language:
    """spaCy's rules for the language, or the nearest that needs no further package."""
    import spacy

    try:
        return spacy.blank(base_language(language))
    except (ImportError, AttributeError, ValueError, TypeError):
        return spacy.blank("xx" if uses_spaces(language) else "zh")


@cache
def stop_words(language: str) -> frozenset[str]:
    if own := language_of(language).spelling.stop_words:
        return own
    return frozenset(map(fold, blank_pipeline(language).Defaults.stop_words))


def fold(word: str) -> str:
    """The form under which spellings of a word compare equal."""
    return unicodedata.normalize("NFC", word).lower().replace("’", "'")


@cache
def stemmer(language: str) -> Callable[[str], str]:
    """The language's own stemmer, else Snowball's where it has one, else no stemming."""
    language = base_language(language)
    if own := language_of(language).spelling.stemmer:
        stem = own
    elif language in SNOWBALL_NAMES:
        from nltk.stem.snowball import SnowballStemmer

        stem = SnowballStemmer(SNOWBALL_NAMES[language]).stem
    else:
        return str

    @lru_cache(maxsize=200_000)
    def cached(word: str) -> str:
        # Nothing this long is a word.
        return str(stem(word)) if len(word) < 60 else word

    return cached
