"""What a language's code alone tells, whether or not the language has a folder."""

from __future__ import annotations

import re

SNOWBALL_NAMES = {
    "ar": "arabic", "da": "danish", "de": "german", "es": "spanish", "fi": "finnish",
    "fr": "french", "hu": "hungarian", "it": "italian", "nb": "norwegian", "nl": "dutch",
    "pt": "portuguese", "ro": "romanian", "ru": "russian", "sv": "swedish",
}  # fmt: skip
_WRITTEN_WITHOUT_SPACES = ("zh", "ja", "th")
_ORDINALS_WITH_STOP = (
    "bs", "cs", "da", "de", "et", "fi", "hr", "hu", "is", "lv", "nb", "nn", "no", "pl", "sk", "sl",
    "sr", "tr",
)  # fmt: skip
_HAN_OR_KANA = re.compile("[\u3001-\u30ff\u3400-\u9fff\uff01-\uff1f]")


def base_language(language: str) -> str:
    """The language without its region: "en" for "en-GB" and "EN_us"."""
    return language.strip().lower().replace("_", "-").partition("-")[0]


def uses_spaces(language: str) -> bool:
    return base_language(language) not in _WRITTEN_WITHOUT_SPACES


def elides(language: str) -> bool:
    """Whether a word can end in an apostrophe that binds it to the next, as "l'" does."""
    return base_language(language) in ("fr", "it", "ca")


def marks_ordinals_with_stop(language: str) -> bool:
    """Whether "3." means "third"."""
    return base_language(language) in _ORDINALS_WITH_STOP


def is_unspaced_script(text: str) -> bool:
    """Whether most of a text is in the characters of Chinese or Japanese."""
    return not text.isascii() and 2 * len(_HAN_OR_KANA.findall(text)) > len(text)
