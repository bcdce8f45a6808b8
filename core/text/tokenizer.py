"""Cutting text into sentences and tokens.

A token is what a person would keep or delete whole. spaCy's rules find the cuts, and those inside
"white-hot", "$1.1bn", "6%" and "don't" are undone, since a word graph would splice the halves.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, pairwise

from ..errors import WordpathError
from .lang import language_of
from .lang.codes import elides, uses_spaces
from .lang.en.spelling import TITLES, is_contraction
from .languages import blank_pipeline, fold
from .marks import CLOSERS
from .values import Tokenized

# spaCy's affix rules take quadratic time on a long run of punctuation.
_LONGEST_CHUNK_TO_CUT = 300
_JOINERS = frozenset("-‐‑/&")
_ELIDED_WORD = re.compile(r"[^\W\d]+['’]")
_SENTENCE_END = re.compile(r"[.!?。！？؟।]+")
_MAY_FOLLOW_A_STOP = CLOSERS - {"}", "“"} | {"」"}
_WRAPPED_LINE_LENGTH = 55


def tokenize(text: str, language: str = "en") -> Tokenized:
    """Cut one sentence into tokens. Runs of white space become one space; nothing else changes.

    >>> tokenize("Yahoo's $1.1bn bid isn't white-hot.").words
    ('Yahoo', "'s", '$1.1bn', 'bid', "isn't", 'white-hot', '.')
    """
    words: list[str] = []
    spaces: list[bool] = []
    for chunk in text.split():
        pieces = _cut_chunk(chunk, language)
        words += pieces
        spaces += [False] * (len(pieces) - 1) + [True]
    return _closed(words, spaces)


def from_tokens(words: Sequence[str]) -> Tokenized:
    """Take tokens as given, so that masks made for them still fit."""
    for index, word in enumerate(words):
        if not word.strip():
            raise WordpathError(f"Token {index + 1} is blank. Remove it, and its place in masks.")
    return _closed(list(words), [True] * len(words))


def split_sentences(text: str, language: str = "en") -> tuple[Tokenized, ...]:
    """Cut a document into tokenised sentences, at stops and at line ends that are no wrapping.

    >>> [one.text for one in split_sentences("Mr. Oak left. He ran.")]
    ['Mr. Oak left.', 'He ran.']
    """
    return tuple(iterate_sentences(text, language))


def iterate_sentences(text: str, language: str = "en") -> Iterator[Tokenized]:
    """Like `split_sentences`, for a caller that may stop early."""
    for block in _blocks(text):
        tokens = tokenize(block, language)
        for start, end in pairwise(chain([0], _sentence_starts(tokens, language), [len(tokens)])):
            yield _closed(list(tokens.words[start:end]), list(tokens.spaces[start:end]))


def _closed(words: list[str], spaces: list[bool]) -> Tokenized:
    return Tokenized(tuple(words), (*spaces[:-1], False) if words else ())


@lru_cache(maxsize=200_000)
def _cut_chunk(chunk: str, language: str) -> tuple[str, ...]:
    if uses_spaces(language) and (chunk.isalnum() or len(chunk) > _LONGEST_CHUNK_TO_CUT):
        return (chunk,)
    if elides(language) and _ELIDED_WORD.fullmatch(chunk):
        return (chunk,)
    pieces = [token.text for token in blank_pipeline(language).tokenizer(chunk)]
    words = pieces[:1]
    for index, piece in enumerate(pieces[1:], start=1):
        following = pieces[index + 1] if index + 1 < len(pieces) else ""
        if _one_symbol(words[-1], piece) or (
            uses_spaces(language) and _one_word(words[-1], piece, following)
        ):
            words[-1] += piece
        else:
            words.append(piece)
    return tuple(words)


def _one_symbol(left: str, right: str) -> bool:
    """Whether a cut would fall inside an accented letter, a joined emoji or a flag."""
    first = right[0]
    return (
        unicodedata.category(first).startswith("M")
        or "\u200d" in (left[-1], first)
        or "\U0001f3fb" <= first <= "\U0001f3ff"
        or all("\U0001f1e6" <= character <= "\U0001f1ff" for character in left + right)
    )


def _one_word(left: str, right: str, following: str) -> bool:
    if left[-1].isalnum():
        return (
            right[0].isalnum()
            or (right == "." and left in TITLES)
            or is_contraction(fold(left), fold(right))
            or (right in _JOINERS and following[:1].isalnum())
            or (right in ("%", "°") and left[-1].isdigit())
        )
    if left[-1] in _JOINERS:
        return len(left) > 1 and left[-2].isalnum() and right[0].isalnum()
    is_currency = unicodedata.category(left[-1]) == "Sc"
    return (is_currency and right[0].isdigit()) or (left in ("#", "@") and right[0].isalnum())


def _blocks(text: str) -> Iterator[str]:
    """Runs of text that no sentence crosses: a line, or the lines of a hard-wrapped paragraph."""
    block: list[str] = []
    for line in map(str.strip, text.splitlines()):
        wrapped = (
            bool(block and line)
            and not _SENTENCE_END.match(block[-1][-1])
            and (line[0].islower() or len(block[-1]) >= _WRAPPED_LINE_LENGTH)
        )
        if block and not wrapped:
            yield " ".join(block)
            block = []
        if line:
            block.append(line)
    if block:
        yield " ".join(block)


def _sentence_starts(tokens: Tokenized, language: str) -> Iterator[int]:
    words, spaces = tokens.words, tokens.spaces
    has_word = False
    stop: str | None = None
    for index, word in enumerate(words):
        closes = word in _MAY_FOLLOW_A_STOP and not (spaces[index - 1] and not spaces[index])
        if stop and not closes and any(map(str.isalnum, "".join(words[index : index + 2]))):
            apart = spaces[index - 1] or not uses_spaces(language) or word[0].isupper()
            # A lower-case word carries on after '"Why?"' or an ellipsis, but not after a full stop.
            carries_on = word[0].islower() and (
                stop != "." or words[index - 1] in _MAY_FOLLOW_A_STOP
            )
            if apart and not carries_on and word not in ",;:" and not _SENTENCE_END.match(word):
                yield index
                has_word = False
        if _SENTENCE_END.fullmatch(word):
            stop = word if has_word else None
        elif not closes:
            stop = "." if has_word and _abbreviation_ends(words, index, language) else None
            has_word = has_word or any(map(str.isalpha, word))


def _abbreviation_ends(words: Sequence[str], index: int, language: str) -> bool:
    """Whether the full stop of "U.S." also ends the sentence, as it does before "The"."""
    return (
        words[index].endswith(".")
        and index + 1 < len(words)
        and words[index + 1] in language_of(language).spelling.sentence_openers
    )
