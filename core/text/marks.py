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
