"""What a language's code alone tells, whether or not the language has a folder."""

from __future__ import annotations

SNOWBALL_NAMES = {
    "ar": "arabic", "da": "danish", "de": "german", "es": "spanish", "fi": "finnish",
    "fr": "french", "hu": "hungarian", "it": "italian", "nb": "norwegian", "nl": "dutch",
    "pt": "portuguese", "ro": "romanian", "ru": "russian", "sv": "swedish",
}  # fmt: skip
_WRITTEN_WITHOUT_SPACES = ("zh", "ja", "th")


def base_language(language: str) -> str:
    """The language without its region: "en" for "en-GB" and "EN_us"."""
    return language.strip().lower().replace("_", "-").partition("-")[0]


def uses_spaces(language: str) -> bool:
    return base_language(language) not in _WRITTEN_WITHOUT_SPACES


def elides(language: str) -> bool:
    """Whether a word can end in an apostrophe that binds it to the next, as "l'" does."""
    return base_language(language) in ("fr", "it", "ca")
