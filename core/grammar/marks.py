"""What punctuation does in a sentence: final stops, and pairs of quotes or brackets."""

from __future__ import annotations

from collections.abc import Iterator

from ..text import Sentence
from ..text.marks import BRACKETS, QUOTES, STOPS, WIDE_STOPS, is_separator

_FINAL = STOPS | WIDE_STOPS | {"…"}


def is_mark(sentence: Sentence, index: int) -> bool:
    """Whether a token is punctuation that the tree can do without, unlike "$" or "'s"."""
    token = sentence.tokens[index]
    if token.is_word or token.head < 0 or sentence.children[index]:
        return False
    return token.relation == "punctuation" or is_separator(token)


def says(sentence: Sentence, index: int) -> bool:
    """Whether a token is part of what is said: no punctuation is, except a question mark."""
    return not is_mark(sentence, index) or "?" in sentence.tokens[index].text


def final_stops(sentence: Sentence) -> set[int]:
    found = set()
    for index in reversed(range(len(sentence))):
        token = sentence.tokens[index]
        if token.is_word:
            break
        if set(token.text) <= _FINAL:
            found.add(index)
    return found


def paired_marks(sentence: Sentence) -> Iterator[tuple[int, int]]:
    """The positions of each opening quote or bracket and of the one that closes it."""
    opened: list[tuple[int, str]] = []
    for index, token in enumerate(sentence.tokens):
        if token.is_word or token.relation == "marker":
            continue
        opens = token.text in (*BRACKETS, "«") or (
            token.text in QUOTES and token.attachment == "right"
        )
        if opens:
            opened.append((index, BRACKETS.get(token.text) or QUOTES[token.text]))
        elif closed := [at for at, (_, closers) in enumerate(opened) if token.text in closers]:
            yield opened[closed[-1]][0], index
            del opened[closed[-1] :]


def quoted_positions(sentence: Sentence) -> set[int]:
    return {
        index
        for start, end in paired_marks(sentence)
        if sentence.tokens[start].text not in "([{"
        for index in range(start, end)
    }
