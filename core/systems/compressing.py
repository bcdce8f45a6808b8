"""The systems that delete words from a sentence."""

from __future__ import annotations

from itertools import accumulate

from ..compression import CrfModel, best_compressions
from ..text import Sentence, write
from .results import CompressionResult, Options


def crf(sentence: Sentence, model: CrfModel, options: Options) -> CompressionResult:
    best, *others = best_compressions(sentence, model, options.top, words=options.words)
    return CompressionResult(
        text=best.text,
        alternatives=[other.text for other in others],
        exact=best.exact,
        note="No grammatical compression is that short, so this one may not be." * best.relaxed,
        tokens=[token.text for token in sentence.tokens],
        keep=list(best.keep),
    )


def keep_all(sentence: Sentence, _: None, options: Options) -> CompressionResult:
    """The whole sentence, cut off where it passes the word limit."""
    so_far = accumulate(int(token.is_word) for token in sentence.tokens)
    keep = [int(options.words is None or words <= options.words) for words in so_far]
    return CompressionResult(
        text=write(sentence.kept(keep)),
        alternatives=[],
        exact=True,
        note="" if all(keep) else "The sentence was cut off at the word limit.",
        tokens=[token.text for token in sentence.tokens],
        keep=keep,
    )
