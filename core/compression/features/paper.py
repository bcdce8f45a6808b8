"""The feature groups of Li et al., section 4.1."""

from __future__ import annotations

from bisect import bisect_right
from itertools import pairwise

from ...features import LABEL, NUMBER, TEXT, Slot, Template, flag, scale
from ...text import Sentence
from ...text.lang.labels import GLOSSARY, PERSON_PLACE_OR_TIME, SUBORDINATE_CLAUSES
from .group import CRF_TEMPLATES, DocumentContext, FeatureGroup, TokenFeatures

_PHRASES = {
    "NOUN": "NP", "PROPN": "NP", "PRON": "NP", "NUM": "NP", "VERB": "VP", "AUX": "VP",
    "ADP": "PP", "ADJ": "ADJP", "ADV": "ADVP",
}  # fmt: skip
_SALIENCE_BINS = (0.5, 1.0, 2.0)
_SHARE_BINS = (0.15, 0.3, 0.5, 0.75)
_DEEPEST = 8
_FIFTHS = 5
_START, _END = "<s>", "</s>"
# By the offsets of an n-gram's first and last token: the value two to each side, and the bigrams
# and trigrams that hold the current one.
_WINDOWS = {
    (-2, -2): "words two after",
    (-1, -1): "words after",
    (0, 0): "",
    (1, 1): "words before",
    (2, 2): "words two before",
    (-1, 0): "words that end the sequence",
    (0, 1): "words that start the sequence",
    (-2, 0): "words that end the sequence",
    (-1, 1): "words in the middle of the sequence",
    (0, 2): "words that start the sequence",
}

_add = CRF_TEMPLATES.add


def _word_window(first: int, last: int) -> Template:
    words = "the two words" if abs(first) > 1 else "the word"
    slot = Slot(
        form=f"{_WINDOWS[first, last] or 'the word'} “{{}}”",
        exceptions={end: f"{words} at {GLOSSARY[end]} of a sentence" for end in (_START, _END)},
    )
    return _add(f"word[{first}:{last}]", "{}", slot)


def _tag_window(first: int, last: int) -> Template:
    size = last - first + 1
    wording = f"{_WINDOWS[first, last] or 'words tagged'} {' + '.join(['{}'] * size)}"
    return _add(f"tag[{first}:{last}]", wording, *[LABEL] * size)


_WORD_WINDOWS = {span: _word_window(*span) for span in _WINDOWS}
_TAG_WINDOWS = {span: _tag_window(*span) for span in _WINDOWS}


def _shifted(values: list[str], first: int, last: int) -> list[list[str]]:
    """For each offset in a window, the value at that offset from each token."""
    padded = [_START, _START, *values, _END, _END]
    return [padded[2 + offset : 2 + offset + len(values)] for offset in range(first, last + 1)]


def _words(sentence: Sentence, _: DocumentContext) -> TokenFeatures:
    words = [token.lower for token in sentence.tokens]
    columns = [
        template.each(map(" ".join, zip(*_shifted(words, *span), strict=True)))
        for span, template in _WORD_WINDOWS.items()
    ]
    return enumerate(zip(*columns, strict=True))


def _tags(sentence: Sentence, _: DocumentContext) -> TokenFeatures:
    tags = [token.tag for token in sentence.tokens] if sentence.tagged else []
    columns = [map(template.of, *_shifted(tags, *span)) for span, template in _TAG_WINDOWS.items()]
    return enumerate(zip(*columns, strict=True))


_ENTITY = _add("entity", "words that name a {}", TEXT)


def _entities(sentence: Sentence, _: DocumentContext) -> TokenFeatures:
    for index, token in enumerate(sentence.tokens):
        if token.entity in PERSON_PLACE_OR_TIME:
            yield index, [_ENTITY.of(PERSON_PLACE_OR_TIME[token.entity])]


_IS_STOP = flag("content words", "stop words")
_STOP = _add("stop", "{}", _IS_STOP)


def _stop_words(sentence: Sentence, _: DocumentContext) -> TokenFeatures:
    for index, token in enumerate(sentence.tokens):
        yield index, [_STOP.of(token.is_stop)]


_FIFTH = scale("first", "second", "middle", "fourth", "last")
_PLACED_WORD = _add("fifth,word", "in the {} fifth of the sentence, the word “{}”", _FIFTH, TEXT)
_PLACED_ENTITY = _add(
    "fifth,entity",
    "words in the {} fifth of the sentence that name {}",
    _FIFTH,
    Slot(form="a {}", exceptions={"none": "no person, place or time"}),
)


