"""Plain features of a whole sentence, which twenty labels can weigh."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from math import log

import numpy as np

from ...features import LABEL, NUMBER, PLURAL_TAG, TEXT, Feature, Slot, Templates
from ...text import Token
from ...text.lang.labels import GLOSSARY, PLURAL_TAGS, TENSES
from ...text.marks import QUOTES
from ..candidates.length_rule import candidates
from ..graph.word_graph import Path, WordGraph
from ..search.network import Floats, Nodes
from ..support import support_of

TEMPLATES = Templates()
_CLAUSE = Slot(
    words={"passive": "a passive", "clause": "a reported clause", "relative": "a relative clause"}
    | {"conjunct": "parts joined by a conjunction", "adverbial": "an adverbial clause"}
    | {"negation": "a negation"}
)
_KIND = Slot(
    words={"person": "a person", "organisation": "an organisation", "time": "a date or time"}
    | {"amount": "an amount", "place": "a place", "name": "a name", "percentage": "a percentage"}
    | {"actor": "a person or an organisation", "any": "a name of any kind"}
    | {"proper": "a person, an organisation or a place"}
)

STARTER_SCORE = TEMPLATES.plain("starter's score", "the starter's score")
_WORDS = TEMPLATES.add("words", "sentences of {} words", NUMBER)
_OVER = TEMPLATES.add("over", "sentences of over {} words", NUMBER)
_NEAR = TEMPLATES.add("near", "sentences of about {} words", NUMBER)
LONG = TEMPLATES.plain("long", "longer sentences")
_LONGER = TEMPLATES.plain("longer than the inputs", "sentences that are long for their cluster")
_LONGEST = TEMPLATES.plain("longest", "sentences as long as the longest source")
_SHORTEST = TEMPLATES.plain("shortest", "sentences as short as the shortest source")
_WHOLE = TEMPLATES.plain("whole", "source sentences, left whole")
_FIRST_INPUT = TEMPLATES.plain("first input", "the first source sentence")
_LAST_INPUT = TEMPLATES.plain("last input", "the last source sentence")
EARLY = TEMPLATES.plain("early input", "source sentences that come early")
_SPLICED = TEMPLATES.plain("spliced", "sentences joined from several")
LISTED = TEMPLATES.plain("listed", "sentences from Filippova's top 20")
HIGH = TEMPLATES.plain("high on the list", "sentences high on Filippova's list")
OFFERED = TEMPLATES.plain("offered", "sentences that annotators are offered")
SHARED = TEMPLATES.plain("shared", "words that the sources share")
_COVERS = TEMPLATES.plain("covers", "coverage of what the sources share")
_MARK = TEMPLATES.add("mark", "sentences with “{}”", TEXT)
_QUOTATION = TEMPLATES.plain("quotation", "quotations")
_PUNCTUATED = TEMPLATES.plain("punctuated", "punctuation inside the sentence")
_FIGURES = TEMPLATES.add("figures", "sentences with {} or more figures", NUMBER)
_MANY_MARKS = TEMPLATES.plain("many marks", "sentences with more punctuation")
_MANY_FIGURES = TEMPLATES.plain("many figures", "sentences with more figures")
_MANY_NAMES = TEMPLATES.plain("many names", "sentences with more names, dates and amounts")
_LATE_VERB = TEMPLATES.plain("late verb", "sentences whose verb comes late")
_CAPITALS = TEMPLATES.plain("capitals", "capitalised words")
_CHARACTERS = TEMPLATES.plain("characters", "sentences with more characters")
_OVER_CHARACTERS = TEMPLATES.add("over characters", "sentences of over {} characters", NUMBER)
_LONG_WORDS = TEMPLATES.plain("long words", "long words")
_STOP_WORDS = TEMPLATES.plain("stop words", "sentences with more function words")
_MANY_TAGS = TEMPLATES.add("many", "sentences with more {}", PLURAL_TAG)
_SEVERAL_TAGS = TEMPLATES.add("several", "sentences with {} or more {}", NUMBER, PLURAL_TAG)
_EARLY_TAG = TEMPLATES.add("early", "sentences with {} in the first {} words", PLURAL_TAG, NUMBER)
_HAS_FINE_TAG = TEMPLATES.add("fine tag", "sentences with {}", PLURAL_TAG)
_HAS_LABEL = TEMPLATES.add("label", "sentences with any {}", LABEL)
_TENSE = TEMPLATES.add("tense", "the {} tense", TEXT)
_HAS_TAG = TEMPLATES.add("tag", "sentences with {}", PLURAL_TAG)
_HAS_RELATION = TEMPLATES.add("relation", "sentences with {}", _CLAUSE)
_HAS_NAME = TEMPLATES.add("name", "sentences that name {}", _KIND)
_OPENS_TAG = TEMPLATES.add("opens with tag", "sentences that open with {}", PLURAL_TAG)
_OPENS_NAME = TEMPLATES.add("opens with name", "sentences that open with {}", _KIND)
_OPENS_SUBJECT = TEMPLATES.plain("opens with subject", "sentences that open with their subject")
_OPENS_WORD = TEMPLATES.add("opens with word", "sentences that open with “{}”", TEXT)
_ENDS_MARK = TEMPLATES.plain("ends with mark", "sentences that end on punctuation")
_ENDS_TAG = TEMPLATES.add("ends with tag", "sentences that end on {}", PLURAL_TAG)
_ENDS_NAME = TEMPLATES.add("ends with name", "sentences that end on {}", _KIND)
_STEM = TEMPLATES.add("stem", "the word “{}”", TEXT)

UNTELLING = (STARTER_SCORE, SHARED, OFFERED, _COVERS, LISTED)
"""What decides among the sentences that suit a habit equally, whatever the habit is."""
OF_LENGTH = (
    *(_WORDS, _OVER, _NEAR),
    *(one.template for one in (LONG, _LONGER, _LONGEST, _SHORTEST)),
)
NARROW = {_STEM: 0.05, _OPENS_WORD: 0.05, _WORDS: 0.05, _OVER: 0.05}
NARROW |= {_NEAR: 0.3, _OVER_CHARACTERS: 0.1}
NARROW |= {_HAS_FINE_TAG: 0.4, _HAS_LABEL: 0.4, _SEVERAL_TAGS: 0.2, _EARLY_TAG: 0.1}
"""Templates of many features, each of which is this much less likely than others to be a habit."""

_QUOTES = {*QUOTES, *"".join(QUOTES.values())}
_WIDER_KINDS = {
    "person": ("actor", "proper", "any"),
    "organisation": ("actor", "proper", "any"),
    "place": ("proper", "any"),
    "name": ("any",),
}
_LATEST_VERB = 6
_OPENING = 4
_MOST_COUNTED = 3
_LENGTHS = range(3, 40)
_BY_LENGTH = [template.of(words) for template in (_OVER, _NEAR) for words in _LENGTHS]
_CHARACTER_LIMITS = range(20, 165, 5)
_BY_LENGTH += map(_OVER_CHARACTERS.of, _CHARACTER_LIMITS)
_CLAUSES = frozenset(_CLAUSE.words)
# A smaller value makes a feature dearer to use, under the one penalty that all have.
_STEM_VALUE = 0.7
_STOP_WORD_VALUE = 1.5
_STEP_VALUE = 1.5
_TAG_VALUE = 1.5


def feature_table(graph: WordGraph, paths: Sequence[Nodes]) -> tuple[list[Feature], Floats]:
    """Features, and a row of their values for each path. Stored weights rely on those values."""
    rows = [_sentence_features(graph, Path(graph, nodes, 0.0)) for nodes in paths]
    found: dict[Feature, float] = {}
    for row in rows:
        found |= row
    column = {feature: at for at, feature in enumerate(found)}
    values = np.zeros((len(rows), len(column)))
    values[
        np.repeat(np.arange(len(rows)), [len(row) for row in rows]),
        np.fromiter(map(column.__getitem__, chain(*rows)), int),
    ] = np.fromiter(chain(*(row.values() for row in rows)), float)
    beyond = np.subtract.outer([2 * row[LONG] for row in rows], _LENGTHS)
    over = np.greater.outer([8 * row[_CHARACTERS] for row in rows], _CHARACTER_LIMITS)
    by_length = _STEP_VALUE * (beyond > 0), -np.abs(beyond) / 2, _STEP_VALUE * over
    return [*column, *_BY_LENGTH], np.hstack([values, *by_length])


def _sentence_features(graph: WordGraph, path: Path) -> dict[Feature, float]:
    tokens = path.tokens
    words = [token for token in tokens if token.is_word] or tokens
    found = dict.fromkeys([*_marks(tokens), *_ends(words)], 2.0)
    for one in words:
        found |= _labels(one.pos, one.tag, one.dep, one.relation, one.entity, one.entity_kind)
        found[_STEM.of(one.stem)] = _STOP_WORD_VALUE if one.is_stop else _STEM_VALUE
    found[_OPENS_WORD.of(words[0].lower)] = _TAG_VALUE
    if words[0].pos:
        tags = [one.pos for one in words]
        found[_ENDS_TAG.of(tags[-1])] = _TAG_VALUE
        found |= _opening(*tags[:_OPENING])
        for tag in dict.fromkeys(tags):
            found |= _counted(tag, tags.count(tag))
    found |= _origin(graph, path)
    found |= _amounts(tokens, words)
    found |= _length(graph, len(words))
    found |= _agreement(graph, words, len(tokens))
    return found


def _places_on_list(graph: WordGraph) -> dict[Nodes, int]:
    """From 1, among those of Filippova's top 20 that the guards let pass."""
    allowed = (path for path in graph.remembered(candidates) if path.allowed)
    return {path.nodes: place for place, path in enumerate(allowed, start=1)}


