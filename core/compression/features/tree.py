"""Two feature groups that the paper lacks, which tell a word about the phrases around it."""

from __future__ import annotations

from bisect import bisect_right

from ...grammar import statements_of, wellformed_rules
from ...grammar.tree import is_set_off
from ...text import Sentence
from .group import DocumentContext, FeatureGroup, Found

_SIZE_BINS = (2, 3, 5, 8, 12, 18, 26, 36)
_MOST_PHRASES_ABOVE = 24


def _ancestors(sentence: Sentence, _: DocumentContext) -> Found:
    """Words are deleted a phrase at a time, so each sees what the phrases around it are."""
    tokens = sentence.tokens
    above: dict[int, tuple[str, ...]] = {}
    branches: dict[int, str] = {}
    for index in sentence.top_down:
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
        above[index] = tuple(dict.fromkeys([*phrases, *above[token.head]]))[:_MOST_PHRASES_ABOVE]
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
    phrases: dict[int, list[str]] = {-1: []}
    paths, levels = {-1: ""}, {-1: 0}
    length = bisect_right(_SIZE_BINS, len(inside))
    for index in order:
        token = tokens[index]
        is_top = index in roots
        optional = not is_top and token.is_word and (token.head, index) not in needs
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


TREE_GROUPS: dict[str, FeatureGroup] = {"ancestors": _ancestors, "phrases": _phrases}