def _conjunctions(sentence: Sentence, _: DocumentContext) -> TokenFeatures:
    for index, token in enumerate(sentence.tokens):
        fifth = _FIFTHS * index // len(sentence)
        found = [
            _PLACED_WORD.of(fifth, token.lower),
            _PLACED_ENTITY.of(fifth, PERSON_PLACE_OR_TIME.get(token.entity, "none")),
        ]
        yield index, found


_PHRASE = _add("phrase", "words in a phrase of the kind {}", LABEL)
_DEPTH = _add("depth", "words {} steps below the main verb", NUMBER)
_RELATIVE_DEPTH = _add("relative depth", "words in the {} fifth of the tree's depth", _FIFTH)
_IN_CLAUSE = _add("in clause", "words {} subordinate clauses", flag("outside", "in"))
_CLAUSE_DEPTH = _add("clause depth", "words of a clause {} steps below the main verb", NUMBER)
_RELATIVE_CLAUSE_DEPTH = _add(
    "relative clause depth", "clauses in the {} fifth of the tree's depth", _FIFTH
)


def _syntax(sentence: Sentence, _: DocumentContext) -> TokenFeatures:
    """The paper's constituency features, read off the dependency tree."""
    depths = sentence.depths
    clause_depths: dict[int, int | None] = {-1: None}
    for index in sentence.top_down:
        token = sentence.tokens[index]
        clause_depths[index] = (
            depths[index] if token.dep in SUBORDINATE_CLAUSES else clause_depths[token.head]
        )
    levels = max(depths, default=0) + 1
    for index in sentence.top_down:
        token = sentence.tokens[index]
        heads_phrase = sentence.children[index] or token.head < 0
        phrase = token if heads_phrase else sentence.tokens[token.head]
        found = [
            _PHRASE.of(_PHRASES.get(phrase.pos, "other")),
            _DEPTH.of(min(depths[index], _DEEPEST)),
            _RELATIVE_DEPTH.of(_FIFTHS * depths[index] // levels),
        ]
        yield index, found
        clause_depth = clause_depths[index]
        yield index, [_IN_CLAUSE.of(clause_depth is not None)]
        if clause_depth is not None:
            found = [
                _CLAUSE_DEPTH.of(min(clause_depth, _DEEPEST)),
                _RELATIVE_CLAUSE_DEPTH.of(_FIFTHS * clause_depth // levels),
            ]
            yield index, found


_RELATION = _add("relation", "words in the role of {}", LABEL)
_HAS_ONE = flag("no", "a")
_CHILD = _add("child", "words {} dependants", flag("without", "with"))
_LEFT_CHILD = _add("left child", "words with {} dependant before them", _HAS_ONE)
_RIGHT_CHILD = _add("right child", "words with {} dependant after them", _HAS_ONE)


def _dependencies(sentence: Sentence, _: DocumentContext) -> TokenFeatures:
    for index in sentence.top_down:
        children = sentence.children[index]
        found = [
            _RELATION.of(sentence.tokens[index].dep),
            _CHILD.of(bool(children)),
            _LEFT_CHILD.of(bool(children) and children[0] < index),
            _RIGHT_CHILD.of(bool(children) and children[-1] > index),
        ]
        yield index, found


_SALIENCE = _add(
    "salience", "words in sentences of {} salience", scale("very low", "low", "high", "very high")
)


def _salience(sentence: Sentence, context: DocumentContext) -> TokenFeatures:
    if context.salience is not None:
        for index in range(len(sentence)):
            yield index, [_SALIENCE.of(bisect_right(_SALIENCE_BINS, context.salience))]


_USED_BY = scale(
    "no other document uses",
    *(f"{share} documents use" for share in ("few", "some", "many", "most", "nearly all")),
)
_DOCUMENTS = _add("stop,documents", "{} that {}", _IS_STOP, _USED_BY)
_DOCUMENTS_WITH_NEXT = _add("documents with next", "words that start a pair that {}", _USED_BY)
_DOCUMENTS_WITH_PREVIOUS = _add(
    "documents with previous", "words that end a pair that {}", _USED_BY
)


def _frequencies(sentence: Sentence, context: DocumentContext) -> TokenFeatures:
    counts = context.frequencies
    if counts is None:
        return

    def level(documents: int) -> int:
        """A share, so that a model carries over to topics of another size."""
        return 0 if documents <= 1 else 1 + bisect_right(_SHARE_BINS, documents / counts.documents)

    words = [(index, token) for index, token in enumerate(sentence.tokens) if token.is_word]
    for index, token in words:
        yield index, [_DOCUMENTS.of(token.is_stop, level(counts.unigrams[token.stem]))]
    for (left, first), (right, second) in pairwise(words):
        shared = level(counts.bigrams[first.stem, second.stem])
        yield left, [_DOCUMENTS_WITH_NEXT.of(shared)]
        yield right, [_DOCUMENTS_WITH_PREVIOUS.of(shared)]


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
