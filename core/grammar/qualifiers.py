"""Guards for the words that qualify a claim: negations, conditions, exceptions, denials, limits.

A parser often hangs these on the wrong word. So a condition, an exception or a denial is tied to
the whole sentence, and what a qualifier bears on is read off the word order as well as the tree.
"""

from __future__ import annotations

from collections.abc import Iterator

from ..text import Sentence
from .marks import is_mark
from .needs import Need, Reason
from .reports import is_trusted
from .tree import (
    children_of,
    describes_noun,
    introduces_title,
    is_negation,
    is_noun,
    is_set_off,
    is_title,
    opener_of,
    stretch_from,
    words_of,
)

_MODIFIERS = ("adjective", "adverb", "phrase", "adverbial", "relative", "conjunct", "apposition")


def qualifier_needs(sentence: Sentence) -> Iterator[Need]:
    for rule in (_negations, _conditions, _denials, _attributions, _limits, _contrasts, _scopes):
        yield from rule(sentence)
    for index, token in enumerate(sentence.tokens):
        if "?" in token.text:
            yield Need(_host(sentence, index), index, Reason.DENIAL)


def has_qualifier(sentence: Sentence, count: int) -> bool:
    """Whether any of the first tokens negates, doubts or sets a condition. No parse is needed."""
    words = words_of(sentence)
    kinds = words.negations, words.conditions, words.exceptions, words.denials, words.hedges
    return any(cue[0] < count for cues in kinds for cue in cues.find(sentence.tokens))


def is_dispensable(sentence: Sentence, index: int) -> bool:
    """Whether a word only serves the grammar, or only adds to a person's name."""
    words, token = words_of(sentence), sentence.tokens[index]
    if token.relation == "determiner" and token.lower in words.articles:
        return True
    if token.relation == "auxiliary":
        return token.lower in words.plain_auxiliaries
    if token.relation == "marker":
        return token.lower in words.plain_markers
    if token.relation == "passive":
        agents = children_of(sentence, token.head, "complement")
        return token.lower in words.plain_auxiliaries and any(
            sentence.tokens[one].pos == "ADP" for one in agents
        )
    first_name = token.relation == "compound" and index < token.head
    return (
        is_title(sentence, index)
        or introduces_title(sentence, index)
        or (first_name and token.entity_kind == sentence.tokens[token.head].entity_kind == "person")
    )


def _host(sentence: Sentence, index: int) -> int | None:
    """The aside about a noun that holds a word. A qualifier in one bears on nothing else."""
    above = sentence.ancestry(index)[1:-1]
    return next((one for one in above if describes_noun(sentence, one)), None)


def _with_stretch(
    sentence: Sentence, host: int | None, cue: range, reason: Reason
) -> Iterator[Need]:
    """A cue stays with its host, and with it all that follows up to the next comma."""
    yield from (Need(host, index, reason) for index in cue)
    for index in stretch_from(sentence, cue[-1])[1:]:
        if not is_mark(sentence, index) and not _in_title(sentence, index):
            yield Need(cue[0], index, Reason.SCOPE)


def _in_title(sentence: Sentence, index: int) -> bool:
    return is_dispensable(sentence, index) or any(
        is_title(sentence, one) for one in sentence.ancestry(index)[:-1]
    )


def _qualified(sentence: Sentence, index: int, reason: Reason) -> Iterator[Need]:
    """A qualifier stays with its head. In an adverb, or in a title, it bears on more than that."""
    tokens = sentence.tokens
    while (head := tokens[index].head) >= 0:
        if is_title(sentence, index):
            rest = (one for one in range(index + 1, head) if is_title(sentence, one))
            yield from (Need(one, index, reason) for one in rest)
            return
        yield Need(head, index, reason)
        if tokens[head].relation not in ("adverb", "adjective", "comment"):
            return
        index = head


def _negations(sentence: Sentence) -> Iterator[Need]:
    tokens = sentence.tokens
    for index, token in enumerate(tokens):
        if is_negation(sentence, index):
            yield from _qualified(sentence, index, Reason.NEGATION)
            # "In no case" and "at no time" negate the verb that they hang on.
            phrase = next(
                (at for at in sentence.ancestry(index)[:3] if tokens[at].relation == "phrase"), None
            )
            if phrase is not None and token.relation == "determiner":
                yield Need(tokens[phrase].head, phrase, Reason.NEGATION)
            if token.head >= 0 and not tokens[token.head].is_verb:
                yield Need(_host(sentence, index), index, Reason.NEGATION)


