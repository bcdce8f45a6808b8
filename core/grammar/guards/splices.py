"""The guard on fusion: a text changes sentence only where both say the same of the same subject.

A text may pass from one sentence to another at a word that has the same claim in both. Each of its
words must then have all that the guards on deletion would keep with it in some sentence that the
text draws on, and those sentences must give no rival details, such as different dates.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property, partial
from itertools import combinations, islice, pairwise
from operator import itemgetter

from ...text import Position, Sentence
from ..marks import says
from ..tree import is_noun
from .claims import QUALIFIERS, Claims, Role, claims_of
from .deletion import (
    allows_deletion,
    deletion_refusal,
    loss,
    statements_of,
    unchecked,
    why_unguarded,
)
from .needs import Need, Reason

_Step = tuple[Claims, int]
_Wording = Callable[[], str]
"""A reason for refusing, put into words only when somebody asks."""

_ABOUT = {
    "which": "who or what is meant",
    "when": "when it happens",
    "where": "where it happens",
    "how": "how it happens",
}
_MOST_READINGS = 12
_MOST_STEPS = 4_000


class Sources:
    """The sentences that a fused text has to be true to."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self._sentences = sentences
        self._refusals: dict[tuple[Position, ...], _Wording | None] = {(): None}
        self._occurrences: dict[tuple[str, str], list[_Step]] = {}

    def refusal(self, positions: tuple[Position, ...]) -> str:
        """Why the guards refuse the text of these tokens, or "" if they do not.

        Any sentences that have the same words may vouch for it, not only those of `positions`.
        """
        wording = None if self.allows(positions) else self._refusals[positions]
        return wording() if wording else ""

    def allows(self, positions: tuple[Position, ...]) -> bool:
        if positions not in self._refusals:
            self._refusals[positions] = self._refusal(positions)
        return self._refusals[positions] is None

    def shortens(self, positions: Sequence[Position]) -> bool:
        """Whether tokens of one sentence, in order, have all that they need, cautions included."""
        sentence = self._sentences[positions[0][0]]
        kept = {index for number, index in positions if (number, index) in self._said}
        return any(kept <= one.scope and not one.lost(kept) for one in statements_of(sentence))

    def _refusal(self, positions: Sequence[Position]) -> _Wording | None:
        numbers, indices = zip(*positions, strict=True)
        first = self._sentences[numbers[0]]
        problem: _Wording | None = None
        if len(set(numbers)) == 1 and list(indices) == sorted(set(indices)):
            keep = [at in indices for at in range(len(first))]
            if allows_deletion(first, keep):
                return None
            problem = partial(deletion_refusal, first, keep)
        if why := why_unguarded(first):
            spelling = _spelling(self._sentences, positions)
            return None if spelling in self._spellings else partial(unchecked, why)
        search = _Readings(self, [word for at in positions if (word := self._said.get(at))])
        for steps in islice(search.run(), _MOST_READINGS):
            if (fault := _fault(steps)) is None:
                return None
            problem = problem or fault
        return problem or partial(self._bad_join, positions, search.reached)

    @cached_property
    def _said(self) -> dict[Position, str]:
        return {
            (number, index): token.lower
            for number, sentence in enumerate(self._sentences)
            for index, token in enumerate(sentence.tokens)
            if says(sentence, index)
        }

    def occurrences(self, pair: tuple[str, str]) -> list[_Step]:
        """Where the first of two words stands before the second."""
        if pair not in self._occurrences:
            self._occurrences[pair] = [
                (claims_of(statement), index)
                for sentence, index in self._index.get(pair, ())
                for statement in statements_of(sentence)
                if index in statement.scope
            ]
        return self._occurrences[pair]

    @cached_property
    def _index(self) -> dict[tuple[str, str], list[tuple[Sentence, int]]]:
        index = defaultdict(list)
        for sentence in dict.fromkeys(self._sentences):
            for at, after in pairwise(one for one in range(len(sentence)) if says(sentence, one)):
                index[sentence.tokens[at].lower, sentence.tokens[after].lower].append(
                    (sentence, at)
                )
        return index

    @cached_property
    def _spellings(self) -> set[tuple[str, ...]]:
        return {
            _spelling([sentence], [(0, at) for at in range(len(sentence))])
            for sentence in self._sentences
        }

    def _bad_join(self, positions: Sequence[Position], reached: int) -> str:
        """Name the qualifier that the join loses, if there is one, and else the word."""
        tokens = [self._sentences[number].tokens[index] for number, index in positions]
        said = {token.lower for token in tokens}
        for number in dict.fromkeys(number for number, _ in positions):
            sentence = self._sentences[number]
            kept = {at for at, token in enumerate(sentence.tokens) if token.lower in said}
            for need in statements_of(sentence)[0].lost(kept)[:1]:
                if need.reason in QUALIFIERS:
                    return loss(sentence, need, kept)
        words = [
            token
            for token, (number, index) in zip(tokens, positions, strict=True)
            if says(self._sentences[number], index)
        ] or tokens
        word = words[min(reached, len(words) - 1)].text
        return f"It joins two sentences at “{word}”, where they say different things."


def _spelling(sentences: Sequence[Sentence], positions: Sequence[Position]) -> tuple[str, ...]:
    tokens = (sentences[number].tokens[index] for number, index in positions)
    return tuple(token.lower for token in tokens if token.is_word or "?" in token.text)


