"""What each word of a sentence claims, in a form that can be compared between sentences.

A word's *claim* is the chain of words that govern it, with their subjects and with every negation,
condition, limit and number on any of them.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Hashable
from functools import lru_cache

from ...text import Sentence
from ..tree import children_of, is_noun, is_time, noun_of, opener_of
from .deletion import Statement
from .needs import Reason

Role = tuple[str, str, str, frozenset[str]]
"""A word, its relation, its head's word, and the words that qualify it."""
Details = dict[tuple[str, ...], frozenset[str]]
"""By what they tell, such as the time, the stems of a statement's phrases."""

QUALIFIERS = (Reason.NEGATION, Reason.DENIAL, Reason.CONDITION, Reason.EXCEPTION)
_CHANGING = (*QUALIFIERS, Reason.SOURCE, Reason.LIMIT)
_CHANGING_RELATIONS = ("number", "auxiliary", "passive", "particle", "determiner", "marker")


class Claims:
    """What each word of a statement claims, and what has to stay with it."""

    def __init__(self, statement: Statement) -> None:
        self.statement = statement
        self.words = sorted(statement.scope)
        self.order = {at: number for number, at in enumerate(self.words)}
        sentence, tokens = statement.sentence, statement.sentence.tokens
        # What describes a named subject is true of it whatever it goes on to do.
        self._tops = {statement.root: "root"} | {
            at: "subject"
            for at in children_of(sentence, statement.root, "subject")
            if tokens[at].entity_kind in ("person", "organisation")
        }
        qualifiers: defaultdict[int, set[str]] = defaultdict(set)
        for position, other, reason in statement.needs:
            changes = (
                tokens[other].relation in _CHANGING_RELATIONS and tokens[other].head == position
            )
            if changes or reason in _CHANGING:
                qualifiers[statement.root if position is None else position].add(
                    tokens[other].lower
                )
        self.roles: dict[int, Role] = {
            at: (
                tokens[at].lower,
                self._tops.get(at, tokens[at].relation),
                "" if at in self._tops else tokens[tokens[at].head].lower,
                frozenset(qualifiers[at]),
            )
            for at in self.words
        }
        self.positions = {role: at for at, role in self.roles.items()}
        self._spelling = [tokens[at].lower for at in self.words]
        # Every path of a word graph asks the same of the same few words.
        self._claims: dict[int, Hashable] = {}
        self._governors: dict[int, list[int]] = {}
        self._needed: dict[tuple[int, frozenset[int | None]], frozenset[Role]] = {}
        self._details: dict[int, Details] = {}

    def words_after(self, index: int) -> list[str]:
        return self._spelling[self.order[index] + 1 :]

    def governors(self, index: int) -> list[int]:
        """A word and those above it, up to the root or a named subject."""
        if index not in self._governors:
            chain = [at for at in self.statement.sentence.ancestry(index) if at in self.roles]
            top = next((n for n, at in enumerate(chain, 1) if at in self._tops), len(chain))
            self._governors[index] = chain[:top]
        return self._governors[index]

    def is_name(self, index: int) -> bool:
        return self.statement.sentence.tokens[index].pos == "PROPN" and index != self.statement.root

    def claim(self, index: int) -> Hashable:
        if index not in self._claims:
            chain, sentence = self.governors(index), self.statement.sentence
            subjects = (one for at in chain for one in children_of(sentence, at, "subject"))
            self._claims[index] = tuple(self.roles.get(at) for at in (*chain, *subjects))
        return self._claims[index]

    def roles_kept_with(self, index: int, vouched: frozenset[int | None]) -> frozenset[Role]:
        if (found := self._needed.get((index, vouched))) is None:
            found = frozenset(self.roles[at] for at in self.kept_with(index, vouched))
            self._needed[index, vouched] = found
        return found

    def kept_with(self, index: int, vouched: Collection[int | None]) -> set[int]:
        """All that a word needs, short of what nouns need that another sentence vouches for."""
        needed_by, root = self.statement.needed_by, self.statement.root
        found = [index]
        for at in found:
            if at == index or at not in vouched:
                others = {*needed_by.get(at, ()), *needed_by.get(None, ()) * (at == root)}
                found += sorted(others.difference(found))
        return set(found)

    def details(self, shared: Collection[Role]) -> Details:
        """Those of its words that another sentence has too."""
        found: defaultdict[tuple[str, ...], frozenset[str]] = defaultdict(frozenset)
        for role in shared:
            for kind, stems in self._details_of(self.positions[role]).items():
                found[kind] |= stems
        return found

    def _details_of(self, index: int) -> Details:
        if index not in self._details:
            sentence = self.statement.sentence
            found: defaultdict[tuple[str, ...], frozenset[str]] = defaultdict(frozenset)
            for child in sentence.children[index]:
                if child in self.roles and (kind := _kind_of_detail(sentence, child)):
                    words = (sentence.tokens[at] for at in sentence.subtree(child))
                    found[kind] |= {one.stem for one in words if one.is_content or one.pos == "NUM"}
            self._details[index] = found
        return self._details[index]


@lru_cache(maxsize=4096)
def claims_of(statement: Statement) -> Claims:
    return Claims(statement)


def _kind_of_detail(sentence: Sentence, index: int) -> tuple[str, ...]:
    token = sentence.tokens[index]
    if token.relation in ("adjective", "compound", "possessor", "apposition"):
        return "which", sentence.tokens[token.head].lower
    if token.relation not in ("phrase", "adverb", "adverbial", "relative"):
        return ()
    if is_time(sentence, index):
        return ("when",)
    if sentence.tokens[noun_of(sentence, index)].entity_kind == "place":
        return ("where",)
    of_noun = is_noun(sentence.tokens[token.head]) and token.head != sentence.root
    return "which" if of_noun else "how", opener_of(sentence, index) or token.relation
