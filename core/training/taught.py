"""What labels taught a model: the weights that they moved most, in plain words."""

from __future__ import annotations

import heapq
import re
from typing import Any

from ..compression import CrfModel
from ..fusion import PathModel, Reranker
from ..fusion.learning import _BASELINE_WEIGHTS
from ..summary import GuidedModel
from ..systems import Model
from ..systems.starters import starter_model

_SHOWN = 5
# These shift every word alike, or only offset one another.
_UNTELLING = frozenset({"bias", "tagged"})

# By the part of a name before its "=". {0} is the value, and {1} explains its tags or relations.
_WORDINGS = {
    "word": "the word “{0}”",
    "stem": "words with the stem “{0}”",
    "pair": "the word pair “{0}”",
    **dict.fromkeys(("tag", "pos"), "words tagged {1}"),
    "tags": "the tag sequence {1}",
    **dict.fromkeys(("relation", "dep"), "words in the role of {1}"),
    "relations": "the sequence of roles {1}",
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


def largest_changes(model: Model) -> list[tuple[str, float]]:
    """Features and how far training moved them. Above zero, the model favours them more."""
    now, before = _preferences(model.parameters), _preferences(_start(model))
    changes = {
        name: change
        for name, weight in now.items()
        if name not in _UNTELLING and abs(change := weight - before.get(name, 0.0)) > 1e-9
    }
    largest = heapq.nlargest(_SHOWN, changes, key=lambda name: abs(changes[name]))
    return [(in_plain_words(name), changes[name]) for name in largest]


def _start(model: Model) -> Any:
    if model.training.start == "starter" and (starter := starter_model(model.system)):
        return starter.parameters
    trained = model.parameters
    if isinstance(trained, PathModel):
        prior = _BASELINE_WEIGHTS if trained.settings.from_baseline else {}
        return PathModel(trained.settings, prior, Reranker())
    return None if isinstance(trained, CrfModel) else type(trained)()


def _preferences(parameters: Any) -> dict[str, float]:
    if isinstance(parameters, PathModel):
        return {name: -cost for name, cost in parameters.weights.items()}
    if isinstance(parameters, Reranker):
        # Without the stems' offsets: each fits one or two labels, and says nothing of the rest.
        return {**parameters.word_weights, **parameters.sentence_weights}
    return dict(parameters.weights) if isinstance(parameters, CrfModel | GuidedModel) else {}


def in_plain_words(feature: str) -> str:
    """A name that has no wording here is readable as it is."""
    kind, has_value, value = feature.partition("=")
    if not has_value:
        return f"the feature “{feature}”"
    if window := re.fullmatch(r"(word|tag)\[(-?\d):(-?\d)\]", kind):
        what = f"“{value}”" if window[1] == "word" else _explained(value)
        first, last = int(window[2]), int(window[3])
        if first != last:
            place = "start" if first == 0 else "end" if last == 0 else "are in the middle of"
            return f"words that {place} the sequence {what}"
        if first:
            return f"words {'two ' * (abs(first) > 1)}{'after' if first < 0 else 'before'} {what}"
        kind = window[1]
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
    from spacy.glossary import GLOSSARY

    def explained(code: str) -> str:
        known = {"<s>": "the start", "</s>": "the end", "ROOT": "main verb"}.get(code)
        meaning = GLOSSARY.get(code) if code[0].isalpha() else None
        return known or (f"{meaning.split(',')[0]} [{code}]" if meaning else code)

    return " ".join(map(explained, codes.split()))
