"""Which modifiers only add detail, judged by one test for each dependency relation."""

from __future__ import annotations

from collections.abc import Callable

from ..text import Sentence
from . import lexicon
from .phrases import (
    OBJECTS,
    SUBJECTS,
    casts_doubt,
    dependants_of,
    is_neutral_report,
    is_set_off,
    is_time,
    is_title,
    phrase_start,
    relation,
    text_before,
)


def _leans_on_modifiers(sentence: Sentence, noun: int) -> bool:
    """Whether a noun's modifiers are the point, as in "it is a fine place"."""
    token = sentence.tokens[noun]
    while token.dep == "conj" and token.lemma not in lexicon.LIGHT_NOUNS:
        token = sentence.tokens[token.head]
    had = token.dep == "dobj" and sentence.tokens[token.head].lemma in ("have", "get", "make")
    return had or token.head < 0 or token.dep == "attr" or token.lemma in lexicon.LIGHT_NOUNS


def _is_bare_subject(sentence: Sentence, noun: int) -> bool:
    """Whether a noun speaks of a whole kind, as "old bridges" does in "old bridges fail"."""
    token = sentence.tokens[noun]
    specified = any(one.dep in ("det", "poss", "nummod") for one in dependants_of(sentence, noun))
    return token.pos == "NOUN" and relation(token) in SUBJECTS and not specified


def _completes_verb(sentence: Sentence, index: int) -> bool:
    """Whether a phrase is the first that says more than when, after a verb with no object."""
    verb = sentence.tokens[index].head
    if index < verb or not sentence.tokens[verb].is_verb:
        return False
    after = [
        child
        for child in sentence.children[verb]
        if child > verb and sentence.tokens[child].is_word
    ]
    if any(relation(sentence.tokens[child]) in OBJECTS for child in after):
        return False
    phrases = [
        child
        for child in after
        if relation(sentence.tokens[child]) not in ("prt", "neg", "cc", "conj", *SUBJECTS)
        and not is_set_off(sentence, child)
    ]
    timeless = [child for child in phrases if not is_time(sentence, child)]
    prepositions = [child for child in timeless if sentence.tokens[child].dep == "prep"]
    return index in (timeless or phrases)[:1] or index in prepositions[:1]


def _optional_preposition(sentence: Sentence, index: int) -> bool:
    token = sentence.tokens[index]
    head = sentence.tokens[token.head]
    if token.lower == "according":
        return not casts_doubt(sentence, sentence.subtree(index))
    if index < token.head:
        return head.is_verb
    if is_set_off(sentence, index):
        return head.dep != "appos"
    governed = token.lower in lexicon.COMPLETING_PREPOSITIONS and not (
        token.lower == "as" and any(one.lower == "part" for one in dependants_of(sentence, index))
    )
    if governed or _completes_verb(sentence, index):
        return False
    if token.lower == "since" and any(one.tag == "JJS" for one in sentence.tokens[:index]):
        return False
    if head.is_verb:
        completes = head.lemma in lexicon.VERB_PREPOSITIONS.get(token.lower, ())
        return not completes or is_time(sentence, index)
    root = sentence.tokens[sentence.root]
    if head.pos not in ("NOUN", "PROPN") or not root.is_verb:
        return False
    if any(child.tag in ("JJS", "RBS") for child in dependants_of(sentence, token.head)):
        return False
    return is_time(sentence, index) or not (
        token.lower in lexicon.NOUN_PREPOSITIONS or _leans_on_modifiers(sentence, token.head)
    )


def _optional_oblique(sentence: Sentence, index: int) -> bool:
    return sentence.tokens[index].dep != "obl:arg" and not _completes_verb(sentence, index)


def _optional_adjective(sentence: Sentence, index: int) -> bool:
    token = sentence.tokens[index]
    return not (
        token.lower in lexicon.LIMITING
        or token.tag in ("JJR", "JJS")
        or index > token.head
        or sentence.tokens[token.head].entity in ("GPE", "LOC")
        or _is_bare_subject(sentence, token.head)
        or sentence.tokens[token.head].pos not in ("NOUN", "PROPN")
        or any(child.tag in ("RBS", "RBR") for child in dependants_of(sentence, index))
        or _leans_on_modifiers(sentence, token.head)
    )


def _optional_adverb(sentence: Sentence, index: int) -> bool:
    token = sentence.tokens[index]
    head = sentence.tokens[token.head]
    if head.is_verb and not phrase_start(sentence, index) and token.tag != "WRB":
        return True
    return not (
        token.lower in lexicon.LIMITING
        or token.tag in ("WRB", "RBR", "RBS")
        or head.pos in ("NUM", "DET", "SCONJ")
        or _completes_verb(sentence, index)
    )


