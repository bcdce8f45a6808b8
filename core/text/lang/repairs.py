"""Putting a pipeline's tree into the shape that the guards read, and mending its usual slips.

A language lists those that its pipeline needs. Each changes the tokens in place.
"""

from __future__ import annotations

from dataclasses import replace

from ..values import Relation, Token
from .language import Language


def children(tokens: list[Token], head: int, *relations: Relation) -> list[int]:
    """In these relations, or in any if none is given."""
    return [
        index
        for index, token in enumerate(tokens)
        if token.head == head and (not relations or token.relation in relations)
    ]


def attach(tokens: list[Token], index: int, head: int, relation: Relation) -> None:
    tokens[index] = replace(tokens[index], head=head, relation=relation)


def promote(tokens: list[Token], index: int, relation: Relation) -> None:
    """A word takes its head's place, and the head hangs on it in this relation."""
    token, head = tokens[index], tokens[tokens[index].head]
    tokens[index] = replace(token, head=head.head, relation=head.relation, dep=head.dep)
    tokens[token.head] = replace(head, head=index, relation=relation, dep=token.dep)


def phrase_start(tokens: list[Token], index: int) -> int:
    while left := [one for one in children(tokens, index) if one < index and tokens[one].is_word]:
        index = left[0]
    return index


def _follows_comma(tokens: list[Token], index: int) -> bool:
    start = phrase_start(tokens, index)
    return start > 0 and tokens[start - 1].text == ","


def _verb_above(tokens: list[Token], index: int) -> int:
    """The nearest, or -1."""
    index = tokens[index].head
    while index >= 0 and not tokens[index].is_verb:
        index = tokens[index].head
    return index


def mark_times(tokens: list[Token], language: Language) -> None:
    """These pipelines know no dates, and take a bare weekday for an object or a noun's modifier."""
    for index, token in enumerate(tokens):
        if token.lower not in language.dates or token.entity_kind or token.head < 0:
            continue
        tokens[index] = replace(token, entity_kind="time")
        head, verb = tokens[token.head], _verb_above(tokens, index)
        bare = all(
            tokens[one].entity_kind == "time" or one > index for one in children(tokens, index)
        )
        in_phrase = head.pos == "ADP" or head.lower in language.times or head.entity_kind == "time"
        misread = token.relation in ("object", "complement", "phrase") and token.pos != "ADV"
        if bare and misread and not in_phrase and verb >= 0 and token.lower in language.weekdays:
            attach(tokens, index, verb, "phrase")
            for child in children(tokens, index):
                if tokens[child].lower not in language.times and tokens[child].pos != "ADJ":
                    attach(tokens, child, verb, _relation_to_verb(tokens, child))


def _relation_to_verb(tokens: list[Token], index: int) -> Relation:
    """A noun that hung on a weekday, and has no preposition, is the object."""
    is_bare_noun = tokens[index].pos == "NOUN" and not children(tokens, index, "marker")
    if is_bare_noun:
        return "object"
    return "complement" if tokens[index].relation == "relative" else tokens[index].relation


def find_main_verb(tokens: list[Token], language: Language) -> None:
    """In "le groupe, qui grandit, construit une usine", the last verb is taken for a participle."""
    for index, token in enumerate(tokens):
        if token.relation != "relative" or not token.is_verb or index < token.head:
            continue
        noun = tokens[token.head]
        is_subjectless = not children(tokens, index, "subject", "marker")
        is_verbless = noun.head < 0 and not (
            noun.is_verb or children(tokens, token.head, "subject")
        )
        if is_verbless and is_subjectless and _follows_comma(tokens, index):
            promote(tokens, index, "subject")


def find_objects(tokens: list[Token], language: Language) -> None:
    """A noun after a verb that has no object, with no preposition or comma, is that object."""
    for index, token in enumerate(tokens):
        if token.relation != "phrase" or token.pos != "NOUN" or token in language.times:
            continue
        verb = _verb_above(tokens, index)
        is_bare = not (children(tokens, index, "marker") or _follows_comma(tokens, index))
        counted = children(tokens, index, "determiner", "number")
        if is_bare and counted and 0 <= verb < index and not children(tokens, verb, "object"):
            attach(tokens, index, verb, "object")


def mend_false_conjuncts(tokens: list[Token], language: Language) -> None:
    """A noun after a comma, with no "and" in sight, is in no list. After a phrase that interrupts
    a verb it is that verb's object, and after a subject an apposition.
    """
    for index, token in enumerate(tokens):
        if token.relation not in ("conjunct", "apposition") or token.pos != "NOUN":
            continue
        members = children(tokens, token.head, "conjunct")
        joined = any(children(tokens, one, "conjunction") for one in members)
        if joined or children(tokens, index, "marker") or not _follows_comma(tokens, index):
            continue
        first, verb = tokens[token.head], _verb_above(tokens, index)
        if first.relation == "subject" and members == [index] and index < first.head:
            attach(tokens, index, token.head, "apposition")
        elif first.relation == "phrase" and 0 <= verb < token.head:
            interrupts = _follows_comma(tokens, token.head)
            if interrupts and not children(tokens, verb, "object", "clause"):
                attach(tokens, index, verb, "object")


def head_reports_by_their_verb(tokens: list[Token], language: Language) -> None:
    """In "it rained, said the mayor", the first clause is what the second reports."""
    for index, token in enumerate(tokens):
        if token not in language.neutral_verbs or not token.is_verb:
            continue
        if not _follows_comma(tokens, index) and token.head >= 0:
            continue
        if token.relation == "comment" and token.head < index and tokens[token.head].head < 0:
            said = token.head
            if not any(one > index and tokens[one].is_word for one in children(tokens, said)):
                promote(tokens, index, "clause")
        elif token.head < 0 and not children(tokens, index, "clause"):
            earlier = [one for one in children(tokens, index, "adverbial") if one < index]
            inverted = all(one > index for one in children(tokens, index, "subject"))
            if inverted and len(earlier) == 1 and not children(tokens, earlier[0], "marker"):
                attach(tokens, earlier[0], index, "clause")


def keep_asides_whole(tokens: list[Token], language: Language) -> None:
    """In "le suspect, arrêté à Lyon," the place is the participle's, and not the noun's."""
    for index, token in enumerate(tokens):
        if token.relation != "relative" or index < token.head or not _follows_comma(tokens, index):
            continue
        for later in children(tokens, token.head, "phrase"):
            if later > index and all(one.text != "," for one in tokens[index:later]):
                attach(tokens, later, index, "phrase")


UNIVERSAL_REPAIRS = (
    find_main_verb,
    mark_times,
    find_objects,
    mend_false_conjuncts,
    keep_asides_whole,
    head_reports_by_their_verb,
)
"""For pipelines that follow Universal Dependencies."""
