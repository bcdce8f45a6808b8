"""spaCy's English pipelines: ClearNLP relations, Penn tags, OntoNotes entities."""

from __future__ import annotations

from ..language import listed
from ..parser import Parser, relation_table

ENCODER = "Xenova/all-MiniLM-L6-v2"
ENCODER_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"

PARSER = Parser(
    relations=relation_table(
        subject="nsubj nsubjpass csubj csubjpass expl",
        object="dobj dative pobj",
        complement="attr acomp oprd xcomp pcomp agent",
        clause="ccomp",
        auxiliary="aux",
        passive="auxpass",
        negation="neg",
        marker="mark case preconj",
        particle="prt",
        determiner="det predet",
        possessor="poss",
        number="nummod quantmod",
        compound="compound nmod",
        adjective="amod",
        adverb="advmod",
        phrase="prep npadvmod",
        adverbial="advcl",
        relative="relcl acl",
        apposition="appos",
        conjunct="conj",
        conjunction="cc",
        comment="parataxis",
        interjection="intj",
        punctuation="punct",
    ),
    entities={
        "PERSON": "person",
        "ORG": "organisation",
        "PERCENT": "percentage",
        **dict.fromkeys(("GPE", "LOC", "FAC"), "place"),
        **dict.fromkeys(("DATE", "TIME"), "time"),
        **dict.fromkeys(("MONEY", "QUANTITY", "CARDINAL"), "amount"),
        **dict.fromkeys(("EVENT", "LAW", "PRODUCT", "WORK_OF_ART"), "name"),
    },
    finite_tags=listed("VBD VBZ VBP MD"),
    participle_tags=listed("VBN VBG"),
    past_tags=listed("VBD VBN"),
    comparing_tags=listed("JJR JJS RBR RBS"),
    superlative_tags=listed("JJS RBS"),
    singular_noun_tags=listed("NN"),
    determiner_tags=listed("DT PDT"),
    conjunction_tags=listed("CC"),
    preposition_tags=listed("IN"),
    infinitive_marker_tags=listed("TO"),
    wh_word_tags=listed("WDT WP WP$ WRB"),
    wh_adverb_tags=listed("WRB"),
    never_last_tags=listed("CC DT PRP$"),
    subordinator_labels=listed("mark"),
    subject_labels=listed("nsubj nsubjpass csubj expl"),
    dummy_subject_labels=listed("expl"),
    noun_subject_labels=listed("nsubj nsubjpass"),
    active_subject_labels=listed("nsubj"),
    premodifier_labels=listed("compound amod"),
    predicative_labels=listed("acomp attr"),
    predication_labels=listed("dobj amod xcomp nsubj nsubjpass"),
)
