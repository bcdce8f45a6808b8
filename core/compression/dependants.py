"""Which dependants a kept word cannot do without.

Relations are those of spaCy's English pipelines, and of Universal Dependencies for the others.
"""

from __future__ import annotations

from ..text import Sentence
from . import lexicon
from .modifiers import OPTIONAL_BY_RELATION
from .phrases import (
    OBJECTS,
    SUBJECTS,
    dependants_of,
    is_finite,
    is_set_off,
    is_title,
    relation,
    text_before,
)

_CLAUSES = ("ccomp", "xcomp")
_FUNCTION_WORDS = frozenset(
    {"aux", "auxpass", "cop", "prt", "expl", "det", "poss", "case", "mark", "fixed", "flat"}
)
_ESSENTIAL = SUBJECTS | OBJECTS | _FUNCTION_WORDS | {"pobj", "pcomp", "nummod"}


def is_essential(sentence: Sentence, index: int) -> bool:
    """Whether the token's head is ungrammatical, or claims something else, without it."""
    token = sentence.tokens[index]
    if relation(token) in _ESSENTIAL or not token.is_word:
        return True
    if _is_stray_verb(sentence, index):
        return True
    if token.dep == "compound" and token.pos == "PROPN":
        return not is_title(sentence, index)
    # A condition or a negation inside an adverbial bears on the word that it modifies.
    inside = dependants_of(sentence, index) if relation(token) in ("advcl", "advmod") else []
    return lexicon.qualifies_claim(token, sentence.language) or any(
        child.lower in lexicon.CONDITIONS
        or (relation(token) == "advmod" and lexicon.qualifies_claim(child, sentence.language))
        for child in inside
    )


def _is_stray_verb(sentence: Sentence, index: int) -> bool:
    """Whether a verb has lost its subject to a slip of the parser, and would leave it stranded.

    In "denied the bridge has collapsed" the parser may take "the bridge" for an object, and hang
    "has collapsed" on it or on "denied".
    """
    tokens = sentence.tokens
    token = tokens[index]
    if not token.is_verb or index < token.head or is_set_off(sentence, index):
        return False
    children = dependants_of(sentence, index)
    if any(relation(one) in SUBJECTS or one.dep == "mark" or one.tag == "TO" for one in children):
        return False
    if token.dep == "conj":
        return not any(
            tokens[one].pos == "CCONJ" or tokens[one].text == ","
            for one in range(token.head, index)
        )
    head = tokens[token.head]
    reported = head.dep == "dobj" and tokens[head.head].lemma in lexicon.CLAUSE_VERBS
    return is_finite(sentence, index) or (reported and token.tag != "VBG")


def is_needed(sentence: Sentence, index: int) -> bool:
    """Whether a token must stay with its head. One in a relation not known to be optional does."""
    token = sentence.tokens[index]
    is_optional = OPTIONAL_BY_RELATION.get(relation(token))
    if is_optional is None or is_essential(sentence, index):
        return True
    head = sentence.tokens[token.head]
    # A headline without a verb, or with one that the tagger missed, makes its point after its root.
    if head.head < 0 and not head.is_verb and index > token.head:
        return text_before(sentence, index) not in ("(", "[", "|")
    # The "low" of "a low pressure zone", and the phrases of a noun taken for a clause.
    if head.pos in ("NOUN", "PROPN") and head.dep in ("compound", "nmod", "ccomp"):
        return True
    return _narrows_denial(sentence, index) or not is_optional(sentence, index)


def _narrows_denial(sentence: Sentence, index: int) -> bool:
    """Whether a modifier lies under a negation or a condition, where deleting claims more.

    "It is not very fast" does not say that it is not fast.
    """
    tokens = sentence.tokens
    if is_title(sentence, index) or is_set_off(sentence, index):
        return False
    member = index
    while (head := tokens[member].head) >= 0:
        if tokens[member].dep in ("conj", "cc") and tokens[head].is_verb:
            return False
        if tokens[head].lemma in lexicon.DENYING_VERBS and (
            tokens[member].dep in _CLAUSES
            or any(_is_stray_verb(sentence, child) for child in sentence.children[head])
        ):
            return True
        if any(
            child < index
            and child != member
            and (
                lexicon.is_negation(tokens[child], sentence.language)
                or (tokens[child].dep == "mark" and tokens[child].lower in lexicon.CONDITIONS)
            )
            for child in sentence.children[head]
        ):
            return True
        if tokens[head].dep in ("advcl", "relcl", "appos"):
            return False
        member = head
    return False
