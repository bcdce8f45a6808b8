"""The unbroken stretches of a sentence that can stand as a sentence themselves."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ..text import Sentence
from ..text.marks import is_clitic
from .guards.deletion import Statement
from .rules import Rules
from .tree import ARGUMENTS, children_of, is_noun, text_before, words_of
from .wellformed import wellformed_rules


class Span(NamedTuple):
    first: int
    last: int
    """Inclusive. Both ends are words."""


def has_verb(statement: Statement) -> bool:
    """Some parsers head "the roads are closed" by its adjective."""
    sentence, root = statement.sentence, statement.root
    copulas = (sentence.tokens[at] for at in children_of(sentence, root, "complement"))
    return sentence.tokens[root].is_verb or (
        any(one.pos == "AUX" for one in copulas) and bool(children_of(sentence, root, "subject"))
    )


def cutting_rules(statement: Statement) -> Rules:
    """Stricter than the rules of good form, since no model judges how a fusion's cut reads."""
    rules, sentence, root = wellformed_rules(statement), statement.sentence, statement.root
    tokens, scope, dates = sentence.tokens, statement.scope, words_of(sentence).dates
    for index in sorted(scope):
        token = tokens[index]
        # "A study published" waits for more.
        if token.relation == "relative" and token.is_verb and is_noun(tokens[index - 1]):
            rules.needs += [(index, at) for at in scope & {index + 1}]
        elif token.relation == "conjunct" and _is_listed(sentence, index):
            rules.need(token.head, index)
        # "The night of Tuesday to Wednesday" is one date.
        elif token.pos == "ADP" and all(
            at in scope and tokens[at].lower in dates for at in (index - 1, index + 1)
        ):
            rules.need(index - 1, index + 1)
    # Where the parser takes the "been" of "have been, since May, abandoned" for the main verb.
    if tokens[root].pos == "AUX" and not children_of(sentence, root, *ARGUMENTS):
        verbs = (at for at in sorted(scope) if at > root and tokens[at].is_verb)
        rules.kept.update(islice(verbs, 1))
    return rules


def _is_listed(sentence: Sentence, index: int) -> bool:
    """Whether a noun is one of three or more, or follows a colon: part would pass for the whole."""
    tokens, first = sentence.tokens, sentence.tokens[index].head
    if not (is_noun(tokens[index]) and is_noun(tokens[first])):
        return False
    others = [*children_of(sentence, first, "conjunct"), *children_of(sentence, index, "conjunct")]
    long = len(others) > 1 or tokens[first].relation == "conjunct"
    return long or text_before(sentence, first) == ":"


def standalone_spans(statement: Statement) -> Iterator[Span]:
    """Each run of tokens that is a well-formed compression, given its punctuation."""
    sentence, rules = statement.sentence, cutting_rules(statement)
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
    # Written without its brackets, "Poissy (Yvelines" would read as one name.
    bracketed = {at - 1 for at, token in enumerate(sentence.tokens) if token.text in (")", "]")}
    for first in (index for index in words if index <= min(kept)):
        reach = max(kept)
        for last in range(first, words[-1] + 1):
            if last in barred or lowest[last] < first:
                break
            reach = max(reach, highest[last])
            if reach <= last and sentence.tokens[last].is_word and last not in bracketed:
                yield Span(first, last)
