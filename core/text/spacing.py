"""Which neighbours each token touches when it is written."""

from __future__ import annotations

import unicodedata

from .lang import language_of
from .lang.codes import elides, is_unspaced_script, uses_spaces
from .languages import fold
from .marks import BRACKETS, takes_bare_apostrophe
from .values import Attachment, Tokenized

_TOUCH_RIGHT = frozenset({*BRACKETS, "“", "‘", "``", "`", "¿", "¡", "„"})
_TOUCH_LEFT = frozenset({*BRACKETS.values(), "”", "’", "''", "%", "®", "™", ",", "."})


def is_word(text: str, language: str = "en") -> bool:
    """Whether a person counting words would count this token."""
    return any(map(str.isalnum, text)) and fold(text) not in language_of(language).spelling.clitics


def attachments(sentence: Tokenized, language: str = "en") -> list[Attachment]:
    """Read from the spacing as typed; where that says nothing, as in tokenised text, by kind."""
    if is_unspaced_script("".join(sentence.words)):
        language = "zh"
    found: list[Attachment] = []
    open_quotes: set[str] = set()
    last = len(sentence) - 1
    for index, word in enumerate(sentence.words):
        touches_left = index > 0 and not sentence.spaces[index - 1]
        touches_right = index < last and not sentence.spaces[index]
        if is_word(word, language):
            attachment = _of_word(word, touches_right, language)
        elif word in ('"', "'"):
            following = sentence.words[index + 1] if index < last else ""
            if touches_left != touches_right:
                opens = touches_right and any(map(str.isalnum, following))
            else:
                possessive = word == "'" and _is_possessive(sentence.words, index)
                opens = word not in open_quotes and index < last and not possessive
            attachment = "right" if opens else "left"
            (open_quotes.add if opens else open_quotes.discard)(word)
        elif word == "“" and "„" in open_quotes:
            attachment = "left"
            open_quotes.discard("„")
        elif word in "«»" and touches_right:
            opens = is_word(after := sentence.words[index + 1]) or after in _TOUCH_RIGHT
            attachment = "right" if opens else "left" if touches_left else "none"
        else:
            attachment = _of_mark(word, touches_left, touches_right, language)
        if word == "`":
            open_quotes.add("'")
        elif word == "„":
            open_quotes.add(word)
        found.append(attachment)
    return found


def _is_possessive(words: tuple[str, ...], index: int) -> bool:
    """Of an apostrophe between spaces. In "known as ' the mill '" the next one closes it."""
    marks = [at for at in range(max(index, 1), len(words)) if words[at] == "'"]
    after_s = [takes_bare_apostrophe(words[at - 1].lower()) for at in marks]
    return index > 0 and after_s[0] and (len(marks) % 2 == 1 or after_s[1])


def _of_word(word: str, touches_right: bool, language: str) -> Attachment:
    if not uses_spaces(language):
        return "right" if touches_right else "none"
    if elides(language):
        if word[-1] in "'’":
            return "right"
        if word[0] == "-" and word[1].isalpha():
            return "left"
    return "none"


def _of_mark(mark: str, touches_left: bool, touches_right: bool, language: str) -> Attachment:
    if not uses_spaces(language):
        return "both" if touches_right else "left"
    if mark in _TOUCH_RIGHT:
        return "right"
    spelling = language_of(language).spelling
    if mark in _TOUCH_LEFT or fold(mark) in spelling.clitics:
        return "left"
    if touches_right:
        return "both" if touches_left else "right"
    if touches_left:
        return "left"
    if spelling.space_before_marks:
        return "none"
    if set(mark) <= set("!?") or mark in (":", ";"):
        return "left"
    is_currency = len(mark) == 1 and unicodedata.category(mark) == "Sc"
    return "right" if is_currency and spelling.currency_first else "none"
