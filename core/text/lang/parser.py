"""What a pipeline's own labels mean, and those of Universal Dependencies, which most use."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from ..values import EntityKind, Relation


def relation_table(**labels: str) -> dict[str, Relation]:
    """From each of a parser's labels to its relation. "mo/ADP" is "mo" on a word of that tag."""
    return {label: name for name, given in labels.items() for label in given.split()}  # type: ignore[misc]


@dataclass(frozen=True, eq=False)
class Parser:
    relations: Mapping[str, Relation]
    entities: Mapping[str, EntityKind]
    tagging_version: int = 1
    """Part of every cache key: raise it when `tagging` would give other tags for the same words."""

    # Values of `Token.tag`, for what `Token.pos` does not tell. Empty if the tags do not either.
    finite_tags: frozenset[str] = frozenset()
    participle_tags: frozenset[str] = frozenset()
    past_tags: frozenset[str] = frozenset()
    comparing_tags: frozenset[str] = frozenset()
    superlative_tags: frozenset[str] = frozenset()
    singular_noun_tags: frozenset[str] = frozenset()
    determiner_tags: frozenset[str] = frozenset()
    conjunction_tags: frozenset[str] = frozenset()
    preposition_tags: frozenset[str] = frozenset()
    infinitive_marker_tags: frozenset[str] = frozenset()
    wh_word_tags: frozenset[str] = frozenset()
    wh_adverb_tags: frozenset[str] = frozenset()
    never_last_tags: frozenset[str] = frozenset()
    """No sentence ends in one: "and", "the", "her"."""

    # Values of `Token.dep`, for what `Token.relation` does not tell.
    subordinator_labels: frozenset[str] = frozenset()
    subject_labels: frozenset[str] = frozenset()
    """With one, a verb makes a full clause."""
    dummy_subject_labels: frozenset[str] = frozenset()
    noun_subject_labels: frozenset[str] = frozenset()
    active_subject_labels: frozenset[str] = frozenset()
    premodifier_labels: frozenset[str] = frozenset()
    predicative_labels: frozenset[str] = frozenset()
    """What "is" says of its subject."""
    predication_labels: frozenset[str] = frozenset()
    """A word with one makes a claim together with its head."""


UNIVERSAL = Parser(
    relations=relation_table(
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
    ),
    entities={
        "PER": "person",
        "PERSON": "person",
        "ORG": "organisation",
        "LOC": "place",
        "MISC": "name",
    },
    tagging_version=2,
    predication_labels=frozenset({"amod", "xcomp", "nsubj"}),
)
