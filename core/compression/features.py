"""The CRF's features: the groups of Li et al.'s section 4.1, and two that look up the tree."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ..text import Sentence
from .clauses import clause_roots, clause_scope
from .dependants import is_needed
from .frequencies import DocumentFrequencies
from .phrases import is_set_off

BIAS = "bias"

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
_SIZE_BINS = (2, 3, 5, 8, 12, 18, 26, 36)
_DEEPEST = 8
_FIFTHS = 5


@dataclass(frozen=True)
class DocumentContext:
    """What the documents around a sentence say about it. Either part may be missing."""

    frequencies: DocumentFrequencies | None = None
    salience: float | None = None
    """The sentence's salience divided by the mean of its topic's sentences."""


# Each group yields (position, feature).
Found = Iterator[tuple[int, str]]


def token_features(
    sentence: Sentence, groups: Collection[str], context: DocumentContext | None = None
) -> list[list[str]]:
    """The names of each token's features. A group that lacks its tags or context adds none."""
    # A second bias takes up what tags add on average, so that the first suits untagged text.
    biases = [BIAS, "tagged"] if sentence.tagged else [BIAS]
    features = [list(biases) for _ in sentence.tokens]
    for name, group in _GROUPS.items():
        if name in groups:
            for index, feature in group(sentence, context or DocumentContext()):
                features[index].append(feature)
    return features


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


def _top_down(sentence: Sentence) -> list[int]:
    """The positions of a parsed sentence, each after its head's; none of an unparsed one."""
    if not sentence.parsed:
        return []
    order = [index for index, token in enumerate(sentence.tokens) if token.head < 0]
    for index in order:
        order.extend(sentence.children[index])
    return order


def _syntax(sentence: Sentence, _: DocumentContext) -> Found:
    """The paper's constituency features, read off the dependency tree."""
    depths = {-1: -1}
    clause_depths: dict[int, int | None] = {-1: None}
    order = _top_down(sentence)
    for index in order:
        token = sentence.tokens[index]
        depths[index] = depths[token.head] + 1
        clause_depths[index] = depths[index] if token.dep in _CLAUSES else clause_depths[token.head]
    levels = max(depths.values()) + 1
    for index in order:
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
    for index in _top_down(sentence):
        children = sentence.children[index]
        yield index, f"relation={sentence.tokens[index].dep}"
        yield index, f"child={bool(children)}"
        yield index, f"left child={bool(children) and children[0] < index}"
        yield index, f"right child={bool(children) and children[-1] > index}"


def _ancestors(sentence: Sentence, _: DocumentContext) -> Found:
    """Words are deleted a phrase at a time, so each sees what the phrases around it are."""
    tokens = sentence.tokens
    above: dict[int, tuple[str, ...]] = {}
    branches: dict[int, str] = {}
    for index in _top_down(sentence):
        token = tokens[index]
        if token.head < 0:
            above[index] = ()
            yield index, f"root={token.lemma}"
            continue
        head = tokens[token.head]
        role = f"{token.dep} {'before' if index < token.head else 'after'}"
        previous = tokens[max(index - 1, 0)].lower
        phrases = [role, f"{token.dep} of {head.dep}"]
        if token.pos == "ADP" or token.entity:
            phrases.append(f"{token.dep} {token.entity or token.lower} of {head.pos}")
        if token.dep in ("prep", "relcl", "acl", "conj", "xcomp"):
            phrases.append(f"{token.dep} after comma={previous == ','}")
        above[index] = tuple(dict.fromkeys([*phrases, *above[token.head]]))[: 3 * _DEEPEST]
        branches[index] = branches.get(token.head) or f"{role} {head.lemma}"
        for phrase in above[index]:
            yield index, f"under={phrase}"
        yield index, f"branch={branches[index]}"
        yield index, f"head={head.lemma}"
        yield index, f"head,relation={head.lemma} {token.dep}"
        yield index, f"head tag,relation,tag={head.tag} {token.dep} {token.tag}"
        for child in sentence.children[index]:
            if tokens[child].dep in ("pobj", "mark"):
                yield index, f"governs={tokens[child].entity or tokens[child].lemma}"


