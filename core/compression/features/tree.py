"""Two feature groups that the paper lacks, which tell a word about the phrases around it."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import replace

from ...features import LABEL, LABELS, NUMBER, TEXT, Feature, Slot, Template, flag, scale
from ...grammar import statements_of, wellformed_rules
from ...grammar.tree import is_set_off
from ...text import Sentence
from ...text.lang import labels
from .group import CRF_TEMPLATES, DocumentContext, FeatureGroup, TokenFeatures

_SIZE_BINS = (2, 3, 5, 8, 12, 18, 26, 36)
_MOST_PHRASES_ABOVE = 24

_add = CRF_TEMPLATES.add
_ROOT = _add("root", "“{}” as the main verb", TEXT)
_AFTER_COMMA = "comma=False", "comma=True"
_UNDER = _add(
    "under",
    "words inside a phrase that is {}",
    replace(
        LABELS,
        words=labels.GLOSSARY
        | {"before": "before its head", "comma=False": "no comma", "comma=True": "a comma"},
    ),
)
_BRANCH = _add("branch", "words in the {} {} the main verb “{}”", LABEL, Slot(), TEXT)
_HEAD = _add("head", "words that depend on “{}”", TEXT)
_HEAD_RELATION = _add("head,relation", "words that depend on “{}” as {}", TEXT, LABEL)
_HEAD_TAG = _add(
    "head tag,relation,tag", "words that depend on a word tagged {}, as {}, tagged {}", *[LABEL] * 3
)
_GOVERNS = _add("governs", "words that introduce “{}”", TEXT)


def _ancestors(sentence: Sentence, _: DocumentContext) -> TokenFeatures:
    """Words are deleted a phrase at a time, so each sees what the phrases around it are."""
    tokens = sentence.tokens
    above: dict[int, tuple[Feature, ...]] = {}
    branches: dict[int, Feature] = {}
    for index in sentence.top_down:
        token = tokens[index]
        if token.head < 0:
            above[index] = ()
            yield index, [_ROOT.of(token.lemma)]
            continue
        head = tokens[token.head]
        side = "before" if index < token.head else "after"
        phrases: list[tuple[str, ...]] = [(token.dep, side), (token.dep, "of", head.dep)]
        if token.pos == "ADP" or token.entity:
            phrases.append((token.dep, *(token.entity or token.lower).split(" "), "of", head.pos))
        if token.dep in labels.TRAILING_PHRASES:
            previous = tokens[max(index - 1, 0)].lower
            phrases.append((token.dep, "after", _AFTER_COMMA[previous == ","]))
        nearest_first = dict.fromkeys([*map(_UNDER.of, phrases), *above[token.head]])
        above[index] = tuple(nearest_first)[:_MOST_PHRASES_ABOVE]
        branches[index] = branches.get(token.head) or _BRANCH.of(token.dep, side, head.lemma)
        yield index, above[index]
        found = [
            branches[index],
            _HEAD.of(head.lemma),
            _HEAD_RELATION.of(head.lemma, token.dep),
            _HEAD_TAG.of(head.tag, token.dep, token.tag),
        ]
        yield index, found
        for child in sentence.children[index]:
            if tokens[child].dep in labels.OBJECTS_AND_MARKERS:
                yield index, [_GOVERNS.of(tokens[child].entity or tokens[child].lemma)]


_IN_MAIN = flag("words outside the main clause", "words in the main clause")
_NESTING = scale(
    "", "in an optional phrase", "in nested optional phrases", "in deeply nested phrases"
)
_SIZE = scale(*["very short"] * 3, *["short"] * 2, *["long"] * 2, *["very long"] * 2)
_DISTANCE = scale("next to", *["close to"] * 3, *["some way from"] * 2, *["far from"] * 3)
_PATH = replace(LABELS, form="reached through {}", separator=" then ", exceptions={(): ""})
_CORE_OF = _add("core of", "words that the main verb “{}” needs", TEXT)
_LEVEL_LENGTH = _add("level,length", "{} {} where that clause is {}", _IN_MAIN, _NESTING, _SIZE)
_LEVEL_DISTANCE = _add(
    "level,distance",
    "{} {} {} the verb, {} it",
    _IN_MAIN,
    _NESTING,
    flag("before", "after"),
    _DISTANCE,
)
_MAIN_PATH = _add("path", "{} {}", _IN_MAIN, _PATH)
_REPORTED = _add(
    "in main clause,reported", "{} of {}", _IN_MAIN, flag("a plain statement", "reported speech")
)
_OPTIONAL = _add(
    "optional,relation",
    "{} words in the role of {} {}",
    flag("needed", "optional"),
    LABEL,
    replace(LABEL, form="({})", exceptions={"": ""}),
)
_COMMAS = _add(
    "commas after verb",
    "words with {} since the verb {}",
    scale("no comma", "a comma", "commas"),
    _NESTING,
)


def _phrases(sentence: Sentence, _: DocumentContext) -> TokenFeatures:
    """Each word sees the smallest phrase that it can go with, and its place in the main clause."""
    order = sentence.top_down
    if not order:
        return
    tokens = sentence.tokens
    statements = statements_of(sentence)
    roots = [statement.root for statement in statements]
    main = roots[-1]
    inside = statements[-1].scope
    needs = set(wellformed_rules(statements[0]).needs)
    sizes = [1] * len(tokens)
    for index in order[:0:-1]:
        sizes[tokens[index].head] += sizes[index]
    phrases: dict[int, list[Feature]] = {-1: []}
    paths: dict[int, tuple[str, ...]] = {-1: ()}
    levels = {-1: 0}
    length = bisect_right(_SIZE_BINS, len(inside))
    for index in order:
        token = tokens[index]
        is_top = index in roots
        optional = not is_top and token.is_word and (token.head, index) not in needs
        levels[index] = min(levels[token.head] + optional, 3)
        paths[index] = () if is_top else (*paths[token.head], token.dep)[:4]
        if optional:
            phrases[index] = _optional_phrase(sentence, index, sizes[index], paths[index])
        else:
            phrases[index] = [_CORE_OF.of(token.lemma)] if is_top else phrases[token.head]
        yield index, phrases[index]
        in_main, level = index in inside, levels[index]
        distance = bisect_right(_SIZE_BINS, abs(index - main))
        found = [
            _LEVEL_LENGTH.of(in_main, level, length),
            _LEVEL_DISTANCE.of(in_main, level, index > main, distance),
            _MAIN_PATH.of(in_main, paths[index]),
            _REPORTED.of(in_main, len(roots) > 1),
            _OPTIONAL.of(optional, token.dep, token.entity),
        ]
        yield index, found
    commas = 0
    for index, token in enumerate(tokens):
        commas += index > main and token.text == ","
        yield index, [_COMMAS.of(min(commas, 2), levels[index])]


def _phrase_template(name: str, wording: str, *slots: Slot) -> Template:
    """Its first two facts are the phrase's role and the word that opens it."""
    phrases = "optional phrases in the role of {}, opened by “{}”, "
    return _add(f"phrase,{name}", phrases + wording, LABEL, LABEL, *slots)


