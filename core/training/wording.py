"""The names of features, in plain words."""

from __future__ import annotations

import re

# The commonest tags, relations and kinds of name. Others are shown as the tagger writes them.
_CODES = {
    "<s>": "the start", "</s>": "the end", "ADJ": "adjective", "ADP": "preposition",
    "ADV": "adverb", "AUX": "auxiliary", "CCONJ": "conjunction", "DET": "determiner",
    "NOUN": "noun", "NUM": "number", "PART": "particle", "PRON": "pronoun", "PROPN": "name",
    "PUNCT": "punctuation", "VERB": "verb", "CD": "number", "DT": "determiner",
    "IN": "preposition", "JJ": "adjective", "NN": "noun", "NNS": "plural noun", "NNP": "name",
    "RB": "adverb", "VBD": "past verb", "VBN": "past participle", "VBG": "-ing verb",
    "ROOT": "main verb", "nsubj": "subject", "dobj": "object", "pobj": "preposition's object",
    "prep": "preposition", "amod": "adjective", "advmod": "adverb", "det": "determiner",
    "appos": "apposition", "advcl": "adverbial clause", "relcl": "relative clause",
    "ccomp": "reported clause", "conj": "conjunct", "punct": "punctuation", "poss": "possessor",
    "PERSON": "person", "ORG": "organisation", "GPE": "place", "DATE": "date",
}  # fmt: skip
# For features that are numbers: what has much of each.
_MEANINGS = {
    "Filippova's cost": "edges that Filippova's method finds dear",
    "word": "longer sentences",
    "content word": "content words",
    "content word in one sentence only": "content words that only one input has",
    "edge in one sentence only": "word pairs that only one input has",
    "in the first sentence": "words of the first input",
    "in the first sentence, by length": "words of the first input, where inputs are long",
    "inside a name": "words that continue a name",
    "in quotes": "words in quotes",
    "capital": "capitalised words",
    "letters": "long words",
    "depth in the tree": "words deep in the parse tree",
    "neighbours are shared": "words whose neighbours other inputs share",
    "sentence is central": "words from the input most like the others",
    "sentence is long": "words from long inputs",
    "many sentences": "any word of a large cluster",
    "many sentences by log odds": "shared words in large clusters",
    "many sentences by stop word": "stop words in large clusters",
    "length of the inputs": "any word of long inputs",
    "content word by log odds": "content words that other inputs share",
    "further share with the prefix": "words with a related form in other inputs",
    "share of the cheapest paths": "words on Filippova's best paths",
    "share of the ways in": "the usual word before a word",
    "share of the ways out": "the usual word after a word",
    "share of sentences with the content word": "content words that many inputs share",
    "share of sentences with the stop word": "stop words that many inputs share",
    "share of sentences with the word pair": "word pairs that many inputs share",
    "share of sentences with the edge": "edges that many inputs follow",
    "share of sentences with the node": "words that many inputs use in the same way",
    "share of sentences with one of its pairs": "words in a pair that many inputs share",
    "log odds of being in another sentence": "words that other inputs share",
    **dict.fromkeys(
        ("position in its sentence", "place in its sentence"), "words late in their input"
    ),
}
# By the part of a name before its "=". {0} is the value, and {1} explains its tags or relations.
_WORDINGS = {
    "word": "the word “{0}”",
    "pair": "the word pair “{0}”",
    **dict.fromkeys(("tag", "pos"), "words tagged {1}"),
    **dict.fromkeys(("relation", "dep"), "words in the role of {1}"),
    "entity": "names of the kind {1}",
    "under": "words inside a phrase that is {1}",
    "branch": "words on the main verb's branch {1}",
    "head": "words that depend on “{0}”",
    "root": "“{0}” as the main verb",
    "core of": "words that the main verb “{0}” needs",
    "governs": "words that introduce “{0}”",
    "phrase": "words in a phrase of the kind {1}",
    "phrase path": "optional phrases that the main verb reaches through {1}",
    "depth": "words {0} steps below the main verb",
}
# For features whose value is a row of facts: a wording for each, or one for False and for True.
_FACTS: dict[str, tuple[str | tuple[str, str], ...]] = {
    "stop": (("content words", "stop words"),),
    "stop,documents": (("content words", "stop words"), "at level {} of 5 in use by documents"),
    "documents with next": ("words that start a pair at level {} of 5 in use by documents",),
    "documents with previous": ("words that end a pair at level {} of 5 in use by documents",),
    "child": (("words without dependants", "words with dependants"),),
    "left child": (("words with no dependant before them", "words with a dependant before them"),),
    "right child": (("words with no dependant after them", "words with a dependant after them"),),
    "in clause": (("words outside subordinate clauses", "words in subordinate clauses"),),
    "in main clause,reported": (
        ("words outside the main clause", "words in the main clause"),
        ("", "of reported speech"),
    ),
    "level,length": (
        ("words outside the main clause,", "words in the main clause,"),
        "inside {} optional phrases,",
        "where its length is in band {} of 0 to 8",
    ),
    "level,distance": (
        ("words outside the main clause,", "words in the main clause,"),
        "inside {} optional phrases,",
        ("before the verb", "after the verb"),
        "at a distance in band {} of 0 to 8",
    ),
    "commas after verb": ("words {} commas after the verb,", "inside {} optional phrases"),
    "optional,relation": (("needed words", "optional words"), "in the role of {}", "({})"),
    "path": (
        ("words outside the main clause", "words in the main clause"),
        "reached through {}",
        *["then {}"] * 3,
    ),
    "fifth,entity": ("words in fifth {} (0 to 4) of the sentence", "whose kind of name is {}"),
    "fifth,word": ("in fifth {} (0 to 4) of the sentence,", "the word “{}”"),
    "relative depth": ("words in fifth {} (0 to 4) of the tree's depth",),
}


def in_plain_words(feature: str) -> str:
    """A name that has no wording here is readable as it is."""
    kind, has_value, value = feature.partition("=")
    if not has_value:
        return _MEANINGS.get(feature, f"the feature “{feature}”")
    if window := re.fullmatch(r"(word|tag)\[(-?\d):(-?\d)\]", kind):
        what = f"“{value}”" if window[1] == "word" else _explained(value)
        first, last = int(window[2]), int(window[3])
        if first != last:
            place = "start" if first == 0 else "end" if last == 0 else "are in the middle of"
            return f"words that {place} the sequence {what}"
        if value in ("<s>", "</s>"):
            return f"the {'two ' * (abs(first) > 1)}words at {_explained(value)} of a sentence"
        if first:
            return f"words {'two ' * (abs(first) > 1)}{'after' if first < 0 else 'before'} {what}"
        kind = window[1]
    if kind == "entity" and not value:
        return "words outside names"
    if kind in ("tags", "relations"):
        return f"the sequence {' + '.join(map(_explained, value.split()))}"
    if kind in _FACTS:
        parts = (
            wording.format(_explained(fact))
            if isinstance(wording, str)
            else wording[fact == "True"]
            for wording, fact in zip(_FACTS[kind], value.split(), strict=False)
        )
        return " ".join(filter(None, parts))
    if kind.startswith("phrase,"):
        return f"optional phrases whose role, opener and {kind[7:]} are {_explained(value)}"
    return _WORDINGS.get(kind, f"words whose {kind} is {{1}}").format(value, _explained(value))


def _explained(codes: str) -> str:
    return " ".join(_CODES.get(code, code) for code in codes.split())
