"""The phrase that goes when an annotator deletes a word with all that belongs to it."""

from __future__ import annotations

from ..text import Sentence, Token
from ..text.marks import CLOSERS, ELLIPSES, OPENERS, SEPARATORS, STOPS, WIDE_STOPS, is_hyphen

_SEPARATORS = SEPARATORS - {"|"} | {"、", "，", "،"}
_STOPS = STOPS | WIDE_STOPS | ELLIPSES | {"؟"}
_IN_A_LIST = ("conjunct", "adjective")


def phrases(sentence: Sentence) -> list[list[int]]:
    """For each token, the positions of its subtree and of the punctuation that sets that off.

    Without a parse it is the stretch between punctuation. So it is for the root, whose subtree
    would leave nothing.
    """
    return [_phrase(sentence, index) for index in range(len(sentence))]


def _phrase(sentence: Sentence, index: int) -> list[int]:
    tokens = sentence.tokens
    if _divides(tokens[index]):
        return [index]
    found = sentence.subtree(index) if tokens[index].head >= 0 else _stretch(tokens, index)
    inner = [at for at in found if not _divides(tokens[at])]
    first, last = _with_pairs(tokens, inner[0], inner[-1])
    gaps = set(range(inner[0], inner[-1])) - set(found)
    if (
        tokens[index].relation == "conjunct"
        and first
        and tokens[first - 1].relation == "conjunction"
    ):
        first -= 1
    first, last = _with_separators(tokens, first, last, tokens[index].relation in _IN_A_LIST)
    return [at for at in range(first, last + 1) if at not in gaps]


def _opens(token: Token) -> bool:
    return token.text in OPENERS and token.attachment == "right"


def _closes(token: Token) -> bool:
    return token.text in CLOSERS and token.attachment == "left" and token.relation != "marker"


def _divides(token: Token) -> bool:
    return token.text in _SEPARATORS or token.text in _STOPS or _opens(token) or _closes(token)


def _stretch(tokens: tuple[Token, ...], index: int) -> list[int]:
    """A hyphen inside a word does not end it."""
    ends = [at for at, one in enumerate(tokens) if _divides(one) and not is_hyphen(one)]
    before = max((at for at in ends if at < index), default=-1)
    return list(range(before + 1, min((at for at in ends if at > index), default=len(tokens))))


def _with_pairs(tokens: tuple[Token, ...], first: int, last: int) -> tuple[int, int]:
    """Take in the quotes and brackets that would be left without a partner, or empty."""
    while True:
        unclosed = sum(_opens(token) - _closes(token) for token in tokens[first : last + 1])
        opened = first > 0 and _opens(tokens[first - 1])
        # The comma of `"late," she said` stands inside the quotes.
        end = last + 1 + (last + 1 < len(tokens) and tokens[last + 1].text == ",")
        closed = end < len(tokens) and _closes(tokens[end])
        if opened and (unclosed < 0 or (closed and not unclosed)):
            first -= 1
        elif closed and unclosed > 0:
            last = end
        else:
            return first, last


def _with_separators(
    tokens: tuple[Token, ...], first: int, last: int, listed: bool
) -> tuple[int, int]:
    """An aside takes both of its commas; a member of a list, or a phrase at an end, takes one."""
    left = first > 0 and tokens[first - 1].text in _SEPARATORS
    right = last + 1 < len(tokens) and tokens[last + 1].text in _SEPARATORS
    if left and right:
        aside = not listed and tokens[first - 1].text == tokens[last + 1].text
        return first - 1, last + aside
    if left and (listed or not any(token.is_word for token in tokens[last + 1 :])):
        return first - 1, last
    opening = not any(token.is_word for token in tokens[:first])
    if right and (listed or opening or is_hyphen(tokens[last + 1])):
        return first, last + 1
    return first, last
