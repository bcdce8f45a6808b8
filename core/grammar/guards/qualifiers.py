"""Guards for the words that qualify a claim: negations, conditions, exceptions, denials, limits.

A parser often hangs these on the wrong word. So a condition, an exception or a denial is tied to
the whole sentence, and what a qualifier bears on is read off the word order as well as the tree.
"""

from __future__ import annotations

from collections.abc import Iterator

from ...text import Sentence
from ..marks import is_mark
from ..tree import (
    children_of,
    describes_noun,
    introduces_title,
    is_first_name,
    is_negation,
    is_noun,
    is_past,
    is_set_off,
    is_title,
    opener_of,
    phrase_start,
    stretch_from,
    words_of,
)
from .needs import Need, Reason
from .reports import is_trusted


def qualifier_needs(sentence: Sentence) -> Iterator[Need]:
    for rule in (_negations, _conditions, _denials, _attributions, _limits, _contrasts):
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
        return not sentence.children[index]
    if token.relation == "auxiliary":
        return token.lower in words.plain_auxiliaries
    if token.relation == "marker":
        return token.lower in words.plain_markers
    return (
        is_title(sentence, index)
        or introduces_title(sentence, index)
        or is_first_name(sentence, index)
    )


def _host(sentence: Sentence, index: int) -> int | None:
    """The aside about a noun that holds a word. A qualifier in one bears on nothing else."""
    above = sentence.ancestry(index)[1:-1]
    return next((one for one in above if describes_noun(sentence, one)), None)


def _own_clause(sentence: Sentence, index: int) -> int | None:
    """The aside, or the later clause with a claim of its own, that holds a word."""
    for one in sentence.ancestry(index)[1:-1]:
        token = sentence.tokens[one]
        is_later = token.is_verb and token.head < one and phrase_start(sentence, one) <= index
        explains = opener_of(sentence, one) in words_of(sentence).circumstances
        if token.relation == "adverbial" and is_later and (explains or is_set_off(sentence, one)):
            return one
    return _host(sentence, index)


def _with_stretch(
    sentence: Sentence, host: int | None, cue: range, reason: Reason
) -> Iterator[Need]:
    """A cue stays with its host, and with it all that follows up to the next comma."""
    yield from (Need(host, index, reason) for index in cue)
    for index in stretch_from(sentence, cue[-1])[1:]:
        if not is_mark(sentence, index) and not in_title(sentence, index):
            yield Need(cue[0], index, Reason.SCOPE)


def in_title(sentence: Sentence, index: int) -> bool:
    return is_dispensable(sentence, index) or any(
        is_title(sentence, one) for one in sentence.ancestry(index)[:-1]
    )


def _qualified(sentence: Sentence, index: int, reason: Reason) -> Iterator[Need]:
    """A qualifier stays with its head. In an adverb, or in a title, it bears on more than that."""
    tokens = sentence.tokens
    while (head := tokens[index].head) >= 0:
        if is_title(sentence, index):
            rest = [one for one in range(index + 1, head) if is_title(sentence, one)]
            nouns = any(is_noun(tokens[one]) for one in rest)
            # "Former senator Marsh" is Marsh, but "a fake Monet" is no Monet.
            yield from (Need(one, index, reason) for one in (rest if nouns else [head]))
            return
        yield Need(head, index, reason)
        if tokens[head].relation not in ("adverb", "adjective", "compound", "comment"):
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
                yield Need(_own_clause(sentence, index), index, Reason.NEGATION)


def _conditions(sentence: Sentence) -> Iterator[Need]:
    words, tokens = words_of(sentence), sentence.tokens
    conditions = [*words.conditions.find(tokens), *_unmarked_conditions(sentence)]
    exceptions = [*words.exceptions.find(tokens)]
    for cues, reason in (conditions, Reason.CONDITION), (exceptions, Reason.EXCEPTION):
        for cue in cues:
            yield from _with_stretch(sentence, _conditioned(sentence, cue[0]), cue, reason)
            # The members of a list, beyond its commas.
            top = cue[-1] if tokens[cue[-1]].relation != "marker" else tokens[cue[-1]].head
            for member in sentence.subtree(top) if tokens[top].head >= 0 else ():
                if tokens[member].relation in ("conjunct", "apposition"):
                    yield Need(cue[0], member, reason)


