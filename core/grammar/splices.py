"""The guard on fusion: a text changes sentence only where both say the same of the same subject.

A word's *claim* is the word with all that the guards on deletion would keep along with it: its
verb, the verb's subject and complements, every negation and condition. A text may pass from one
sentence to another at a word that has the same claim in both, unless the two give it rival details,
such as different dates. It must then hold the whole claim of each of its words.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import islice, pairwise

from ..text import Position, Sentence
from .guards import Statement, blindness, deletion_refusal, loss, statements_of, unchecked
from .marks import says
from .needs import Need, Reason
from .tree import children_of, is_time, noun_of, opener_of

Role = tuple[str, str, str]
"""A word, its relation, and its head's word."""
Details = dict[Hashable, frozenset[str]]
"""By what they tell, such as the time, the stems of a claim's optional phrases."""
_Step = tuple["Claims", int]

_QUALIFIERS = (Reason.NEGATION, Reason.DENIAL, Reason.CONDITION, Reason.EXCEPTION)
_MOST_READINGS = 12
_MOST_STEPS = 4_000


class Claims:
    """The claim of each word of a statement."""

    def __init__(self, statement: Statement) -> None:
        self.statement = statement
        self.words = sorted(statement.scope)
        self.next = dict(pairwise(self.words))
        tokens = statement.sentence.tokens
        subjects = children_of(statement.sentence, statement.root, "subject")
        # What describes a named subject is true of it whatever it goes on to do.
        self._names = [
            at for at in subjects if tokens[at].entity_kind in ("person", "organisation")
        ]
        self.roles: dict[int, Role] = {
            at: (tokens[at].lower, tokens[at].relation, tokens[tokens[at].head].lower)
            for at in self.words
        }
        self.roles |= {at: (tokens[at].lower, "subject", "") for at in self._names}
        self.roles[statement.root] = (tokens[statement.root].lower, "root", "")
        self._kept_with: dict[int, frozenset[int]] = {}

    def kept_with(self, index: int) -> frozenset[int]:
        if index not in self._kept_with:
            needed_by, root = self.statement.needed_by, self.statement.root
            found, waiting = {index}, [index]
            for at in waiting:
                others = [*needed_by.get(at, ()), *needed_by.get(None, ()) * (at == root)]
                new = set(others) - found - ({root} if at in self._names else set())
                found |= new
                waiting += new
            self._kept_with[index] = frozenset(found)
        return self._kept_with[index]

    def claim(self, index: int) -> Hashable:
        return self.roles[index], frozenset(self.roles[at] for at in self.kept_with(index))

    def details(self, index: int) -> Details:
        sentence, core = self.statement.sentence, self.kept_with(index)
        found: defaultdict[Hashable, frozenset[str]] = defaultdict(frozenset)
        for child in (one for at in core for one in sentence.children[at] if one not in core):
            if child in self.roles and (kind := _kind_of_detail(sentence, child)):
                tokens = (sentence.tokens[at] for at in sentence.subtree(child))
                found[kind] |= {one.stem for one in tokens if one.is_content or one.pos == "NUM"}
        return found


@lru_cache(maxsize=4096)
def claims_of(statement: Statement) -> Claims:
    return Claims(statement)


def _kind_of_detail(sentence: Sentence, index: int) -> Hashable:
    token = sentence.tokens[index]
    if token.relation in ("adjective", "compound", "possessor", "apposition"):
        return "which", sentence.tokens[token.head].lower
    if token.relation not in ("phrase", "adverb", "adverbial", "relative"):
        return None
    if is_time(sentence, index):
        return "when"
    if sentence.tokens[noun_of(sentence, index)].entity_kind == "place":
        return "where"
    return opener_of(sentence, index) or token.relation


def _are_rivals(details: Details, others: Details) -> bool:
    shared = details.keys() & others.keys()
    return any(details[kind] - others[kind] and others[kind] - details[kind] for kind in shared)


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
        if why := blindness(first):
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
            if not (problem := _incompleteness(steps)):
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
                if need.reason in _QUALIFIERS:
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
            yield from self._from(step, [], [])

    def _from(self, step: _Step, done: list[_Step], seen: list[Details]) -> Iterator[list[_Step]]:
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
                    details = [*seen, claims.details(index)]
                    if not any(_are_rivals(one, other.details(there)) for one in details):
                        yield from self._from((other, there), steps[:at], details)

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


def _incompleteness(steps: Sequence[_Step]) -> str:
    """What a reading lacks of its words' claims."""
    roles = {claims.roles[index] for claims, index in steps}
    for claims in dict.fromkeys(claims for claims, _ in steps):
        own = [index for one, index in steps if one is claims]
        if len(own) == len(steps):
            own.append(claims.statement.root)
        needed = frozenset().union(*map(claims.kept_with, own))
        if missing := {at for at in needed if claims.roles[at] not in roles}:
            lost = (one for one in claims.statement.lost(needed - missing) if one.other in missing)
            need = next(lost, Need(None, min(missing), Reason.COMPLEMENT))
            said = {at for at in claims.words if claims.roles[at] in roles}
            return loss(claims.statement.sentence, need, said)
    return "" if any(relation == "root" for _, relation, _ in roles) else "It has no verb."
