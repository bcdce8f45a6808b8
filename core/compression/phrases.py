"""Questions about a token's place in its sentence's dependency tree."""

from __future__ import annotations

from ..text import Sentence, Token
from . import lexicon
from .marks import is_mark, is_separator

SUBJECTS = frozenset({"nsubj", "nsubjpass", "csubj", "csubjpass"})
OBJECTS = frozenset({"dobj", "obj", "attr", "acomp", "oprd", "xcomp", "ccomp"})
_TIMES = ("DATE", "TIME")


def relation(token: Token) -> str:
    """Its relation to its head, without a subtype: "nsubj" for "nsubj:pass"."""
    return token.dep.partition(":")[0]


def dependants_of(sentence: Sentence, index: int) -> list[Token]:
    return [sentence.tokens[child] for child in sentence.children[index]]


def phrase_start(sentence: Sentence, index: int) -> int:
    """The first word of the token's phrase."""
    while left := [c for c in sentence.children[index] if c < index and sentence.tokens[c].is_word]:
        index = left[0]
    return index


def text_before(sentence: Sentence, index: int) -> str:
    start = phrase_start(sentence, index)
    return sentence.tokens[start - 1].text if start else ""


def is_set_off(sentence: Sentence, index: int) -> bool:
    """Whether a comma, dash or bracket comes before the phrase. What a colon brings is no aside."""
    start = phrase_start(sentence, index)
    if not start:
        return False
    before = sentence.tokens[start - 1]
    if before.text == "," and sentence.tokens[index].dep == "prep" and start > 1:
        # In "accused Ruiz, a broker, of fraud" the comma only closes the aside.
        own = sentence.ancestry(index)
        earlier = (one for one in sentence.ancestry(start - 2) if one not in own)
        return not any(is_aside(sentence, one) for one in earlier)
    return before.text in ("(", "[") or (is_separator(before) and before.text != ":")


def is_aside(sentence: Sentence, index: int) -> bool:
    """Whether a phrase follows its head and a separator, and so wants another to close it."""
    token = sentence.tokens[index]
    if index < token.head or token.dep in ("conj", "cc") or is_mark(sentence, index):
        return False
    start = next(one for one in sentence.subtree(index) if not is_mark(sentence, one))
    return start > 0 and is_separator(sentence.tokens[start - 1])


def is_finite(sentence: Sentence, index: int) -> bool:
    """Whether a verb, or an auxiliary of it, has a tense."""
    helpers = [one for one in dependants_of(sentence, index) if one.dep in ("aux", "auxpass")]
    return any(one.has_tense for one in (sentence.tokens[index], *helpers))


def is_time(sentence: Sentence, index: int) -> bool:
    objects = [child for child in dependants_of(sentence, index) if child.dep == "pobj"]
    return any(token.entity in _TIMES for token in objects or [sentence.tokens[index]])


def is_title(sentence: Sentence, index: int) -> bool:
    """Whether a token modifies a person's name from outside it, as "spokesman" does."""
    token = sentence.tokens[index]
    person = sentence.tokens[token.head].entity == "PERSON" and token.entity != "PERSON"
    return person and index < token.head and token.dep in ("compound", "nmod", "amod")


def is_neutral_report(sentence: Sentence, index: int) -> bool:
    """Whether a token is a verb such as "said", with nothing that denies or doubts it."""
    if sentence.tokens[index].lemma not in lexicon.NEUTRAL_VERBS:
        return False
    around = [
        member
        for child in sentence.children[index]
        if sentence.tokens[child].dep != "ccomp"
        for member in sentence.subtree(child)
        if not _describes_speaker(sentence, member, index)
    ]
    return not casts_doubt(sentence, around)


def _describes_speaker(sentence: Sentence, index: int, verb: int) -> bool:
    """Whether a token is in an aside such as "Ruiz, who may run for mayor, said"."""
    above = sentence.ancestry(index)
    return any(
        sentence.tokens[one].dep == "relcl" and is_set_off(sentence, one)
        for one in above[: above.index(verb)]
    )


def _is_hearsay(sentence: Sentence, index: int) -> bool:
    """A report that can be pointed to, such as "the bank's report", is a document."""
    token = sentence.tokens[index]
    if token.lower == "report":
        children = dependants_of(sentence, index)
        if any(child.lower == "the" or child.dep == "poss" for child in children):
            return False
    return token.lemma in lexicon.HEARSAY and not token.is_verb


def casts_doubt(sentence: Sentence, attribution: list[int]) -> bool:
    """Whether the words that say who made a claim also hedge, deny or question it."""
    return any(
        lexicon.qualifies_claim(sentence.tokens[index], sentence.language)
        or sentence.tokens[index].tag == "MD"
        or sentence.tokens[index].text == "?"
        or _is_hearsay(sentence, index)
        for index in attribution
    )
