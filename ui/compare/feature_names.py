"""Features in plain words. Most are named so already."""

from __future__ import annotations

from core.fusion.features.rich import BASELINE_COST
from core.fusion.features.words import LOG_ODDS

_FEATURES = {
    BASELINE_COST: "Filippova's cost, rescaled",
    LOG_ODDS: "how many sentences have it",
    "word": "one more word",
    "content word": "a content word",
    "content word by log odds": "how many have it, as a content word",
    "many sentences by log odds": "how many have it, in a large cluster",
    "many sentences by stop word": "a stop word in a large cluster",
    "further share with the prefix": "others have a word that starts alike",
    "share of the cheapest paths": "on Filippova's cheapest paths",
    "share of the ways out": "a usual way out of the first word",
    "share of the ways in": "a usual way into the second word",
    "share of sentences with the content word": "others have this content word",
    "share of sentences with the stop word": "others have this stop word",
    "share of sentences with the word pair": "others have this word pair",
    "share of sentences with the edge": "others have this edge",
    "share of sentences with the node": "others share this node",
    "share of sentences with one of its pairs": "others have it with a neighbour",
    "position in its sentence": "how late in its sentence",
    "place in its sentence": "how late in its sentence",
    "sentence is central": "how typical its sentence is",
    "sentence is long": "its sentence's length",
    "letters": "the word's length",
    "capital": "a capital letter",
    "entity=": "not a name, date or amount",
    "#a": "count of the first word",
    "#b": "count of the second word",
    "#ab": "count of the pair",
}
_CATEGORIES = {
    "NOUN": "noun",
    "PROPN": "proper noun",
    "VERB": "verb",
    "AUX": "auxiliary",
    "ADJ": "adjective",
    "ADV": "adverb",
    "ADP": "preposition",
    "DET": "determiner",
    "PRON": "pronoun",
    "NUM": "number",
    "CCONJ": "conjunction",
    "SCONJ": "subordinator",
    "PART": "particle",
    "PUNCT": "punctuation",
    "ROOT": "head of the sentence",
    "nsubj": "subject",
    "nsubjpass": "passive subject",
    "dobj": "object",
    "pobj": "object of a preposition",
    "prep": "preposition",
    "det": "determiner",
    "aux": "auxiliary",
    "auxpass": "passive auxiliary",
    "amod": "adjective modifier",
    "advmod": "adverb modifier",
    "nummod": "number modifier",
    "npadvmod": "noun as adverb",
    "poss": "possessor",
    "appos": "apposition",
    "advcl": "adverbial clause",
    "relcl": "relative clause",
    "ccomp": "reported clause",
    "xcomp": "verb complement",
    "cc": "conjunction",
    "conj": "conjunct",
    "punct": "punctuation",
    "GPE": "place",
    "ORG": "organisation",
}
_KINDS = {"tag": "tag", "tags": "tags", "pos": "tag", "relations": "roles", "entity": "entity"}


def in_plain_words(feature: str) -> str:
    if feature in _FEATURES or "=" not in feature:
        return _FEATURES.get(feature, feature)
    kind, _, categories = feature.partition("=")
    named = [_CATEGORIES.get(one, one.lower() or "none") for one in categories.split(" ")]
    return f"{_KINDS.get(kind, 'role')}: {' → '.join(named)}"