def _conditioned(sentence: Sentence, cue: int) -> int | None:
    """What a condition bears on: the whole sentence, unless that tells of what has happened and
    the condition runs on from a later clause with a subject of its own.
    """
    tokens, root = sentence.tokens, sentence.root
    own = tokens[cue].head if tokens[cue].relation == "marker" else cue
    for one in sentence.ancestry(own)[1:-1]:
        # In "she backed him, saying he should stay until June" it is part of what she says.
        reports = tokens[one] in words_of(sentence).clause_verbs and root < one < cue
        if reports and tokens[one].relation == "adverbial" and not opener_of(sentence, one):
            return one
    for one in sentence.ancestry(own)[1:-1] if is_past(sentence, root) else ():
        follows = root < one < cue and cue in stretch_from(sentence, one)
        if follows and tokens[one].relation != "clause" and children_of(sentence, one, "subject"):
            return one
    return _host(sentence, cue)


def _unmarked_conditions(sentence: Sentence) -> Iterator[range]:
    """ "Should it rain" and "provided it rains" have no conjunction."""
    words, tokens = words_of(sentence), sentence.tokens
    for index, token in enumerate(tokens):
        verb = token.head if token.relation in ("auxiliary", "passive") else index
        subjects = children_of(sentence, verb, "subject")
        opens = not (index and tokens[index - 1].is_word) and all(one > index for one in subjects)
        follows_clause = token.relation == "auxiliary" and any(one > index for one in subjects)
        inverted = token.lower in words.inverted_conditions and (opens or follows_clause)
        with_that = f"{token.lower}_that" in words.conditions and token.relation not in (
            "root",
            "relative",
        )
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
        # In "a man accused of theft" the word takes nothing from "a man".
        # Nor does the verb of "the paper reported", which has a source of its own.
        token = tokens[cue[0]]
        has_source = bool(children_of(sentence, cue[0], "subject"))
        if not (token.is_verb and (token.relation == "relative" or has_source)):
            yield from _qualified(sentence, cue[0], Reason.DENIAL)
    for cue in words.limiting.find(tokens):
        token = tokens[cue[0]]
        if len(cue) > 1:
            top = min(cue, key=sentence.depths.__getitem__)
            yield from (Need(top, index, Reason.LIMIT) for index in cue)
            yield from _qualified(sentence, top, Reason.LIMIT)
        elif token.relation in ("adjective", "adverb", "compound"):
            # "Her first novel" is her novel, but a book that is her first is not just hers.
            owned = cue[0] + 1 == token.head and children_of(sentence, token.head, "possessor")
            is_the_point = tokens[token.head].relation == "complement" or is_set_off(
                sentence, token.head
            )
            if owned and token in words.universals and not is_the_point:
                continue
            yield from _qualified(sentence, cue[0], Reason.LIMIT)


def _contrasts(sentence: Sentence) -> Iterator[Need]:
    """A "but" with a negation or a limit after it is an exception: "safe, but not for children"."""
    words, tokens = words_of(sentence), sentence.tokens
    for cue in words.contrasts.find(tokens):
        stretch = stretch_from(sentence, cue[0])
        own_subject = any(tokens[at].relation == "subject" for at in stretch)
        limits = any(
            is_negation(sentence, at)
            or (tokens[at] in words.universals and not tokens[at].entity_kind)
            for at in stretch
        )
        # "It won, but it was a fix" says what the first clause really came to.
        restates = any(
            tokens[at].lower in words.speakers and tokens[tokens[at].head].pos == "AUX"
            for at in stretch[1:2]
        )
        if cue[0] and (restates or (limits and not own_subject)):
            yield from _with_stretch(sentence, _host(sentence, cue[0]), cue, Reason.EXCEPTION)