_PHRASE_SIZE = _phrase_template("size", "that are {}", _SIZE)
_PHRASE_SET_OFF = _phrase_template(
    "set off",
    "{} by punctuation, {} their head",
    flag("not set off", "set off"),
    flag("after", "before"),
)
_PHRASE_HEAD = _phrase_template("head", "that depend on “{}”", TEXT)
_PHRASE_HEAD_ROLE = _phrase_template(
    "head role", "whose head is {} ({}), with {} of its dependants between", LABEL, LABEL, NUMBER
)
_PHRASE_OBJECT = _phrase_template("object", "about “{}”", TEXT)
_PHRASE_ENTITY = _phrase_template(
    "entity",
    "about a word of the kind {} {}",
    LABEL,
    replace(LABEL, form="under a name ({})", exceptions={"": ""}),
)
_PHRASE_PATH = _add("phrase path", "optional phrases {}", _PATH)
_PHRASE_START = _add(
    "phrase start", "optional phrases in the role of {}, {} the start", LABEL, _DISTANCE
)


def _optional_phrase(
    sentence: Sentence, index: int, size: int, path: tuple[str, ...]
) -> list[Feature]:
    """What every word of a phrase that may go is told about it."""
    tokens = sentence.tokens
    token, head = tokens[index], tokens[tokens[index].head]
    children = [tokens[child] for child in sentence.children[index]]
    opener = next((one for one in children if one.dep in labels.PHRASE_OPENERS), token)
    noun = next((one for one in children if one.dep in labels.PREPOSITION_COMPLEMENTS), token)
    kind = token.dep, opener.lower if opener.is_stop else opener.tag
    earlier = sum(token.head < one < index for one in sentence.children[token.head])
    return [
        _PHRASE_SIZE.of(*kind, bisect_right(_SIZE_BINS, size)),
        _PHRASE_SET_OFF.of(*kind, is_set_off(sentence, index), index < token.head),
        _PHRASE_HEAD.of(*kind, head.lemma),
        _PHRASE_HEAD_ROLE.of(*kind, head.dep, head.pos, min(earlier, 3)),
        _PHRASE_OBJECT.of(*kind, noun.lemma),
        _PHRASE_ENTITY.of(*kind, noun.entity or noun.tag, head.entity),
        _PHRASE_PATH.of(path),
        _PHRASE_START.of(token.dep, bisect_right(_SIZE_BINS, index)),
    ]


TREE_GROUPS: dict[str, FeatureGroup] = {"ancestors": _ancestors, "phrases": _phrases}
