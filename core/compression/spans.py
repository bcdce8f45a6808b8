"""The unbroken stretches of a sentence that can stand as a sentence themselves."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ..text import Sentence
from ..text.spacing import CLITICS
from .constraints import rule_levels
from .rules import Rules


class Span(NamedTuple):
    root: int
    first: int
    last: int
    """Inclusive. Both ends are words."""


def standalone_spans(sentence: Sentence) -> list[Span]:
    """Each run of tokens that the strictest rules allow as a compression, given its punctuation."""
    if not sentence.parsed:
        return []
    return [span for rules in next(rule_levels(sentence)) for span in _spans(sentence, rules)]


def _spans(sentence: Sentence, rules: Rules) -> Iterator[Span]:
    words = [index for index, token in enumerate(sentence.tokens) if token.is_word]
    kept = rules.kept.intersection(words)
    if not kept:
        return
    # How far to either side the words reach that each token needs.
    lowest, highest = list(range(len(sentence))), list(range(len(sentence)))
    for position, other in rules.needs:
        if sentence.tokens[other].is_word or sentence.tokens[other].lower in CLITICS:
            lowest[position] = min(lowest[position], other)
            highest[position] = max(highest[position], other)
    barred = rules.deleted.intersection(words)
    for first in (index for index in words if index <= min(kept)):
        reach = max(kept)
        for last in range(first, words[-1] + 1):
            if last in barred or lowest[last] < first:
                break
            reach = max(reach, highest[last])
            if reach <= last and sentence.tokens[last].is_word:
                yield Span(min(kept), first, last)
