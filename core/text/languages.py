"""What is known about a language without a trained pipeline: tokens, stop words and stems."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from .lang import base_language
from .lang.en.porter import porter_stem

if TYPE_CHECKING:
    from spacy.language import Language

# spaCy's English list holds words that carry a headline ("top", "move", "show", "first"), so
# English has its own, of function words only.
_ENGLISH_FUNCTION_WORDS = """
    a an the this that these those some any each every either neither no all both such other
    another i me my mine myself we us our ours ourselves you your yours yourself he him his
    himself she her hers herself it its itself they them their theirs themselves who whom whose
    which what when where why how there here be am is are was were been being have has had having
    do does did will would shall should can could may might must of in on at by for with without
    about against between among into onto through during before after above below to from up down
    out off over under upon via per amid across along around toward towards within since until
    than as and or but nor so yet if because while though although whether then not very too also
    just only even more most much many again still however 's 're 've 'm 'll 'd n't it's that's
    there's he's she's i'm i've i'd i'll we're we've we'll they're they've you're you'll you've
    isn't aren't wasn't weren't don't doesn't didn't won't wouldn't can't cannot couldn't
    shouldn't hasn't haven't hadn't
"""
_SNOWBALL_NAMES = {
    "ar": "arabic", "da": "danish", "de": "german", "es": "spanish", "fi": "finnish",
    "fr": "french", "hu": "hungarian", "it": "italian", "nb": "norwegian", "nl": "dutch",
    "pt": "portuguese", "ro": "romanian", "ru": "russian", "sv": "swedish",
}  # fmt: skip
_WRITTEN_WITHOUT_SPACES = ("zh", "ja", "th")


def uses_spaces(language: str) -> bool:
    return base_language(language) not in _WRITTEN_WITHOUT_SPACES


def elides(language: str) -> bool:
    """Whether a word can end in an apostrophe that binds it to the next, as "l'" does."""
    return base_language(language) in ("fr", "it", "ca")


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
    if base_language(language) == "en":
        return frozenset(_ENGLISH_FUNCTION_WORDS.split())
    return frozenset(map(fold, blank_pipeline(language).Defaults.stop_words))


def fold(word: str) -> str:
    """The form under which spellings of a word compare equal."""
    return unicodedata.normalize("NFC", word).lower().replace("’", "'")


@cache
def stemmer(language: str) -> Callable[[str], str]:
    """Porter's stemmer for English, Snowball's where it has one, else no stemming."""
    language = base_language(language)
    if language == "en":
        stem = porter_stem
    elif language in _SNOWBALL_NAMES:
        from nltk.stem.snowball import SnowballStemmer

        stem = SnowballStemmer(_SNOWBALL_NAMES[language]).stem
    else:
        return str

    @lru_cache(maxsize=200_000)
    def cached(word: str) -> str:
        # Nothing this long is a word.
        return str(stem(word)) if len(word) < 60 else word

    return cached