def _optional_noun_adverbial(sentence: Sentence, index: int) -> bool:
    """The phrase "left Monday" can lose its noun; "rose 5%" and "six years old" cannot."""
    if is_set_off(sentence, index):
        return True
    head = sentence.tokens[sentence.tokens[index].head]
    says_when = is_time(sentence, index) and head.pos in ("VERB", "AUX", "NOUN")
    return says_when and not _completes_verb(sentence, index)


def _optional_adverbial_clause(sentence: Sentence, index: int) -> bool:
    token = sentence.tokens[index]
    if not sentence.tokens[token.head].is_verb:
        return is_set_off(sentence, index)
    # The parser often takes a second main clause, or a reported one, for an adverbial.
    children = dependants_of(sentence, index)
    introduced = any(child.dep == "mark" or child.tag == "WRB" for child in children)
    if not introduced and any(relation(child) in SUBJECTS for child in children):
        reported = sentence.tokens[token.head].lemma in lexicon.NEUTRAL_VERBS
        return index > token.head and token.tag == "VBG" and not reported
    # It also takes the "fishing" of "ban whale fishing" for one, and verbs in a headline.
    bare = not introduced and all(child.tag != "TO" for child in children)
    if bare and index > token.head and not is_set_off(sentence, index):
        return False
    says_when = any(child.lower in ("after", "as", "while") for child in children)
    says_enough = sentence.tokens[token.head].lemma not in lexicon.LIGHT_VERBS
    return (says_when and says_enough) or not _completes_verb(sentence, index)


def _optional_noun_clause(sentence: Sentence, index: int) -> bool:
    """A clause without commas picks out its noun, unless that noun is just "a" something."""
    noun = sentence.tokens[index].head
    if is_set_off(sentence, index) or sentence.tokens[noun].entity == "PERSON":
        return True
    completes = any(
        child.tag == "TO" or child.dep == "mark" for child in dependants_of(sentence, index)
    )
    indefinite = any(child.lower in ("a", "an") for child in dependants_of(sentence, noun))
    return indefinite and not completes and not _leans_on_modifiers(sentence, noun)


def _optional_apposition(sentence: Sentence, index: int) -> bool:
    """Unless the parser has hung the verb's complement on it: "accused him, a broker, of fraud"."""
    holds_complement = sentence.tokens[sentence.tokens[index].head].dep == "dobj" and any(
        sentence.tokens[child].dep == "prep" and text_before(sentence, child) == ","
        for child in sentence.children[index]
    )
    return is_set_off(sentence, index) and not holds_complement


def _optional_conjunct(sentence: Sentence, index: int) -> bool:
    """Only "and" and "but" between predicates: nouns act together, and "or" claims neither."""
    token = sentence.tokens[index]
    first = sentence.tokens[token.head]
    siblings = dependants_of(sentence, token.head)
    if first.dep == "conj" and not any(
        child.dep == "cc" for child in dependants_of(sentence, first.head)
    ):
        return False
    # The middle of a list, whatever the parser has made of it.
    if text_before(sentence, token.head) == "," and first.head >= 0:
        return False
    if any(
        child.dep == "preconj" or child.lower in ("or", "nor", *lexicon.CONDITIONS)
        for child in siblings
    ):
        return False
    if first.dep == "acomp":
        return not any(child.lower == "but" for child in siblings)
    if not (token.is_verb and first.is_verb):
        return False
    if any(relation(child) in SUBJECTS for child in dependants_of(sentence, index)):
        return True
    # In "buys and sells cars" the second verb holds the object of both.
    return any(
        token.head < child < index and sentence.tokens[child].dep not in ("cc", "punct")
        for child in sentence.children[token.head]
    )


def _always(sentence: Sentence, index: int) -> bool:
    return True


OPTIONAL_BY_RELATION: dict[str, Callable[[Sentence, int], bool]] = {
    "prep": _optional_preposition,
    "obl": _optional_oblique,
    "amod": _optional_adjective,
    "advmod": _optional_adverb,
    "npadvmod": _optional_noun_adverbial,
    "advcl": _optional_adverbial_clause,
    "relcl": _optional_noun_clause,
    "acl": _optional_noun_clause,
    "conj": _optional_conjunct,
    "parataxis": is_neutral_report,
    "appos": _optional_apposition,
    "compound": is_title,
    "nmod": is_title,
    # `constraints` ties a conjunction to its conjunct.
    "cc": _always,
    "intj": _always,
    "discourse": _always,
}
