"""The features of the personal layer: few and plain, so that twenty labels can weigh them."""

from __future__ import annotations

from collections.abc import Iterator

from ...features import PLURAL_TAG, TEXT, Feature, Slot, Templates, flag
from ...grammar import statements_of
from ...grammar.marks import paired_marks
from ...grammar.tree import introduces_title, is_set_off, is_title, noun_of, opener_of
from ...text import Sentence
from ...text.marks import BRACKETS

TEMPLATES = Templates()
_RELATION = Slot(
    words={
        "root": "main verbs",
        "clause": "reported clauses",
        "auxiliary": "auxiliaries",
        "passive": "passive auxiliaries",
        "marker": "words that open a clause",
        "compound": "nouns used as modifiers",
        "phrase": "prepositional phrases",
        "adverbial": "adverbial clauses",
        "relative": "relative clauses",
        "conjunct": "parts joined by a conjunction",
        "punctuation": "punctuation",
        "unknown": "stray words",
    }
    | {
        name: f"{name}s"
        for name in """subject object complement negation particle determiner possessor number
        adjective adverb apposition conjunction comment interjection""".split()  # noqa: SIM905
    }
)
_KIND = Slot(
    words={"person": "people", "time": "dates and times"}
    | {kind: f"{kind}s" for kind in ("organisation", "place", "name", "amount", "percentage")}
)
_NAMES = Slot(
    words={"person": "people's names", "name": "other names", "time": "dates and times"}
    | {"organisation": "organisations' names", "place": "place names"}
    | {"amount": "amounts", "percentage": "percentages"}
)
_SIDE = flag("after", "before")

BIAS = TEMPLATES.plain("bias", "words in general")
STARTER_ODDS = TEMPLATES.plain("starter's odds", "what the starter is sure of")
STARTER_KEEPS = TEMPLATES.plain("starter keeps", "what the starter keeps")
_WORD = TEMPLATES.add("word", "the word “{}”", TEXT)
_NEXT = TEMPLATES.add("next", "words before “{}”", TEXT)
_PREVIOUS = TEMPLATES.add("previous", "words after “{}”", TEXT)
_TAG = TEMPLATES.add("tag", "{}", PLURAL_TAG)
_IS = TEMPLATES.add("is", "{}", _RELATION)
_NAME = TEMPLATES.add("name", "{}", _NAMES)
_IN = TEMPLATES.add("in", "whole {}", _RELATION)
_IN_SIDE = TEMPLATES.add("in, side", "{} {} the word that they belong to", _RELATION, _SIDE)
_OPENED = TEMPLATES.add("opened by", "phrases that open with “{}”", TEXT)
_ABOUT = TEMPLATES.add("about", "phrases about {}", _KIND)
_ON_NAME = TEMPLATES.add("on a name", "{} that describe {}", _RELATION, _KIND)
_TITLE = TEMPLATES.plain("title", "titles before names")
_ASIDE = TEMPLATES.plain("aside", "asides set off by commas")
_BRACKETED = TEMPLATES.plain("in brackets", "what is in brackets")
_QUOTED = TEMPLATES.plain("in quotes", "what is in quotation marks")
_FIGURE = TEMPLATES.plain("figure", "figures")
_SMALL = TEMPLATES.plain("function word", "small words such as “the” and “of”")
_CORE = TEMPLATES.plain("core", "the bare clause")
_SPEAKER = TEMPLATES.plain("speaker", "who said it")
_OPENING = TEMPLATES.plain("opening", "what comes before the subject")
_PAST_COMMA = TEMPLATES.plain("past a comma", "what follows a comma after the verb")
_LATE = TEMPLATES.add("late", "what comes after the first {} words", Slot(int))

UNTELLING = (BIAS, STARTER_ODDS, STARTER_KEEPS)
NARROW = (_WORD, _NEXT, _PREVIOUS)
"""Templates that often fit one sentence by chance."""
OF_ONE_LANGUAGE = (_TAG, _OPENED)

_MODIFIERS = ("adjective", "adverb", "phrase", "adverbial", "relative", "apposition", "conjunct")


def plain_features(sentence: Sentence) -> list[list[Feature]]:
    """For each token, what it is and what the phrases around it are."""
    tokens = sentence.tokens
    rows = [[BIAS, *_of_word(sentence, index)] for index in range(len(tokens))]
    above: dict[int, dict[Feature, None]] = {-1: {}}
    for index in sentence.top_down:
        above[index] = above[tokens[index].head] | dict.fromkeys(_of_phrase(sentence, index))
        rows[index] += above[index]
    for index, feature in _of_place(sentence):
        rows[index].append(feature)
    return [list(dict.fromkeys(row)) for row in rows]


def _of_word(sentence: Sentence, index: int) -> Iterator[Feature]:
    tokens, token = sentence.tokens, sentence.tokens[index]
    yield _WORD.of(token.lower)
    if index:
        yield _PREVIOUS.of(tokens[index - 1].lower)
    if index + 1 < len(tokens):
        yield _NEXT.of(tokens[index + 1].lower)
    if token.pos:
        yield from (_TAG.of(token.pos), _TAG.of(token.tag))
    if token.relation:
        yield _IS.of(token.relation)
    if token.entity_kind:
        yield _NAME.of(token.entity_kind)
    if token.is_stop:
        yield _SMALL
    if any(map(str.isdigit, token.text)):
        yield _FIGURE


def _of_phrase(sentence: Sentence, index: int) -> Iterator[Feature]:
    """What every word of the token's phrase is told about it."""
    token = sentence.tokens[index]
    if token.head < 0:
        return
    if is_title(sentence, index) or introduces_title(sentence, index):
        yield _TITLE
    if (kind := sentence.tokens[token.head].entity_kind) and kind != token.entity_kind:
        yield _ON_NAME.of(token.relation, kind)
    if token.relation not in (*_MODIFIERS, "subject"):
        return
    yield from (_IN.of(token.relation), _IN_SIDE.of(token.relation, index < token.head))
    if is_set_off(sentence, index) and index > token.head:
        yield _ASIDE
    if opener := opener_of(sentence, index):
        yield _OPENED.of(opener)
    kind = sentence.tokens[noun_of(sentence, index)].entity_kind
    if kind and token.relation == "phrase":
        yield _ABOUT.of(kind)


def _of_place(sentence: Sentence) -> Iterator[tuple[int, Feature]]:
    tokens = sentence.tokens
    for start, end in paired_marks(sentence):
        feature = _BRACKETED if tokens[start].text in BRACKETS else _QUOTED
        yield from ((index, feature) for index in range(start, end + 1))
    for words in (8, 12, 16, 22):
        yield from ((index, _LATE.of(words)) for index in range(words, len(tokens)))
    if not sentence.parsed:
        return
    whole, *reported = statements_of(sentence)
    main = reported[0] if reported else whole
    yield from ((index, _CORE) for index in main.core)
    yield from ((index, _SPEAKER) for index in whole.core - main.scope)
    subjects = (at for at in sentence.children[main.root] if tokens[at].relation == "subject")
    start = sentence.subtree(next(subjects, main.root))[0]
    yield from ((index, _OPENING) for index in range(start) if index in main.scope)
    commas = (at for at in range(sentence.root, len(tokens)) if tokens[at].text == ",")
    yield from ((index, _PAST_COMMA) for index in range(next(commas, len(tokens)), len(tokens)))
