"""The kinds of punctuation mark."""

from __future__ import annotations

from .values import Token

STOPS = frozenset({".", "!", "?"})
WIDE_STOPS = frozenset({"。", "！", "？"})
ELLIPSES = frozenset({"..", "...", "…"})
DASHES = frozenset({"-", "--", "–", "—"})
SEPARATORS = DASHES | {",", ";", ":", "---", "|"}

BRACKETS = {"(": ")", "[": "]", "{": "}"}
QUOTES = {
    '"': '"”', "“": '”"', "``": "''\"", "„": "“”", "«": "»", "'": "'’", "‘": "’'", "`": "'",
}  # fmt: skip
"""By opening quote, those that may close it."""
DOUBLE_QUOTES = frozenset({'"', "“", "”"})
TYPEWRITER_QUOTES = {"``": '"', "''": '"', "`": "'"}
OPENERS = frozenset({*BRACKETS, *QUOTES})
CLOSERS = frozenset({*BRACKETS.values(), "»", "”", "“", "’", "''", '"', "'"})


def is_hyphen(token: Token) -> bool:
    return token.text == "-" and token.attachment == "both"


def is_separator(token: Token) -> bool:
    return token.text in SEPARATORS and not is_hyphen(token)


def takes_bare_apostrophe(word: str) -> bool:
    """Whether an apostrophe after it may be a possessive, and not a quote: "Klaus' Auto"."""
    return word.endswith("s")


def is_clitic(token: Token) -> bool:
    """Whether it is an ending such as "'s", which is neither a word nor a mark."""
    return not token.is_word and any(map(str.isalnum, token.text))
