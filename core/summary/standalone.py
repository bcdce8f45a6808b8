"""Whether a sentence can be read without the text around it."""

from __future__ import annotations

from collections.abc import Sequence

from ..compression.punctuation import paired_marks
from ..text import Sentence, Token


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_PERSONAL = _set("i me my we us our you your i'm i've we're we've we'll i'll you're")
_THIRD_PERSON = _set("he she him his her")
_CUT_OFF = ("...", "…", "..")
_FINITE = ("VBD", "VBZ", "VBP", "MD")
_SUBJECTS = ("nsubj", "nsubjpass", "csubj", "expl")


def quoted_positions(sentence: Sentence) -> set[int]:
    return {
        index
        for start, end in paired_marks(sentence)
        if sentence.tokens[start].text not in "([{"
        for index in range(start, end)
    }


def speaks_personally(sentence: Sentence) -> bool:
    """Whether the writer says "I", "we" or "you", other than in a quotation."""
    tokens = sentence.tokens
    return any(token.is_stop and token.lower in _PERSONAL for token in tokens) and not any(
        token.text in '"“”' for token in tokens
    )


def can_stand_alone(tokens: Sequence[Token]) -> bool:
    words = [token for token in tokens if token.is_word]
    return len(words) >= 3 and tokens[-1].text not in (*_CUT_OFF, "?")
