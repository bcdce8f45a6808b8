"""The taggers' and parsers' own labels, as features use them and as a reader is told of them.

Stored models hold weights for these labels as the pipelines write them, in any language, so
features cannot use the relations that each language maps them to.
"""

from __future__ import annotations

# The commonest. Others are shown as the pipeline writes them.
GLOSSARY = {
    "<s>": "the start", "</s>": "the end",
    "ADJ": "adjective", "ADP": "preposition", "ADV": "adverb", "AUX": "auxiliary",
    "CCONJ": "conjunction", "DET": "determiner", "NOUN": "noun", "NUM": "number",
    "PART": "particle", "PRON": "pronoun", "PROPN": "proper noun", "PUNCT": "punctuation",
    "SCONJ": "subordinator", "VERB": "verb",
    "CD": "number", "DT": "determiner", "IN": "preposition", "JJ": "adjective", "NN": "noun",
    "NNS": "plural noun", "NNP": "proper noun", "RB": "adverb", "VBD": "past verb",
    "VBN": "past participle", "VBG": "-ing verb",
    "ROOT": "main verb", "nsubj": "subject", "nsubjpass": "passive subject", "dobj": "object",
    "pobj": "preposition's object", "prep": "preposition", "det": "determiner",
    "aux": "auxiliary", "auxpass": "passive auxiliary", "amod": "adjective modifier",
    "advmod": "adverb modifier", "nummod": "number modifier", "npadvmod": "noun as adverb",
    "poss": "possessor", "appos": "apposition", "advcl": "adverbial clause",
    "relcl": "relative clause", "ccomp": "reported clause", "xcomp": "verb complement",
    "cc": "conjunction", "conj": "conjunct", "punct": "punctuation",
    "PERSON": "person", "ORG": "organisation", "GPE": "place", "DATE": "date",
    "CARDINAL": "number", "ORDINAL": "ordinal", "MONEY": "money", "TIME": "time",
    "PERCENT": "percentage", "NORP": "nationality or group", "LOC": "place", "PER": "person",
}  # fmt: skip

PLURAL_TAGS = {
    tag: f"{name}s" for tag, name in GLOSSARY.items() if tag.isupper() and name != "punctuation"
} | {
    "AUX": "auxiliaries", "DET": "determiners such as “the”", "DT": "determiners such as “the”",
    "PUNCT": "punctuation", "SYM": "symbols", "INTJ": "interjections", "X": "stray words",
    "CC": "conjunctions", "MD": "modal verbs", "TO": "infinitives with “to”", "POS": "possessives",
    "PRP": "pronouns", "PRP$": "possessive pronouns", "NNPS": "plural proper nouns",
    "VB": "infinitives", "VBZ": "present-tense verbs", "VBP": "present-tense verbs",
    "JJR": "comparatives", "JJS": "superlatives", "RP": "particles", "WDT": "relative pronouns",
    "WP": "relative pronouns", "WRB": "words such as “when” and “where”",
}  # fmt: skip
TENSES = {"VBD": "past", "VBN": "past", "VBZ": "present", "VBP": "present"}

# For the CRF.
PERSON_PLACE_OR_TIME = {
    "PERSON": "person", "PER": "person", "GPE": "place", "LOC": "place", "FAC": "place",
    "DATE": "time", "TIME": "time",
}  # fmt: skip
SUBORDINATE_CLAUSES = frozenset({"relcl", "acl:relcl", "ccomp", "advcl", "csubj"})
TRAILING_PHRASES = frozenset({"prep", "relcl", "acl", "conj", "xcomp"})
OBJECTS_AND_MARKERS = frozenset({"pobj", "mark"})
PHRASE_OPENERS = frozenset({"mark", "aux", "advmod"})
PREPOSITION_COMPLEMENTS = frozenset({"pobj", "pcomp"})

# For the reranker.
COMMON_RELATIONS = ("ROOT", "nsubj", "dobj", "pobj", "compound", "amod", "appos", "advcl", "ccomp")
COMMON_ENTITIES = ("PERSON", "ORG", "GPE", "DATE")

# For edge costs: tokens that are no word, and yet are told apart from other punctuation.
TELLING_MARKS = frozenset({",", ":", ".", "?", "'s"})
