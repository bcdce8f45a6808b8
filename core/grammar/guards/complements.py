"""Guards for the dependants without which a word says something else, or says it of another."""

from __future__ import annotations

from collections.abc import Iterator

from ...text import Sentence
from ..marks import is_mark
from ..tree import (
    children_of,
    dependants_of,
    is_finite,
    is_noun,
    is_predicate,
    is_set_off,
    is_time,
    is_title,
    noun_of,
    opener_of,
    text_before,
    words_of,
)
from .adjuncts import OPTIONAL_BY_RELATION
from .needs import Need, Reason
from .qualifiers import is_dispensable


def complement_needs(sentence: Sentence) -> Iterator[Need]:
    tokens = sentence.tokens
    for index, token in enumerate(tokens):
        if token.head >= 0 and not is_mark(sentence, index):
            if _picks_out(sentence, index):
                yield Need(token.head, index, Reason.OWNER)
            elif not is_optional(sentence, index):
                reason = Reason.OWNER if token.relation == "subject" else Reason.COMPLEMENT
                yield Need(token.head, index, reason)


def is_optional(sentence: Sentence, index: int) -> bool:
    """Whether a dependant only adds detail. One in a relation not known to be optional does not."""
    token = sentence.tokens[index]
    if is_dispensable(sentence, index):
        return True
    test = OPTIONAL_BY_RELATION.get(token.relation)
    if test is None or not token.is_word or _is_stray_verb(sentence, index):
        return False
    head = sentence.tokens[token.head]
    # A headline without a verb, or with one that the tagger missed, makes its point after its root.
    if head.head < 0 and not is_predicate(sentence, token.head) and index > token.head:
        return text_before(sentence, index) in ("(", "[", "|")
    # The "low" of "a low pressure zone", and the phrases of a noun taken for a clause.
    if (
        is_noun(head)
        and head.relation in ("compound", "clause")
        and not is_title(sentence, token.head)
    ):
        return token.relation == "conjunction"
    return test(sentence, index)


def _picks_out(sentence: Sentence, index: int) -> bool:
    """Whether a modifier says which of a kind are meant, or whose figure a percentage is.

    "Old bridges fail" is not true of bridges, nor "sales fell 9% in Peru" of sales.
    """
    words, tokens = words_of(sentence), sentence.tokens
    token, head = tokens[index], tokens[tokens[index].head]
    if token.relation not in ("adjective", "compound", "phrase", "relative") or is_title(
        sentence, index
    ):
        return False
    if index > token.head and is_set_off(sentence, index):
        return False
    above = sentence.ancestry(index)[1:]
    verb = next((one for one in above if is_predicate(sentence, one)), above[-1])
    if not is_time(sentence, index) and _has_percentage(sentence, verb):
        return True
    if head.pos != "NOUN" or head.relation != "subject":
        return False
    counted = bool(children_of(sentence, token.head, "number"))
    specified = bool(children_of(sentence, token.head, "determiner", "possessor"))
    plural = head.lower != head.lemma
    definite = not any(
        one in words.indefinite_articles for one in dependants_of(sentence, token.head)
    )
    return not counted and (not specified or (plural and definite))


def _has_percentage(sentence: Sentence, verb: int) -> bool:
    words, tokens = words_of(sentence), sentence.tokens
    nouns = (tokens[noun_of(sentence, child)] for child in sentence.children[verb])
    return any(noun.entity_kind == "percentage" or noun in words.percents for noun in nouns)


def _is_stray_verb(sentence: Sentence, index: int) -> bool:
    """Whether a verb has lost its subject to a slip of the parser, and would leave it stranded.

    In "denied the bridge has collapsed" the parser may take "the bridge" for an object, and hang
    "has collapsed" on it or on "denied".
    """
    words, tokens = words_of(sentence), sentence.tokens
    token = tokens[index]
    if not token.is_verb or index < token.head or is_set_off(sentence, index):
        return False
    if children_of(sentence, index, "subject") or opener_of(sentence, index):
        return False
    if token.relation == "conjunct":
        return not any(one.pos == "CCONJ" or one.text == "," for one in tokens[token.head : index])
    head = tokens[token.head]
    reported = head.relation == "object" and tokens[head.head] in words.clause_verbs
    return is_finite(sentence, index) or reported
