"""What makes a shortened sentence read well. Unlike the guards, these rules can give way."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from ..text import Sentence
from .guards.deletion import Statement, why_unguarded
from .guards.qualifiers import is_dispensable
from .marks import is_mark
from .punctuation import add_punctuation_rules
from .rules import Rules
from .tree import (
    children_of,
    dependants_of,
    introduces_title,
    is_finite,
    is_set_off,
    is_time,
    is_title,
    leads_into_next,
    phrase_opened_by,
    phrase_start,
    stretch_from,
    words_of,
)

_CLAUSES = ("root", "clause", "adverbial")


def punctuated_rules(statement: Statement) -> Rules:
    """The guards, with punctuation that follows the words."""
    rules = statement.rules()
    if not why_unguarded(statement.sentence):
        add_punctuation_rules(rules, statement.sentence, _words(statement))
    return rules


def wellformed_rules(statement: Statement) -> Rules:
    """The guards, and all that a careful writer would keep besides."""
    sentence, rules = statement.sentence, punctuated_rules(statement)
    if why_unguarded(sentence):
        return rules
    tokens, nodes = sentence.tokens, _words(statement)
    for index in nodes:
        if index != statement.root and _is_expected(sentence, index):
            rules.need(tokens[index].head, index)
        if index and tokens[index].continues_entity and index - 1 not in rules.deleted:
            rules.tie(index - 1, index)
        if index + 1 in nodes:
            _add_next_word(rules, sentence, index)
        _add_degree(rules, sentence, index, nodes)
        _add_subject(rules, sentence, index, nodes)
        _add_range(rules, sentence, index, nodes)
        _add_title(rules, sentence, index)
        _add_article(rules, sentence, index)
    _add_coordination(rules, sentence, nodes)
    _add_opening_phrase(rules, sentence, statement.root)
    return rules


def _words(statement: Statement) -> list[int]:
    return [at for at in sorted(statement.scope) if not is_mark(statement.sentence, at)]


def _is_expected(sentence: Sentence, index: int) -> bool:
    """Whether a head would read as clipped, or as saying nothing, without a dependant."""
    if is_title(sentence, index) or introduces_title(sentence, index):
        return False
    if is_dispensable(sentence, index):
        return True
    token = sentence.tokens[index]
    head = sentence.tokens[token.head]
    if token.relation == "compound" and token.entity_kind == head.entity_kind == "time":
        return True
    # In a headline, the parser takes many a verb for part of a compound.
    if token.relation == "compound":
        return not (token.pos == head.pos == "NOUN" or token.entity_kind) or _leans_on_modifiers(
            sentence, token.head
        )
    if token.relation not in ("adjective", "phrase", "relative") or head.is_verb:
        return False
    if (index > token.head and is_set_off(sentence, index)) or head.entity_kind == "person":
        return False
    if token.relation == "relative":
        words = words_of(sentence)
        articles = (one for one in dependants_of(sentence, token.head) if one in words.articles)
        if any(one not in words.indefinite_articles for one in articles):
            return True
    if token.relation == "phrase" and is_time(sentence, index):
        return False
    on_a_place = token.relation == "adjective" and head.entity_kind == "place"
    return on_a_place or _leans_on_modifiers(sentence, token.head)


def _leans_on_modifiers(sentence: Sentence, noun: int) -> bool:
    """Whether a noun's modifiers are the point, as in "it is a fine place"."""
    words, tokens = words_of(sentence), sentence.tokens
    token = tokens[noun]
    while token.relation == "conjunct" and token not in words.light_nouns:
        token = tokens[token.head]
    had = token.relation == "object" and tokens[token.head] in words.having_verbs
    return had or token.relation in ("root", "complement") or token in words.light_nouns


def _add_next_word(rules: Rules, sentence: Sentence, index: int) -> None:
    """Some words lead into the next, and would leave the reader waiting without it."""
    token = sentence.tokens[index]
    # A preposition that the parser has left without an object.
    if token.pos == "ADP" and token.relation == "phrase" and not sentence.children[index]:
        rules.tie(index, index + 1)
    if sentence.tokens[index + 1] in words_of(sentence).comparing_words:
        rules.tie(index, index + 1)
    if leads_into_next(sentence, index):
        rules.need(index, index + 1)
    if token.relation == "conjunction":
        opened = phrase_opened_by(sentence, index + 1)
        rules.need(index, opened[-1])
        # In "Leeds and Derby defender Ruiz" it joins parts of the title, and no two people.
        titled = any(is_title(sentence, one) for one in opened)
        if titled and sentence.tokens[index - 1].entity_kind != "person":
            rules.need(index, index + 1)