def _amounts(tokens: Sequence[Token], words: Sequence[Token]) -> dict[Feature, float]:
    verb = next((at for at, token in enumerate(words) if token.is_verb), _LATEST_VERB)
    letters = sum([len(token.text) for token in words])
    return {
        _CAPITALS: sum([token.cased[0].isupper() for token in words]) / 3,
        _MANY_MARKS: len(tokens) - len(words),
        _MANY_FIGURES: 2 * _figures(words),
        _MANY_NAMES: sum([bool(token.entity_kind) for token in words]),
        _LATE_VERB: min(verb, _LATEST_VERB),
        _CHARACTERS: (letters + len(tokens) - 1) / 8,
        _LONG_WORDS: 2 * letters / len(words),
        _STOP_WORDS: sum([token.is_stop for token in words]),
    }


def _figures(tokens: Sequence[Token]) -> int:
    return sum([any(map(str.isdigit, one.text)) for one in tokens if not one.text.isalpha()])


def _length(graph: WordGraph, words: int) -> dict[Feature, float]:
    support = support_of(graph)
    return {
        _WORDS.of(words): 1.5,
        LONG: words / 2,
        _LONGER: 3 * log(words / support.mean_length),
        _LONGEST: 2.0 * (words >= max(support.lengths)),
        _SHORTEST: 2.0 * (words == min(support.lengths)),
    }


