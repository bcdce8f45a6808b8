"""A sentence's words in the order that English would give them."""

from __future__ import annotations

from dataclasses import replace

from ..text import Sentence

_VERB_GROUP = ("auxiliary", "passive", "negation")
_RANKS = {
    "subject": 1,
    **dict.fromkeys(_VERB_GROUP, 2),
    "particle": 4,
    "object": 5,
    "complement": 5,
}
_OPENING, _VERB, _REST = 0, 3, 6


def in_english_order(sentence: Sentence) -> tuple[Sentence, list[int]]:
    """Each clause as subject, verb, object and the rest; and where each token now stands.

    What was learned from English takes all that comes before an object or a verb for essential.
    """
    order: list[int] = []
    waiting = [(sentence.root, False)]
    while waiting:
        index, is_placed = waiting.pop()
        if is_placed:
            order.append(index)
        else:
            waiting += [(one, one == index) for one in reversed(_arranged(sentence, index))]
    places = sorted(range(len(order)), key=order.__getitem__)
    tokens = (sentence.tokens[index] for index in order)
    moved = (replace(one, head=places[one.head]) if one.head >= 0 else one for one in tokens)
    return Sentence(tuple(moved), sentence.language), places


def _arranged(sentence: Sentence, head: int) -> list[int]:
    """A word and its dependants."""
    tokens, members = sentence.tokens, sorted((head, *sentence.children[head]))
    if not tokens[head].is_verb:
        return members
    first = next(one for one in members if one == head or tokens[one].relation in _VERB_GROUP)

    def rank(index: int) -> int:
        if index == head:
            return _VERB
        if index < first:
            return _OPENING
        return _RANKS.get(tokens[index].relation, _REST)

    return sorted(members, key=rank)