def _add_subject(rules: Rules, sentence: Sentence, index: int, nodes: Sequence[int]) -> None:
    """A verb with a tense and no subject has lost it to the phrase before."""
    token = sentence.tokens[index]
    if token.is_verb and token.relation in _CLAUSES and is_finite(sentence, index):
        first = min([index, *children_of(sentence, index, "auxiliary", "passive")])
        earlier = [at for at in nodes if at < first and sentence.tokens[at].pos != "ADV"]
        if earlier and not children_of(sentence, index, "subject"):
            rules.need(index, earlier[-1])


def _add_range(rules: Rules, sentence: Sentence, index: int, nodes: Sequence[int]) -> None:
    """A range has two ends, "from 9 am to 3 pm", and so has "the same prize as Ruiz"."""
    tokens = sentence.tokens
    if ends := words_of(sentence).ranges.get(tokens[index].lower):
        for at in stretch_from(sentence, index)[2:7]:
            if at in nodes and tokens[at].lower in ends and tokens[at].pos in ("ADP", "SCONJ"):
                rules.need(index, at)


def _add_degree(rules: Rules, sentence: Sentence, index: int, nodes: Sequence[int]) -> None:
    """The "that" of "so cold that it froze" needs its "so"."""
    words, tokens = words_of(sentence), sentence.tokens
    if tokens[index] in words.degrees:
        for at in stretch_from(sentence, index)[2:]:
            if (
                at in nodes
                and tokens[at].relation == "marker"
                and tokens[at] in words.plain_markers
            ):
                rules.need(at, index)


def _add_title(rules: Rules, sentence: Sentence, name: int) -> None:
    """What stands before a person's name stays or goes as one."""
    title = [
        child
        for child in sentence.children[name]
        if is_title(sentence, child) or introduces_title(sentence, child)
    ]
    for first, second in pairwise(title):
        rules.tie(first, second)
    # "Penn State receiver Ruiz" is not "Penn State Ruiz", wherever the parser hangs the team.
    if title and (start := phrase_start(sentence, title[0])):
        before = sentence.tokens[start - 1]
        if before.pos == "PROPN" and before.entity_kind != "time":
            rules.need(start - 1, title[0])


def _add_article(rules: Rules, sentence: Sentence, index: int) -> None:
    """An "a" or "an" stays before the right sound."""
    tokens = sentence.tokens
    before_vowel = words_of(sentence).article_before_vowel.get(tokens[index].lower)
    if before_vowel is not None and tokens[index].relation == "determiner":
        words = [one for one in range(index + 1, tokens[index].head + 1) if tokens[one].is_word]
        if any((tokens[one].lower[0] in "aeiou") != before_vowel for one in words):
            rules.need(index, words[0])


def _add_opening_phrase(rules: Rules, sentence: Sentence, root: int) -> None:
    """What comes before the subject's comma is one phrase, even where the parser splits it."""
    tokens = sentence.tokens
    subject = next(iter(children_of(sentence, root, "subject")), 0)
    comma = max((at for at in range(subject) if tokens[at].text == ","), default=0)
    opening = [
        child
        for child in sentence.children[root]
        if child < comma and tokens[child].relation not in ("punctuation", "conjunction", "marker")
    ]
    for first, second in pairwise(opening):
        if not is_set_off(sentence, second):
            rules.tie(first, second)


def _add_coordination(rules: Rules, sentence: Sentence, nodes: Sequence[int]) -> None:
    """A conjunction goes with the conjunct after it, and the members of a list go together."""
    tokens = sentence.tokens
    for index in nodes:
        token = tokens[index]
        if token.relation != "conjunction" or sentence.children[index]:
            continue
        if index < token.head:
            if index != nodes[0]:
                rules.tie(index, token.head)
            continue
        siblings = [one for one in sentence.children[token.head] if tokens[one].is_word]
        later = [one for one in siblings if one > index]
        conjuncts = children_of(sentence, token.head, "conjunct")
        joined = [one for one in conjuncts if one > index]
        rules.tie(index, (joined or later or [token.head])[0])
        if not joined:
            rules.need(token.head, index)
        rules.needs += [(one, index) for one in conjuncts if one < index]
        if tokens[token.head].relation == "conjunct" and not children_of(
            sentence, tokens[token.head].head, "conjunction"
        ):
            rules.need(token.head, index)
