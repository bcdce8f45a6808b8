"""The systems that delete words from a sentence."""

from __future__ import annotations

from itertools import accumulate

from ..compression import CrfModel, best_compressions, find_phrases
from ..compression.starter import without_network
from ..grammar import deletion_refusal
from ..text import Sentence, count_words, write
from .notes import joined, tight_limit_note, unseen_note
from .results import CompressionResult, Options

_OVER_THE_LIMIT = "The words to keep do not fit within the word limit, so this passes it."


def crf(sentence: Sentence, model: CrfModel, options: Options) -> CompressionResult:
    """Where the words to keep cannot fit the limit, it becomes a target, and the note says so."""
    constrained = model.settings.constrained and options.preset != "paper"
    if not constrained:
        model = without_network(model)
    keep = find_phrases(sentence, options.keep)
    words, target = options.words, _target_words(sentence, options)
    clash = _too_many(sentence, keep, words)
    if clash:
        words, target = None, words
    best, *others = best_compressions(
        sentence, model, options.top, words=words, keep=keep, target=target, constrained=constrained
    )
    tight = tight_limit_note(best.words, words) if best.relaxed else ""
    return CompressionResult(
        text=best.text,
        alternatives=[other.text for other in others],
        exact=best.exact,
        note=joined(_OVER_THE_LIMIT * clash, tight, unseen_note(sentence) * constrained),
        refusal=deletion_refusal(sentence, best.keep),
        tokens=[token.text for token in sentence.tokens],
        keep=list(best.keep),
    )


def keep_all(sentence: Sentence, _: None, options: Options) -> CompressionResult:
    """The whole sentence, cut off where it passes the word limit, but for the words to keep."""
    wanted = find_phrases(sentence, options.keep)
    limit = options.words or sentence.word_count
    room = limit - count_words(sentence.tokens[index] for index in wanted)
    so_far = accumulate(
        int(token.is_word and index not in wanted) for index, token in enumerate(sentence.tokens)
    )
    keep = [int(words <= room or index in wanted) for index, words in enumerate(so_far)]
    cut = "" if all(keep) else "The sentence was cut off at the word limit."
    return CompressionResult(
        text=write(sentence.kept(keep)),
        alternatives=[],
        exact=True,
        note=_OVER_THE_LIMIT if room < 0 else cut,
        refusal=deletion_refusal(sentence, keep) if cut else "",
        tokens=[token.text for token in sentence.tokens],
        keep=keep,
    )


def _target_words(sentence: Sentence, options: Options) -> int | None:
    if isinstance(options.target, float):
        return max(1, round(options.target * sentence.word_count))
    return options.target


def _too_many(sentence: Sentence, positions: set[int], limit: int | None) -> bool:
    return limit is not None and count_words(sentence.tokens[at] for at in positions) > limit