def _conditions(sentence: Sentence) -> Iterator[Need]:
    words, tokens = words_of(sentence), sentence.tokens
    conditions = [*words.conditions.find(tokens), *_unmarked_conditions(sentence)]
    exceptions = [*words.exceptions.find(tokens)]
    for cues, reason in (conditions, Reason.CONDITION), (exceptions, Reason.EXCEPTION):
        for cue in cues:
            yield from _with_stretch(sentence, _host(sentence, cue[0]), cue, reason)
            # The members of a list, beyond its commas.
            top = cue[-1] if tokens[cue[-1]].relation != "marker" else tokens[cue[-1]].head
            for member in sentence.subtree(top) if tokens[top].head >= 0 else ():
                if tokens[member].relation in ("conjunct", "apposition"):
                    yield Need(cue[0], member, reason)


def _unmarked_conditions(sentence: Sentence) -> Iterator[range]:
    """ "Should it rain" and "provided it rains" have no conjunction."""
    words, tokens = words_of(sentence), sentence.tokens
    for index, token in enumerate(tokens):
        opens = not index or not tokens[index - 1].is_word
        follows_clause = token.relation == "auxiliary" and any(
            one > index for one in children_of(sentence, token.head, "subject")
        )
        inverted = token.lower in words.inverted_conditions and (opens or follows_clause)
        with_that = f"{token.lower}_that" in words.conditions and token.relation != "root"
        if inverted or (with_that and not children_of(sentence, index, "subject", "object")):
            yield range(index, index + 1)


def _denials(sentence: Sentence) -> Iterator[Need]:
    """Even from an aside, "a story that proved false" takes back the rest."""
    words, tokens = words_of(sentence), sentence.tokens
    for cue in words.denials.find(tokens):
        yield from (Need(None, index, Reason.DENIAL) for index in cue)
    for cue in words.truth_words.find(tokens):
        negations = (at for at in range(cue[0]) if is_negation(sentence, at))
        for at in negations:
            if cue[0] in stretch_from(sentence, at):
                yield from (Need(None, index, Reason.DENIAL) for index in (at, *cue))


def _attributions(sentence: Sentence) -> Iterator[Need]:
    tokens = sentence.tokens
    for cue in words_of(sentence).attributions.find(tokens):
        stretch = stretch_from(sentence, cue[-1])
        nouns = [
            at for at in stretch[1:] if is_noun(tokens[at]) and not _modifies_noun(sentence, at)
        ]
        if not nouns or not is_trusted(sentence, nouns[0], stretch):
            host = _host(sentence, cue[0])
            yield from (Need(host, index, Reason.SOURCE) for index in (*cue, *nouns[:1]))
            for index in range(cue[-1], max(nouns[:1], default=0)):
                if not is_dispensable(sentence, index):
                    yield Need(cue[0], index, Reason.SOURCE)


def _modifies_noun(sentence: Sentence, index: int) -> bool:
    token = sentence.tokens[index]
    return index < token.head and token.relation in ("compound", "possessor")


def _limits(sentence: Sentence) -> Iterator[Need]:
    words, tokens = words_of(sentence), sentence.tokens
    for cue in words.hedges.find(tokens):
        yield from _qualified(sentence, cue[0], Reason.DENIAL)
    for cue in words.limiting.find(tokens):
        token = tokens[cue[0]]
        if len(cue) > 1:
            top = min(cue, key=sentence.depths.__getitem__)
            yield from (Need(top, index, Reason.LIMIT) for index in cue)
            yield from _qualified(sentence, top, Reason.LIMIT)
        elif token.relation in ("adjective", "adverb", "compound"):
            yield from _qualified(sentence, cue[0], Reason.LIMIT)


def _contrasts(sentence: Sentence) -> Iterator[Need]:
    """A "but" with a negation or a limit after it is an exception: "safe, but not for children"."""
    words, tokens = words_of(sentence), sentence.tokens
    for cue in words.contrasts.find(tokens):
        stretch = stretch_from(sentence, cue[0])
        own_subject = any(tokens[at].relation == "subject" for at in stretch)
        limits = any(is_negation(sentence, at) or tokens[at] in words.universals for at in stretch)
        if cue[0] and limits and not own_subject:
            yield from _with_stretch(sentence, _host(sentence, cue[0]), cue, Reason.EXCEPTION)


