"""All that is particular to a language: a folder each, and a row in `LANGUAGES`."""

from __future__ import annotations

from functools import cache

from .codes import base_language
from .de import GERMAN
from .en import ENGLISH
from .es import SPANISH
from .fr import FRENCH
from .language import Language, Words

__all__ = ["LANGUAGES", "Language", "Words", "base_language", "language_of"]

LANGUAGES = {"en": ENGLISH, "de": GERMAN, "fr": FRENCH, "es": SPANISH}
_UNKNOWN = Language()


@cache
def language_of(code: str) -> Language:
    """For a language without a folder, one that knows no word."""
    return LANGUAGES.get(base_language(code), _UNKNOWN)
