"""TIGER's trees, in the shape that the other languages' have."""

from __future__ import annotations

from ...values import Token
from ..language import Language, listed
from ..repairs import attach, children, promote

_FINITE = listed("VVFIN VAFIN VMFIN")
_AUXILIARIES = listed("haben sein werden können müssen sollen dürfen wollen mögen")
_SUBJUNCTIVE = listed("sei seien wäre wären hätte hätten würde würden")


def head_clauses_by_their_main_verb(tokens: list[Token], language: Language) -> None:
    """TIGER hangs "beschlossen" and the subject on "hat"."""
    for index in range(len(tokens)):
        while (token := tokens[index]).relation == "complement" and token.is_verb:
            head = tokens[token.head]
            if token.dep != "oc" or not (head.pos == "AUX" or head.lemma in _AUXILIARIES):
                break
            if children(tokens, index, "marker", "subject") or token.tag == "VVIZU":
                break
            passive = head.lemma == "werden" and token.tag == "VVPP"
            promote(tokens, index, "passive" if passive else "auxiliary")
            for child in children(tokens, token.head):
                attach(tokens, child, index, tokens[child].relation)


def mark_reported_clauses(tokens: list[Token], language: Language) -> None:
    """Only one in the indicative, with the word order of a main clause, could stand alone."""
    for index, token in enumerate(tokens):
        if token.dep != "oc" or token.relation != "complement" or index > token.head:
            continue
        verbs = (tokens[at] for at in (index, *children(tokens, index, "auxiliary", "passive")))
        finite = [verb.lower for verb in verbs if verb.tag in _FINITE]
        if finite and not children(tokens, index, "marker") and not _is_subjunctive(finite[0]):
            attach(tokens, index, token.head, "clause")


def _is_subjunctive(verb: str) -> bool:
    """ "Habe" and "plane" are, and the past "plante" and "wurde" are not."""
    is_past = verb == "wurde" or (verb.endswith("te") and verb not in ("halte", "gelte", "biete"))
    return verb in _SUBJUNCTIVE or (verb.endswith("e") and not is_past)