def _agreement(graph: WordGraph, words: Sequence[Token], size: int) -> dict[Feature, float]:
    """The overlap with a source, as an F1 in which punctuation takes room too, and as a recall."""
    support = support_of(graph)
    counts = [support.word_counts[stem] for stem in {one.stem for one in words}]
    overlap = sum(counts) / len(support.inputs)
    return {
        SHARED: 30 * overlap / (size + support.mean_length),
        _COVERS: sum(map(support.share, sorted(counts))) / 2,
    }


def _origin(graph: WordGraph, path: Path) -> dict[Feature, float]:
    routes, place = graph.routes, graph.remembered(_places_on_list).get(path.nodes, 0)
    whole = path.nodes in routes
    return {
        OFFERED: 2.0 * bool(place or whole),
        _WHOLE: 2.0 * whole,
        _SPLICED: 2.0 * (len({number for number, _ in path.positions}) > 1),
        _FIRST_INPUT: 2.0 * (path.nodes == routes[0]),
        _LAST_INPUT: 2.0 * (path.nodes == routes[-1]),
        EARLY: 8 * (1 - routes.index(path.nodes) / len(routes)) if whole else 0.0,
        LISTED: 2.0 * bool(place),
        HIGH: 3 / place if place else 0.0,
    }


def _marks(tokens: Sequence[Token]) -> Iterator[Feature]:
    for index, token in enumerate(tokens):
        if token.is_word:
            continue
        yield _QUOTATION if token.text in _QUOTES else _MARK.of(token.lower)
        if token.tag in PLURAL_TAGS and token.pos != "PUNCT":
            # The "'s" of "Fed's" counts as no word, but has a part of speech.
            yield _HAS_FINE_TAG.of(token.tag)
        if index + 1 < len(tokens) and token.relation == "punctuation":
            yield _PUNCTUATED
    if not tokens[-1].is_word:
        yield _ENDS_MARK
    yield from (_FIGURES.of(count) for count in range(1, min(_figures(tokens), 3) + 1))


