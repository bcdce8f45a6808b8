"""Finding which tokens of a sentence a typed compression keeps."""

from __future__ import annotations

import re

from ..errors import WordpathError
from .languages import fold
from .values import Tokenized

# Runs of letters and digits, and single marks: finer than any tokeniser cuts, but for "do|n't".
_ATOM = re.compile(r"\w+?(?=n't\b)|\w+|\S")
_QUOTES = str.maketrans({"“": '"', "”": '"', "‘": "'"})
_MATCHED_ATOM = 4
_UNBROKEN_RUN = 1

_Chain = tuple[int, "_Chain"] | None
"""Kept tokens, last first."""


def mask_of(sentence: Tokenized, compression: str) -> tuple[int, ...]:
    """A 1 for each token that stays, if the compression is the sentence with some deleted.

    Case, spacing and added punctuation do not matter. Where a word could be either of two, the
    one that makes longer unbroken runs is kept.

    >>> mask_of(Tokenized(("the", "cat", "saw", "the", "dog"), (True,) * 5), "The dog!")
    (0, 0, 0, 1, 1)
    """
    wanted = _atoms(compression)
    typed = _typed_words(compression)
    # By how many atoms are used up: the best choice so far, and the best that keeps the last token.
    best: dict[int, tuple[int, _Chain]] = {0: (0, None)}
    runs: dict[int, tuple[int, _Chain]] = {}
    for index, word in enumerate(sentence.words):
        atoms, previous_runs, runs = _atoms(word), runs, {}
        for bonus, starts in ((0, best), (_UNBROKEN_RUN, previous_runs)):
            for start, (score, chain) in starts.items():
                for end, gain in _matches(atoms, wanted, start):
                    if end not in runs or score + gain + bonus > runs[end][0]:
                        runs[end] = score + gain + bonus, (index, chain)
        best |= {end: run for end, run in runs.items() if end not in best or run[0] > best[end][0]}
    last_word = max((at + 1 for at, atom in enumerate(wanted) if _is_word(atom)), default=0)
    if not last_word:
        raise WordpathError("The compression has no word. Keep at least one.")
    if max(best) < last_word:
        stuck = next(at for at in range(max(best), last_word) if _is_word(wanted[at]))
        raise WordpathError(
            f'The sentence does not have "{typed[stuck]}" at that place. Words can only be deleted.'
        )
    _, chain = max((best[end] for end in best if end >= last_word), key=lambda run: run[0])
    keep = [0] * len(sentence)
    while chain:
        index, chain = chain
        keep[index] = 1
    return tuple(keep)


def _atoms(text: str) -> list[str]:
    return _ATOM.findall(fold(text).translate(_QUOTES))


def _typed_words(text: str) -> list[str]:
    """For each atom, the word as typed that it is part of."""
    return [word for word in text.split() for _ in _atoms(word)]


def _is_word(atom: str) -> bool:
    return atom[0].isalnum()


def _matches(atoms: list[str], wanted: list[str], start: int) -> list[tuple[int, int]]:
    """Where a token can end in the compression, past any added marks, and what that is worth."""
    found = []
    for at in range(start, len(wanted)):
        if wanted[at] == atoms[0]:
            if wanted[at : at + len(atoms)] == atoms:
                found.append((at + len(atoms), _MATCHED_ATOM * len(atoms)))
            elif atoms[-1] == "." and wanted[at : at + len(atoms) - 1] == atoms[:-1]:
                # An abbreviation that was typed without its full stop.
                found.append((at + len(atoms) - 1, _MATCHED_ATOM * (len(atoms) - 1)))
        if _is_word(wanted[at]):
            break
    return found