class _Readings:
    """The ways to read some words as stretches of the sources, joined where claims are the same."""

    def __init__(self, sources: Sources, words: Sequence[str]) -> None:
        self._sources, self._words = sources, words
        self._steps_left = _MOST_STEPS
        self._ends: dict[int, list[tuple[int, _Step]]] = {}
        self.reached = 0
        """The last word that any reading got to."""

    def run(self) -> Iterator[list[_Step]]:
        for step in self._longest_first(0):
            yield from self._from(step, [])

    def _from(self, step: _Step, done: list[_Step]) -> Iterator[list[_Step]]:
        """Follow one sentence as far as it goes, and then try to leave it ever earlier."""
        steps = [*done, *self._stretch(step, len(done))]
        self.reached = max(self.reached, len(steps) - 1)
        if len(steps) == len(self._words):
            yield steps
            return
        for at in range(len(steps) - 1, len(done) - (not done), -1):
            claim = steps[at][0].claim(steps[at][1])
            for other, there in self._longest_first(at, beyond=len(steps)):
                if self._steps_left > 0 and other.claim(there) == claim:
                    yield from self._from((other, there), steps[:at])

    def _longest_first(self, at: int, beyond: int = 0) -> list[_Step]:
        if at + 1 >= len(self._words) or self._steps_left <= 0:
            return []
        if at not in self._ends:
            steps = self._sources.occurrences((self._words[at], self._words[at + 1]))
            ends = [(self._end(step, at), step) for step in steps]
            self._ends[at] = sorted(ends, key=itemgetter(0), reverse=True)
        self._steps_left -= len(self._ends[at])
        return [step for end, step in self._ends[at] if end > beyond]

    def _end(self, step: _Step, at: int) -> int:
        """Where the words, from `at` on, part from a statement's."""
        claims, index = step
        for ours, theirs in zip(self._words[at + 1 :], claims.words_after(index), strict=False):
            if ours != theirs:
                break
            at += 1
        return at + 1

    def _stretch(self, step: _Step, at: int) -> list[_Step]:
        claims, index = step
        first = claims.order[index]
        return [(claims, one) for one in claims.words[first : first + self._end(step, at) - at]]


def _fault(steps: Sequence[_Step]) -> _Wording | None:
    """What is wrong with a reading, if anything is."""
    used = list(dict.fromkeys(claims for claims, _ in steps))
    said = {claims.roles[index] for claims, index in steps}
    if not any(role[1] == "root" for role in said):
        last = used[-1].statement
        return partial(loss, last.sentence, Need(None, last.root, Reason.COMPLEMENT), ())
    in_both = [
        (first, second, said.intersection(first.positions, second.positions))
        for first, second in combinations(used, 2)
    ]
    shared = {role for _, _, both in in_both for role in both}
    # Where one sentence shortens a name, the text may too.
    names: dict[Claims, frozenset[int | None]] = {
        one: frozenset(
            at for role in shared if (at := one.positions.get(role, -1)) >= 0 and one.is_name(at)
        )
        for one in used
    }
    adds_to_clause = False
    for claims, index in steps:
        role = claims.roles[index]
        noun = None if not shared or role in shared else _shared_noun(claims, index, shared)
        if noun is not None and _takes_figure(claims, noun, steps):
            return partial(str, "It gives a figure to something that its source does not name.")
        adds_to_clause |= role not in shared and noun is None and claims is not used[-1]
        for one in used:
            if role in one.positions:
                holder, vouched = one, names[one] if noun is None else names[one] | {noun}
                if one.roles_kept_with(one.positions[role], vouched) <= said:
                    break
        else:
            return partial(_lack, holder, holder.positions[role], vouched, said)
    for first, second, both in in_both:
        ours, theirs = first.details(both), second.details(both)
        for kind in sorted(ours.keys() & theirs.keys()):
            # Which thing is meant matters always; how it was done, once the clause is a mixture.
            matters = adds_to_clause or kind[0] != "how"
            if matters and ours[kind] - theirs[kind] and theirs[kind] - ours[kind]:
                return partial("It mixes sentences that differ on {}.".format, _ABOUT[kind[0]])
    return None


def _shared_noun(claims: Claims, index: int, shared: Collection[Role]) -> int | None:
    """The nearest noun above a word that another of the sentences has in the same role."""
    tokens = claims.statement.sentence.tokens
    for at in claims.governors(index)[1:]:
        if claims.roles[at] in shared:
            return at if is_noun(tokens[at]) and at != claims.statement.root else None
    return None


def _takes_figure(claims: Claims, noun: int, steps: Sequence[_Step]) -> bool:
    """Whether a sentence that lacks the text's figure says which thing it is of.

    A shared "was" shows no shared event: "valet parking was handy" and "parking was $32".
    """
    tokens = claims.statement.sentence.tokens
    if tokens[noun].pos != "NOUN" or tokens[claims.statement.root].pos == "VERB":
        return False
    own = {token.lower for token in tokens}
    said = (one.statement.sentence.tokens[at] for one, at in steps)
    return any(token.pos == "NUM" and token.lower not in own for token in said)


def _lack(claims: Claims, index: int, vouched: Collection[int | None], said: set[Role]) -> str:
    needed = claims.kept_with(index, vouched)
    missing = {at for at in needed if claims.roles[at] not in said}
    lost = (one for one in claims.statement.lost(needed - missing) if one.other in missing)
    need = next(lost, Need(None, min(missing), Reason.COMPLEMENT))
    kept = {at for at in claims.words if claims.roles[at] in said}
    return loss(claims.statement.sentence, need, kept)
