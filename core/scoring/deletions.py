"""Scores of a compression, as a mask with a one for each kept token."""

from __future__ import annotations

from collections.abc import Sequence

from ..errors import WordpathError
from ..text import Sentence, count_words
from .score import Score


def kept_word_f1(sentence: Sentence, keep: Sequence[int], gold: Sequence[int]) -> Score:
    """How well the kept words match the gold's, by position, with punctuation left out.

    Keeping every word scores well where annotators delete little: report `share_dropped` too.

    >>> kept_word_f1(untagged(tokenize("The old ferry sank.")), [1, 1, 1, 1, 1], [1, 0, 1, 1, 0])
    Score(recall=1.0, precision=0.75, f1=0.8571428571428571)
    """
    given, wanted = _kept_words(sentence, keep), _kept_words(sentence, gold)
    if not given and not wanted:
        return Score(1.0, 1.0, 1.0)
    return Score.from_counts(len(given & wanted), len(given), len(wanted))


def share_dropped(sentence: Sentence, keep: Sequence[int]) -> float:
    """The share of words that a mask deletes: Li et al.'s compression ratio."""
    words = count_words(sentence.tokens)
    return 1 - len(_kept_words(sentence, keep)) / words if words else 0.0


def _kept_words(sentence: Sentence, keep: Sequence[int]) -> set[int]:
    if len(keep) != len(sentence):
        raise WordpathError(
            f"The mask has {len(keep)} entries but its sentence has {len(sentence)} tokens. "
            "Give a 1 or a 0 for each token."
        )
    return {index for index, token in enumerate(sentence.tokens) if keep[index] and token.is_word}
