"""Rules that make punctuation follow the words, wherever the parser has attached it."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence

from ..text import Sentence
from ..text.marks import BRACKETS, is_separator
from .marks import final_stops, is_mark, paired_marks
from .rules import Rules
from .tree import ARGUMENTS, is_aside

_LONGEST_FIXED_QUOTE = 6
_NEVER_ASIDES = ("subject", "auxiliary", "passive", "marker", "conjunction", "determiner", "clause")


def add_punctuation_rules(rules: Rules, sentence: Sentence, nodes: Sequence[int]) -> None:
    """Decide every mark by the `nodes`: the other tokens that may be kept, in order."""
    stops = final_stops(sentence)
    rules.kept |= stops
    settled = stops | set(_add_pairs(rules, sentence, set(nodes)))
    for index, token in enumerate(sentence.tokens):
        if index in settled or not is_mark(sentence, index):
            continue
        at = bisect_left(nodes, index)
        neighbours = nodes[max(at - 1, 0) : at + 1]
        if len(neighbours) < 2:
            owners = [] if rules.deleted else list(neighbours)
        elif token.text == "." or (token.attachment == "both" and not is_separator(token)):
            rules.tie(*neighbours)
            owners = [neighbours[0]]
        else:
            owners = _owners(rules, sentence, *neighbours)
        # A mark that is part of a name, as in "May 3, 2031", stays with the name.
        if not token.continues_entity:
            _follow(rules, index, owners)


def _follow(rules: Rules, mark: int, owners: Sequence[int]) -> None:
    """The mark stays exactly when one of its owners does."""
    rules.needs += [(owner, mark) for owner in owners]
    rules.needs_any.append((mark, tuple(owners)))


def _add_pairs(rules: Rules, sentence: Sentence, nodes: Collection[int]) -> Iterator[int]:
    """Marks stay with what they enclose. Brackets and short quotations are not cut into."""
    for start, end in paired_marks(sentence):
        inside = [index for index in range(start + 1, end) if index in nodes]
        tops = [index for index in inside if not start < sentence.tokens[index].head < end]
        rules.tie(start, end)
        # Marks around no word have nothing to follow.
        if tops:
            _follow(rules, start, tops)
        if sentence.tokens[start].text in BRACKETS or len(inside) <= _LONGEST_FIXED_QUOTE:
            rules.needs += [(start, index) for index in inside]
        yield from (start, end)


def _owners(rules: Rules, sentence: Sentence, before: int, after: int) -> list[int]:
    """The phrases that a separator between two tokens opens or closes."""
    tokens = sentence.tokens
    ending, starting = sentence.ancestry(before), sentence.ancestry(after)
    while ending and starting and ending[-1] == starting[-1]:
        shared = ending.pop()
        starting.pop()
    closed = [index for index in ending if is_aside(sentence, index)]
    if shared < after:
        runs_on = closed and tokens[starting[-1]].relation in ("phrase", *ARGUMENTS)
        return closed if runs_on else [*closed, *starting[-1:]]
    left = ending[-1]
    if tokens[left].relation == "adjective" and starting:
        # The comma of "a long, dull film" needs both adjectives.
        rules.need(left, starting[-1])
    if tokens[left].relation not in _NEVER_ASIDES:
        return list(dict.fromkeys([*closed, left]))
    if tokens[left].relation == "clause":
        return [shared]
    opened = [index for index in starting[-1:] if tokens[index].relation not in _NEVER_ASIDES]
    if closed and opened and not _ends_in_separator(sentence, opened[0]):
        # In "Ruiz, a broker, never came" the comma only closes the aside.
        return closed
    return [*closed, *opened] or [left]


def _ends_in_separator(sentence: Sentence, index: int) -> bool:
    last = max(one for one in sentence.subtree(index) if not is_mark(sentence, one))
    return any(map(is_separator, sentence.tokens[last + 1 : last + 2]))
