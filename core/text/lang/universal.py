"""The labels of Universal Dependencies, and of the entities of spaCy's multilingual pipelines."""

from __future__ import annotations

from ..values import EntityKind
from .language import relation_table

UNIVERSAL_RELATIONS = relation_table(
    subject="nsubj nsubj:pass nsubj:caus csubj expl:subj",
    object="obj iobj",
    complement="xcomp obl:arg obl:agent cop",
    clause="ccomp",
    auxiliary="aux aux:tense",
    passive="aux:pass aux:caus",
    marker="mark case",
    particle="fixed expl expl:comp expl:pass expl:pv expl:impers compound:prt",
    determiner="det",
    number="nummod",
    compound="flat flat:name flat:foreign compound",
    adjective="amod",
    adverb="advmod",
    phrase="obl obl:mod nmod",
    adverbial="advcl",
    relative="acl acl:relcl",
    apposition="appos",
    conjunct="conj",
    conjunction="cc",
    comment="parataxis",
    interjection="discourse vocative",
    punctuation="punct",
)
UNIVERSAL_ENTITIES: dict[str, EntityKind] = {
    "PER": "person",
    "ORG": "organisation",
    "LOC": "place",
    "MISC": "name",
}