def _phrases(sentence: Sentence, _: DocumentContext) -> Found:
    """Each word sees the smallest phrase that it can go with, and its place in the main clause."""
    order = _top_down(sentence)
    if not order:
        return
    tokens = sentence.tokens
    roots = clause_roots(sentence)
    main = roots[-1]
    inside = clause_scope(sentence, main)
    sizes = [1] * len(tokens)
    for index in order[:0:-1]:
        sizes[tokens[index].head] += sizes[index]
    phrases: dict[int, list[str]] = {-1: []}
    paths, levels = {-1: ""}, {-1: 0}
    length = bisect_right(_SIZE_BINS, len(inside))
    for index in order:
        token = tokens[index]
        is_top = index in roots
        optional = not is_top and token.is_word and not is_needed(sentence, index)
        levels[index] = min(levels[token.head] + optional, 3)
        paths[index] = "" if is_top else " ".join([*paths[token.head].split(), token.dep][:4])
        if optional:
            phrases[index] = _optional_phrase(sentence, index, sizes[index], paths[index])
        else:
            phrases[index] = [f"core of={token.lemma}"] if is_top else phrases[token.head]
        for feature in phrases[index]:
            yield index, feature
        place = f"{index in inside} {levels[index]}"
        distance = f"{index > main} {bisect_right(_SIZE_BINS, abs(index - main))}"
        yield index, f"level,length={place} {length}"
        yield index, f"level,distance={place} {distance}"
        yield index, f"path={index in inside} {paths[index]}"
        yield index, f"in main clause,reported={index in inside} {len(roots) > 1}"
        yield index, f"optional,relation={optional} {token.dep} {token.entity}"
    commas = 0
    for index, token in enumerate(tokens):
        commas += index > main and token.text == ","
        yield index, f"commas after verb={min(commas, 2)} {levels[index]}"


def _optional_phrase(sentence: Sentence, index: int, size: int, path: str) -> list[str]:
    """What every word of a phrase that may go is told about it."""
    tokens = sentence.tokens
    token, head = tokens[index], tokens[tokens[index].head]
    children = [tokens[child] for child in sentence.children[index]]
    opener = next((one for one in children if one.dep in ("mark", "aux", "advmod")), token)
    noun = next((one for one in children if one.dep in ("pobj", "pcomp")), token)
    kind = f"{token.dep} {opener.lower if opener.is_stop else opener.tag}"
    earlier = sum(token.head < one < index for one in sentence.children[token.head])
    facts = {
        "size": bisect_right(_SIZE_BINS, size),
        "set off": f"{is_set_off(sentence, index)} {index < token.head}",
        "head": head.lemma,
        "head role": f"{head.dep} {head.pos} {min(earlier, 3)}",
        "object": noun.lemma,
        "entity": f"{noun.entity or noun.tag} {head.entity}",
    }
    return [
        *(f"phrase,{name}={kind} {fact}" for name, fact in facts.items()),
        f"phrase path={path}",
        f"phrase start={token.dep} {bisect_right(_SIZE_BINS, index)}",
    ]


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


_GROUPS: dict[str, Callable[[Sentence, DocumentContext], Found]] = {
    "words": _words,
    "tags": _tags,
    "entities": _entities,
    "stop-words": _stop_words,
    "conjunctions": _conjunctions,
    "syntax": _syntax,
    "dependencies": _dependencies,
    "salience": _salience,
    "document-frequencies": _frequencies,
    "ancestors": _ancestors,
    "phrases": _phrases,
}
FEATURE_GROUPS = tuple(_GROUPS)
PAPER_FEATURE_GROUPS = tuple(name for name in _GROUPS if name not in ("ancestors", "phrases"))