def _scopes(sentence: Sentence) -> Iterator[Need]:
    """Under a negation, a modal or a word such as "all", to delete a modifier is to claim more.

    "It is not very fast" does not say that it is not fast, nor is the tallest tower in Leeds the
    tallest tower.
    """
    words, tokens = words_of(sentence), sentence.tokens
    for index, token in enumerate(tokens):
        head = token.head if token.head >= 0 else index
        if is_negation(sentence, index):
            governs = token.relation != "auxiliary" and (token.is_verb or token.pos == "ADP")
            top = index if governs and sentence.children[index] else _verb_above(sentence, index)
            yield from _unwidened(sentence, index, top)
        elif token in words.negative_verbs and not is_noun(token):
            for child in children_of(sentence, index, "object", "complement", "clause", "phrase"):
                if child > index and not is_set_off(sentence, child):
                    yield from _unwidened(sentence, index, child)
        elif _is_universal(sentence, index):
            noun = head if token.relation in ("determiner", "adjective", "adverb") else index
            yield from _unwidened(sentence, index, noun)
            for later in _rest_of_clause(sentence, index):
                yield Need(index, later, Reason.SCOPE)
        elif not is_noun(token) and (token in words.modals or token.lower in words.future):
            verb = head if token.relation in ("auxiliary", "passive", "subject") else index
            yield from _circumstances(sentence, index, verb)


def _verb_above(sentence: Sentence, index: int) -> int:
    above = sentence.ancestry(index)
    predicates = (
        one
        for one in above[1:]
        if sentence.tokens[one].is_verb
        or sentence.tokens[one].relation in ("apposition", "adverbial", "relative")
        or children_of(sentence, one, "subject")
    )
    return next(predicates, above[-1])


def _is_universal(sentence: Sentence, index: int) -> bool:
    words, token = words_of(sentence), sentence.tokens[index]
    superlative = token.tag in words.comparing_tags and token.tag.endswith("S")
    quantity = token.entity_kind in ("time", "amount", "percentage")
    return (superlative or token.lower in words.universals) and not (quantity or token.is_verb)


def _rest_of_clause(sentence: Sentence, index: int) -> Iterator[int]:
    """The words up to the next comma or clause. After a subject, the verb ends them too."""
    for later in stretch_from(sentence, index)[1:]:
        token = sentence.tokens[later]
        opens = token.relation == "marker" and token.pos == "SCONJ" and token.head > later
        if token.relation == "root" or (opens and not is_dispensable(sentence, later)):
            return
        if not is_mark(sentence, later) and not _in_title(sentence, later):
            yield later


def _unwidened(sentence: Sentence, cue: int, top: int) -> Iterator[Need]:
    """A cue keeps every modifier under a word, short of asides and of further clauses."""
    tokens, found = sentence.tokens, [top]
    for index in found:
        yield Need(cue, index, Reason.SCOPE)
        for child in sentence.children[index]:
            token = tokens[child]
            further = token.relation in ("conjunct", "conjunction") and tokens[index].is_verb
            apart = token.relation in _MODIFIERS and child > index and is_set_off(sentence, child)
            listed = token.relation == "conjunct" and not further
            if listed or not (
                further or apart or is_mark(sentence, child) or is_dispensable(sentence, child)
            ):
                found.append(child)


def _circumstances(sentence: Sentence, modal: int, verb: int) -> Iterator[Need]:
    """What would, may or will happen does so in the stated circumstances."""
    words, tokens = words_of(sentence), sentence.tokens
    verbs = [
        verb,
        *(one for one in children_of(sentence, verb, "complement") if tokens[one].is_verb),
    ]
    for child in (one for at in verbs for one in children_of(sentence, at, "adverbial", "phrase")):
        is_clause = opener_of(sentence, child) and children_of(sentence, child, "subject")
        is_close = child < verb or not is_set_off(sentence, child)
        if is_clause:
            yield from _unwidened(sentence, modal, child)
        elif is_close and tokens[modal] in words.modals:
            yield Need(modal, child, Reason.SCOPE)