def _ends(words: Sequence[Token]) -> Iterator[Feature]:
    yield from map(_OPENS_NAME.of, _kinds(words[0].entity_kind))
    yield from map(_ENDS_NAME.of, _kinds(words[-1].entity_kind))
    opening = ("determiner", "adjective", "compound", "possessor", "number")
    if next((one.relation for one in words if one.relation not in opening), "") == "subject":
        yield _OPENS_SUBJECT


def _kinds(kind: str) -> tuple[str, ...]:
    return (kind, *_WIDER_KINDS.get(kind, ())) if kind else ()


@lru_cache(4_096)
def _labels(
    pos: str, tag: str, dep: str, relation: str, entity: str, kind: str
) -> dict[Feature, float]:
    """What one word gives its sentence. Labels that have no plain wording are left out."""
    tags = [_HAS_LABEL.of(label) for label in (dep, entity) if label in GLOSSARY]
    is_verb = pos in ("VERB", "AUX")
    if pos:
        tags.append(_HAS_TAG.of(tag if is_verb else pos))
    if tag in PLURAL_TAGS and not is_verb:
        tags.append(_HAS_FINE_TAG.of(tag))
    if is_verb:
        tags.append(_HAS_FINE_TAG.of(pos))
    if relation in _CLAUSES:
        tags.append(_HAS_RELATION.of(relation))
    found = dict.fromkeys(tags, _TAG_VALUE) | dict.fromkeys(map(_HAS_NAME.of, _kinds(kind)), 2.0)
    if tag in TENSES:
        found[_TENSE.of(TENSES[tag])] = 2.0
    return found


@lru_cache(4_096)
def _opening(*tags: str) -> dict[Feature, float]:
    early = [_EARLY_TAG.of(tag, n) for n in range(2, _OPENING + 1) for tag in tags[:n]]
    return dict.fromkeys([_OPENS_TAG.of(tags[0]), *early], _TAG_VALUE)


@lru_cache(4_096)
def _counted(tag: str, count: int) -> dict[Feature, float]:
    several = [_SEVERAL_TAGS.of(n, tag) for n in range(2, min(count, _MOST_COUNTED) + 1)]
    return dict.fromkeys(several, 1.0) | {_MANY_TAGS.of(tag): count}
