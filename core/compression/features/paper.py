"""The feature groups of Li et al., section 4.1."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

from ...text import Sentence
from .group import DocumentContext, FeatureGroup, Found

_ENTITY_KINDS = {
    "PERSON": "person", "PER": "person", "GPE": "place", "LOC": "place", "FAC": "place",
    "DATE": "time", "TIME": "time",
}  # fmt: skip
_PHRASES = {
    "NOUN": "NP", "PROPN": "NP", "PRON": "NP", "NUM": "NP", "VERB": "VP", "AUX": "VP",
    "ADP": "PP", "ADJ": "ADJP", "ADV": "ADVP",
}  # fmt: skip
_CLAUSES = frozenset({"relcl", "acl:relcl", "ccomp", "advcl", "csubj"})
_SALIENCE_BINS = (0.5, 1.0, 2.0)
_SHARE_BINS = (0.15, 0.3, 0.5, 0.75)
_DEEPEST = 8
_FIFTHS = 5


def _ngrams(kind: str, values: Sequence[str]) -> Found:
    """The value two to each side, and the bigrams and trigrams that hold the current one."""
    padded = ["<s>", "<s>", *values, "</s>", "</s>"]
    spans = [(at, at) for at in range(-2, 3)] + [(-1, 0), (0, 1), (-2, 0), (-1, 1), (0, 2)]
    for first, last in spans:
        name = f"{kind}[{first}:{last}]="
        for index in range(len(values)):
            yield index, name + " ".join(padded[index + 2 + first : index + 3 + last])


def _words(sentence: Sentence, _: DocumentContext) -> Found:
    return _ngrams("word", [token.lower for token in sentence.tokens])


def _tags(sentence: Sentence, _: DocumentContext) -> Found:
    if sentence.tagged:
        yield from _ngrams("tag", [token.tag for token in sentence.tokens])


def _entities(sentence: Sentence, _: DocumentContext) -> Found:
    for index, token in enumerate(sentence.tokens):
        if token.entity in _ENTITY_KINDS:
            yield index, f"entity={_ENTITY_KINDS[token.entity]}"


def _stop_words(sentence: Sentence, _: DocumentContext) -> Found:
    for index, token in enumerate(sentence.tokens):
        yield index, f"stop={token.is_stop}"


def _conjunctions(sentence: Sentence, _: DocumentContext) -> Found:
    for index, token in enumerate(sentence.tokens):
        fifth = _FIFTHS * index // len(sentence)
        yield index, f"fifth,word={fifth} {token.lower}"
        yield index, f"fifth,entity={fifth} {_ENTITY_KINDS.get(token.entity, 'none')}"


def _syntax(sentence: Sentence, _: DocumentContext) -> Found:
    """The paper's constituency features, read off the dependency tree."""
    depths = sentence.depths
    clause_depths: dict[int, int | None] = {-1: None}
    for index in sentence.top_down:
        token = sentence.tokens[index]
        clause_depths[index] = depths[index] if token.dep in _CLAUSES else clause_depths[token.head]
    levels = max(depths, default=0) + 1
    for index in sentence.top_down:
        token = sentence.tokens[index]
        heads_phrase = sentence.children[index] or token.head < 0
        phrase = token if heads_phrase else sentence.tokens[token.head]
        yield index, f"phrase={_PHRASES.get(phrase.pos, 'other')}"
        yield index, f"depth={min(depths[index], _DEEPEST)}"
        yield index, f"relative depth={_FIFTHS * depths[index] // levels}"
        clause_depth = clause_depths[index]
        yield index, f"in clause={clause_depth is not None}"
        if clause_depth is not None:
            yield index, f"clause depth={min(clause_depth, _DEEPEST)}"
            yield index, f"relative clause depth={_FIFTHS * clause_depth // levels}"


def _dependencies(sentence: Sentence, _: DocumentContext) -> Found:
    for index in sentence.top_down:
        children = sentence.children[index]
        yield index, f"relation={sentence.tokens[index].dep}"
        yield index, f"child={bool(children)}"
        yield index, f"left child={bool(children) and children[0] < index}"
        yield index, f"right child={bool(children) and children[-1] > index}"


def _salience(sentence: Sentence, context: DocumentContext) -> Found:
    if context.salience is not None:
        for index in range(len(sentence)):
            yield index, f"salience={bisect_right(_SALIENCE_BINS, context.salience)}"


def _frequencies(sentence: Sentence, context: DocumentContext) -> Found:
    counts = context.frequencies
    if counts is None:
        return

    def level(documents: int) -> int:
        """A share, so that a model carries over to topics of another size."""
        return 0 if documents <= 1 else 1 + bisect_right(_SHARE_BINS, documents / counts.documents)

    words = [(index, token) for index, token in enumerate(sentence.tokens) if token.is_word]
    for index, token in words:
        yield index, f"stop,documents={token.is_stop} {level(counts.unigrams[token.stem])}"
    for (left, first), (right, second) in pairwise(words):
        shared = level(counts.bigrams[first.stem, second.stem])
        yield left, f"documents with next={shared}"
        yield right, f"documents with previous={shared}"


PAPER_GROUPS: dict[str, FeatureGroup] = {
    "words": _words,
    "tags": _tags,
    "entities": _entities,
    "stop-words": _stop_words,
    "conjunctions": _conjunctions,
    "syntax": _syntax,
    "dependencies": _dependencies,
    "salience": _salience,
    "document-frequencies": _frequencies,
}
