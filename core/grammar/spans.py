"""The unbroken stretches of a sentence that can stand as a sentence themselves."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ..text.marks import is_clitic
from .guards.deletion import Statement
from .wellformed import wellformed_rules


class Span(NamedTuple):
    first: int
    last: int
    """Inclusive. Both ends are words."""


def standalone_spans(statement: Statement) -> Iterator[Span]:
    """Each run of tokens that is a well-formed compression, given its punctuation."""
    sentence, rules = statement.sentence, wellformed_rules(statement)
    words = [index for index, token in enumerate(sentence.tokens) if token.is_word]
    kept = rules.kept.intersection(words)
    if not kept:
        return
    # How far to either side the words reach that each token needs.
    lowest, highest = list(range(len(sentence))), list(range(len(sentence)))
    for position, other in rules.needs:
        if sentence.tokens[other].is_word or is_clitic(sentence.tokens[other]):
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
                yield Span(first, last)
