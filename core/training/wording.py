"""The names of features, in plain words."""

from __future__ import annotations

import re

from ..summary.concepts.weights import PERSONAL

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
    "log documents": "any word pair of a large topic",
    "log frequency": "word pairs that many documents share",
    "log mentions a document": "word pairs that a document repeats",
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
    "clause depth": "words of a clause that is {0} steps below the main verb",
    "left": "word pairs that start with “{0}”",
    "right": "word pairs that end with “{0}”",
    "left relation": "word pairs that start with a word in the role of {1}",
    "right relation": "word pairs that end with a word in the role of {1}",
}
_FIFTHS = "first", "second", "middle", "fourth", "last"
_IN_FIFTH = tuple(f"in the {fifth} fifth of the sentence" for fifth in _FIFTHS)
_USERS = (
    "no other document uses",
    *(f"{share} documents use" for share in ("few", "some", "many", "most", "nearly all")),
)
_SIZES = ("very short",) * 3 + ("short",) * 2 + ("long",) * 2 + ("very long",) * 2
_DISTANCES = (
    ("next to it",) + ("close to it",) * 3 + ("some way from it",) * 2 + ("far from it",) * 3
)
_NESTING = "", "in an optional phrase", "in nested optional phrases", "in deeply nested phrases"
_MAIN = "words outside the main clause", "words in the main clause"
_SHAPES = {
    "cc": "pairs of content words",
    "cs": "pairs of a content word and a stop word",
    "sc": "pairs of a stop word and a content word",
    "ss": "pairs of stop words",
}
_Wording = str | tuple[str, ...] | dict[str, str]
# For features whose value is a row of facts: a wording for each. A tuple is indexed by the fact,
# which is a number, or False or True.
_FACTS: dict[str, tuple[_Wording, ...]] = {
    "stop": (("content words", "stop words"),),
    "stop,documents": (("content words that", "stop words that"), _USERS),
    "documents with next": (tuple(f"words that start a pair that {who}" for who in _USERS),),
    "documents with previous": (tuple(f"words that end a pair that {who}" for who in _USERS),),
    "child": (("words without dependants", "words with dependants"),),
    "left child": (("words with no dependant before them", "words with a dependant before them"),),
    "right child": (("words with no dependant after them", "words with a dependant after them"),),
    "in clause": (("words outside subordinate clauses", "words in subordinate clauses"),),
    "in main clause,reported": (_MAIN, ("of a plain statement", "of reported speech")),
    "level,length": (_MAIN, _NESTING, tuple(f"where that clause is {size}" for size in _SIZES)),
    "level,distance": (
        _MAIN,
        _NESTING,
        ("before the verb,", "after the verb,"),
        _DISTANCES,
    ),
    "commas after verb": (
        tuple(f"words with {count} since the verb" for count in ("no comma", "a comma", "commas")),
        _NESTING,
    ),
    "optional,relation": (("needed words", "optional words"), "in the role of {}", "({})"),
    "path": (_MAIN, "reached through {}", *["then {}"] * 3),
    "fifth,entity": (
        tuple(f"words {place}" for place in _IN_FIFTH),
        {"none": "that name no person, place or time"}
        | {kind: f"that name a {kind}" for kind in ("person", "place", "time")},
    ),
    "fifth,word": (tuple(f"{place}," for place in _IN_FIFTH), "the word “{}”"),
    "relative depth": (tuple(f"words in the {one} fifth of the tree's depth" for one in _FIFTHS),),
    "relative clause depth": (
        tuple(f"clauses in the {one} fifth of the tree's depth" for one in _FIFTHS),
    ),
    "head,relation": ("words that depend on “{}”", "as {}"),
    "head tag,relation,tag": ("words that depend on a word tagged {},", "as {},", "tagged {}"),
    "quoted": (("word pairs outside quotes", "word pairs in quotes"),),
    "personal": (("word pairs in impersonal sentences", "word pairs in sentences with I or you"),),
    "position": (
        tuple(
            f"word pairs in a document's {which}"
            for which in ("first sentence", "second sentence", "third sentence", "later sentences")
        ),
    ),
    "shared fifths": (
        tuple(
            f"word pairs in sentences that share {share} of their words with other documents"
            for share in ("few", "a fifth", "two fifths", "three fifths", "four fifths", "all")
        ),
    ),
    "sixes before": (
        (
            "word pairs in a sentence's first 6 words",
            *(f"word pairs after a sentence's first {6 * n} words" for n in range(1, 6)),
        ),
    ),
    "shape": (_SHAPES,),
    **{
        f"{which}log frequency, shape": (
            {code: f"{shape} {how}" for code, shape in _SHAPES.items()},
        )
        for which, how in {
            "": "that many documents share",
            "left ": "whose first word many documents share",
            "right ": "whose second word many documents share",
            "lower ": "whose words many documents share",
        }.items()
    },
    "linked": (
        ("word pairs", "word pairs whose first word depends on the second"),
        ("", "whose second word depends on the first"),
        ("with different heads", "with one head"),
    ),
}


def in_plain_words(feature: str) -> str:
    """A name that has no wording here is readable as it is."""
    if feature.startswith(PERSONAL):
        return f"in reviews and the like, {in_plain_words(feature.removeprefix(PERSONAL))}"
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
    if kind == "between":
        return f"word pairs with “{value}” between" if value else "word pairs with nothing between"
    if kind == "entities":
        names = _explained(value.rpartition(" ")[0])
        return f"word pairs in names of the kind {names}" if names else "word pairs outside names"
    if kind in ("tags", "relations"):
        return f"the sequence {' + '.join(map(_explained, value.split()))}"
    if kind in _FACTS:
        return " ".join(filter(None, map(_worded, _FACTS[kind], value.split())))
    if kind.startswith("phrase,"):
        return f"optional phrases whose role, opener and {kind[7:]} are {_explained(value)}"
    return _WORDINGS.get(kind, f"words whose {kind} is {{1}}").format(value, _explained(value))


def _worded(wording: _Wording, fact: str) -> str:
    if isinstance(wording, str):
        return wording.format(_explained(fact))
    if isinstance(wording, dict):
        return wording.get(fact, fact)
    return wording[min(int(fact) if fact.isdecimal() else fact == "True", len(wording) - 1)]


def _explained(codes: str) -> str:
    return " ".join(_CODES.get(code, code) for code in codes.split())
