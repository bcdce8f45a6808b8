"""Whether a worker's answer is near enough to the known one."""

from __future__ import annotations

from dataclasses import replace
from itertools import compress
from statistics import fmean

from ...records import Item, Label
from ...records.judgement import Judgement, Scores
from ...scoring.agreement import edge_overlap, kept_token_f1
from ...text.lang import language_of
from ..campaign_tasks import SCALES
from ..gold.rules import path_words, word_key

_TOP_RATING = max(map(len, SCALES["rating"].values())) - 1


def is_right(item: Item, given: Label, expected: Label, closeness: float) -> bool:
    """Careful people differ in a word or two, but none loses a negation that the other keeps.

    What the editor opens with shares most words with any answer. So an answer must also come
    nearer than that, or pressing Enter would pass.
    """
    if given.outcome != "answer" or expected.outcome != "answer":
        return given.outcome == expected.outcome
    if isinstance(given, Judgement) and isinstance(expected, Judgement):
        return _judged_alike(given.scores, expected.scores, closeness)
    negations = language_of(item.language).negations
    has, needs = (any(word in negations for word in _words(item, one)) for one in (given, expected))
    near = similarity(item, given, expected)
    if near < closeness or (needs and not has):
        return False
    opening = _untouched(item, given)
    untouched = similarity(item, opening, expected) if opening else 0
    return 1 in (near, untouched) or near > untouched


def _judged_alike(given: Scores, expected: Scores, closeness: float) -> bool:
    """A choice may break a known tie. Ratings must come nearer than one key held down would."""
    pairs = [
        (given[output][measure], score)
        for output, scores in expected.items()
        for measure, score in scores.items()
    ]
    if all("best" in scores for scores in expected.values()):
        return all(chosen <= best for chosen, best in pairs)
    error = fmean(abs(rating - known) for rating, known in pairs)
    one_key = min(fmean(abs(key - known) for _, known in pairs) for key in range(_TOP_RATING + 1))
    return error == 0 or (error < one_key and 1 - error / _TOP_RATING >= closeness)


def _untouched(item: Item, given: Label) -> Label | None:
    """The whole sentence, or the first of the candidates that were shown."""
    if item.kind != "cluster":
        return replace(given, keep=(1,) * len(given.keep))
    shown = given.shown["candidates"] if given.shown else []
    return replace(given, path=tuple(map(tuple, shown[0]))) if shown else None


def similarity(item: Item, one: Label, other: Label) -> float:
    """Edge overlap of paths, F1 of kept words without punctuation, or the share of equal scores."""
    if isinstance(one, Judgement) and isinstance(other, Judgement):
        return fmean(
            score == other.scores[output][measure]
            for output, scores in one.scores.items()
            for measure, score in scores.items()
        )
    if item.kind == "cluster":
        return edge_overlap(path_words(item, one), path_words(item, other))
    return kept_token_f1(_of_words(item, one.keep), _of_words(item, other.keep))


def _of_words(item: Item, keep: tuple[int, ...]) -> list[int]:
    return [*compress(keep, map(word_key, item.sentences[0].words))]


def _words(item: Item, label: Label) -> tuple[str, ...]:
    if item.kind == "cluster":
        return path_words(item, label)
    return tuple(map(word_key, compress(item.sentences[0].words, label.keep)))
