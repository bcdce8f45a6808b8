"""The guards on deletion: what must stay for a shorter sentence to say what its source does.

No label and no word limit sets them aside. Where they cannot see, nothing goes.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import takewhile

from ...text import Sentence, write_as_typed
from ...text.lang import LANGUAGES, base_language
from ..marks import is_mark, says
from ..rules import Rules
from ..tree import children_of, stretch_from
from .cautions import is_caution
from .complements import complement_needs
from .needs import Need, Reason
from .neighbours import neighbour_needs
from .qualifiers import qualifier_needs
from .reports import clause_roots, clause_scope, speaker_of
from .scopes import scope_needs
from .word_order import order_needs

_GUARDS = (qualifier_needs, scope_needs, complement_needs, neighbour_needs, order_needs)
_WORDS_QUOTED = 6
_GRAVITY = {reason: rank for rank, reason in enumerate(Reason)}


@dataclass(frozen=True, eq=False)
class Statement:
    """A sentence, or a clause that it only reports, with the guards for shortening that."""

    sentence: Sentence
    root: int
    scope: frozenset[int]
    """The positions that may be kept, punctuation aside."""
    needs: tuple[Need, ...]

    def rules(self) -> Rules:
        sentence = self.sentence
        outside = (at for at in range(len(sentence)) if at not in self.scope)
        rules = Rules(kept={self.root}, deleted={at for at in outside if not is_mark(sentence, at)})
        for position, other, _ in self.needs:
            if position is None:
                rules.kept.add(other)
            else:
                rules.need(position, other)
        return rules

    @cached_property
    def needed_by(self) -> dict[int | None, list[int]]:
        found: dict[int | None, list[int]] = {}
        for position, other, _ in self.needs:
            found.setdefault(position, []).append(other)
        return found

    @cached_property
    def firm(self) -> Statement:
        """Without the cautions: what not even labels may set aside."""
        if why_unguarded(self.sentence):
            return self
        return replace(self, needs=tuple(n for n in self.needs if not is_caution(self.sentence, n)))

    @cached_property
    def core(self) -> frozenset[int]:
        """The shortest that it can become."""
        found = [self.root, *self.needed_by.get(None, ())]
        for index in found:
            found += set(self.needed_by.get(index, ())).difference(found)
        return frozenset(found)

    def lost(self, kept: Collection[int]) -> list[Need]:
        """The needs that keeping only these positions leaves unmet, the gravest first."""
        unmet = (
            need
            for need in (*self.needs, Need(None, self.root, Reason.COMPLEMENT))
            if need.other not in kept and (need.position is None or need.position in kept)
        )
        return sorted(unmet, key=lambda need: (_GRAVITY[need.reason], need.other))


def why_unguarded(sentence: Sentence) -> str:
    """Why the guards cannot see into a sentence, or "" if they can."""
    if base_language(sentence.language) not in LANGUAGES:
        return f"there are no word lists for the language '{sentence.language}'"
    return "" if sentence.parsed else f"there is no parser for the language '{sentence.language}'"


@lru_cache(maxsize=4096)
def statements_of(sentence: Sentence) -> tuple[Statement, ...]:
    """The whole sentence first, then each reported clause that may stand for it."""
    if why_unguarded(sentence):
        everything = range(len(sentence))
        needs = [Need(None, index, Reason.COMPLEMENT) for index in everything]
        return (Statement(sentence, 0, frozenset(everything), tuple(needs)),)
    needs = list(dict.fromkeys(need for guard in _GUARDS for need in guard(sentence)))
    found = (_statement(sentence, root, needs) for root in clause_roots(sentence))
    return tuple(statement for statement in found if statement is not None)


def _statement(sentence: Sentence, root: int, needs: Sequence[Need]) -> Statement | None:
    """None if the clause cannot do without something outside it."""
    tokens, speaker = sentence.tokens, speaker_of(sentence, root)
    scope = {index for index in clause_scope(sentence, root) if says(sentence, index)}
    links = [
        Need(index, root if index == speaker else tokens[index].head, Reason.OWNER)
        for index in sorted(scope - {root})
    ]
    replaced = children_of(sentence, root, "marker")
    if speaker is not None:
        links.append(Need(root, speaker, Reason.OWNER))
        replaced += children_of(sentence, root, "subject")
    # A stretch may run on into the words of the report, but a qualifier there bears on the clause.
    always = {need.other for need in needs if need.position is None}
    if any(says(sentence, index) for index in always.difference(scope, replaced)):
        return None
    inside = (
        need
        for need in needs
        if need.other in scope and (need.position is None or need.position in scope)
    )
    return Statement(sentence, root, frozenset(scope), (*inside, *links))


def deletion_refusal(sentence: Sentence, keep: Sequence[int]) -> str:
    """Why the guards refuse the tokens that a mask keeps, or "" if they do not.

    >>> sentence = Analyzer().sentences([tokenize("The ferry did not sail on Monday.")])[0]
    >>> deletion_refusal(sentence, [1, 1, 1, 0, 1, 1, 1, 1])
    'It leaves out the negation: “not”.'
    """
    if allows_deletion(sentence, keep):
        return ""
    if why := why_unguarded(sentence):
        return unchecked(why)
    kept = {index for index, one in enumerate(keep) if one}
    lost = min((statement.lost(kept) for statement in _fitting(sentence, kept)), key=len)
    return loss(sentence, lost[0], kept)


def allows_deletion(sentence: Sentence, keep: Sequence[int]) -> bool:
    kept = {index for index, one in enumerate(keep) if one}
    if why_unguarded(sentence):
        return all(index in kept for index, token in enumerate(sentence.tokens) if token.is_word)
    return any(
        one.root in kept and all(kept.issuperset(one.needed_by.get(at, ())) for at in (None, *kept))
        for one in _fitting(sentence, kept)
    )


def _fitting(sentence: Sentence, kept: set[int]) -> Iterator[Statement]:
    for one in statements_of(sentence):
        if all(is_mark(sentence, index) for index in kept - one.scope):
            yield one.firm


def loss(sentence: Sentence, need: Need, kept: Collection[int]) -> str:
    """Say what is missing, quoting the word with those that went after it."""
    gone = takewhile(lambda at: at not in kept, stretch_from(sentence, need.other))
    tokens = [sentence.tokens[at] for at in gone if says(sentence, at)][:_WORDS_QUOTED]
    quoted = write_as_typed(tokens or [sentence.tokens[need.other]])
    return f"It leaves out {need.reason.value}: “{quoted}”."


def unchecked(why: str) -> str:
    return f"It cannot be checked against its sources, as {why}."
