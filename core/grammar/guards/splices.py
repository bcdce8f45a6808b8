"""The guard on fusion: a text changes sentence only where both say the same of the same subject.

A text may pass from one sentence to another at a word that has the same claim in both. Each of its
words must then have all that the guards on deletion would keep with it in some sentence that the
text draws on, and those sentences must give no rival details, such as different dates.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import combinations, islice, pairwise

from ...text import Position, Sentence
from ..marks import says
from ..tree import is_noun
from .claims import QUALIFIERS, Claims, Role, claims_of
from .deletion import deletion_refusal, loss, statements_of, unchecked, why_unguarded
from .needs import Need, Reason

_Step = tuple[Claims, int]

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
        self._refusals: dict[tuple[Position, ...], str] = {(): ""}
        self._occurrences: dict[tuple[str, str], list[_Step]] = {}

    def refusal(self, positions: tuple[Position, ...]) -> str:
        """Why the guards refuse the text of these tokens, or "" if they do not.

        Any sentences that have the same words may vouch for it, not only those of `positions`.
        """
        if positions not in self._refusals:
            self._refusals[positions] = self._refusal(positions)
        return self._refusals[positions]

    def _refusal(self, positions: Sequence[Position]) -> str:
        numbers, indices = zip(*positions, strict=True)
        first = self._sentences[numbers[0]]
        alone = ""
        if len(set(numbers)) == 1 and list(indices) == sorted(set(indices)):
            alone = deletion_refusal(first, [at in indices for at in range(len(first))])
            if not alone:
                return ""
        if why := why_unguarded(first):
            spelling = _spelling(self._sentences, positions)
            return "" if spelling in self._spellings else unchecked(why)
        words = [
            self._sentences[number].tokens[index].lower
            for number, index in positions
            if says(self._sentences[number], index)
        ]
        search = _Readings(self, words)
        problems = []
        for steps in islice(search.run(), _MOST_READINGS):
            if not (problem := _fault(steps)):
                return ""
            problems.append(problem)
        return alone or next(iter(problems), "") or self._bad_join(positions, search.reached)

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
            claims, index = steps[at]
            for other, there in self._longest_first(at, beyond=len(steps)):
                if self._steps_left > 0 and other.claim(there) == claims.claim(index):
                    yield from self._from((other, there), steps[:at])

    def _longest_first(self, at: int, beyond: int = 0) -> list[_Step]:
        if at + 1 >= len(self._words) or self._steps_left <= 0:
            return []
        steps = self._sources.occurrences((self._words[at], self._words[at + 1]))
        self._steps_left -= len(steps)
        ends = {step: at + len(self._stretch(step, at)) for step in steps}
        return sorted((one for one in steps if ends[one] > beyond), key=lambda one: -ends[one])

    def _stretch(self, step: _Step, at: int) -> list[_Step]:
        claims, index = step
        found = [step]
        for word in self._words[at + 1 :]:
            index = claims.next.get(index, -1)
            if index < 0 or claims.roles[index][0] != word:
                break
            found.append((claims, index))
        return found


def _fault(steps: Sequence[_Step]) -> str:
    """What is wrong with a reading, or "" if nothing is."""
    used = list(dict.fromkeys(claims for claims, _ in steps))
    said = {claims.roles[index] for claims, index in steps}
    if not any(role[1] == "root" for role in said):
        last = used[-1].statement
        return loss(last.sentence, Need(None, last.root, Reason.COMPLEMENT), ())
    shared = {role for role in said if sum(role in one.positions for one in used) > 1}
    # Where one sentence shortens a name, the text may too.
    names = {
        one: {at for role in shared if (at := one.positions.get(role, -1)) >= 0 and one.is_name(at)}
        for one in used
    }
    adds_to_clause = False
    for claims, index in steps:
        role = claims.roles[index]
        holders = [(one, one.positions[role]) for one in used if role in one.positions]
        noun = None if role in shared else _shared_noun(claims, index, shared)
        adds_to_clause |= role not in shared and noun is None and claims is not used[-1]
        lacks = [_lack(one, one.kept_with(at, {noun, *names[one]}), said) for one, at in holders]
        if all(lacks):
            return lacks[-1]
    for first, second in combinations(used, 2):
        both = first.positions.keys() & second.positions.keys() & said
        ours, theirs = first.details(both), second.details(both)
        for kind in sorted(ours.keys() & theirs.keys()):
            # Which thing is meant matters always; how it was done, once the clause is a mixture.
            matters = adds_to_clause or kind[0] != "how"
            if matters and ours[kind] - theirs[kind] and theirs[kind] - ours[kind]:
                return f"It mixes sentences that differ on {_ABOUT[kind[0]]}."
    return ""


def _shared_noun(claims: Claims, index: int, shared: Collection[Role]) -> int | None:
    """The nearest noun above a word that another of the sentences has in the same role."""
    tokens = claims.statement.sentence.tokens
    for at in claims.governors(index)[1:]:
        if claims.roles[at] in shared:
            return at if is_noun(tokens[at]) and at != claims.statement.root else None
    return None


def _lack(claims: Claims, needed: set[int], said: Collection[Role]) -> str:
    if not (missing := {at for at in needed if claims.roles[at] not in said}):
        return ""
    lost = (one for one in claims.statement.lost(needed - missing) if one.other in missing)
    need = next(lost, Need(None, min(missing), Reason.COMPLEMENT))
    kept = {at for at in claims.words if claims.roles[at] in said}
    return loss(claims.statement.sentence, need, kept)
