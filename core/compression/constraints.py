"""The rules under which a compression stays grammatical and true to its sentence."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import pairwise

from ..text import Sentence
from . import lexicon
from .clauses import clause_roots, clause_scope, speaker_of
from .dependants import is_essential, is_needed
from .marks import final_stops, is_mark, paired_marks
from .phrases import SUBJECTS, is_set_off, is_title, relation
from .punctuation import add_punctuation_rules
from .rules import Rules

Needed = Callable[[Sentence, int], bool]

_FEWEST_CONTENT_WORDS = 4


def rule_levels(sentence: Sentence) -> Iterator[list[Rules]]:
    """Ever weaker rules, down to none, for word limits that the stricter ones cannot meet.

    A level has one set of rules for each word that may head the compression.
    """
    if sentence.parsed:
        roots = clause_roots(sentence)
        yield [_with_modifier_rules(sentence, root) for root in roots]
        yield [_tree_rules(sentence, root, is_essential) for root in roots]
    yield [_surface_rules(sentence)]
    yield [Rules(kept=lexicon.negations(sentence))]
    yield [Rules()]


def _tree_rules(sentence: Sentence, root: int, needed: Needed) -> Rules:
    """Whole subtrees go, a head keeps the dependants that it needs, and names stay whole."""
    tokens = sentence.tokens
    scope, speaker = clause_scope(sentence, root), speaker_of(sentence, root)
    nodes = [index for index in range(len(tokens)) if not is_mark(sentence, index)]
    rules = Rules(kept={root}, deleted=set(nodes) - scope)
    nodes = [index for index in nodes if index in scope]
    for index in nodes:
        if index != root:
            head = root if index == speaker else tokens[index].head
            rules.need(index, head)
            if needed(sentence, index) and not _introduces_title(sentence, index):
                rules.need(head, index)
        if index and tokens[index].continues_entity:
            rules.tie(index - 1, index)
    _add_coordination(rules, sentence, nodes)
    _add_titles(rules, sentence, nodes)
    add_punctuation_rules(rules, sentence, nodes)
    return rules


def _with_modifier_rules(sentence: Sentence, root: int) -> Rules:
    """The tree's rules, with every needed modifier, and "a" or "an" before the right sound."""
    rules = _tree_rules(sentence, root, is_needed)
    tokens = sentence.tokens
    _add_opening_phrase(rules, sentence, root)
    _add_neighbours(rules, sentence)
    for index, token in enumerate(tokens):
        if token.lower in ("a", "an") and token.dep == "det" and token.head > index + 1:
            words = [one for one in range(index + 1, token.head + 1) if tokens[one].is_word]
            if any((tokens[one].lower[0] in "aeiou") != (token.lower == "an") for one in words):
                rules.needs += [(index, first) for first in words[:1]]
    return rules


def _add_neighbours(rules: Rules, sentence: Sentence) -> None:
    """Words that belong together, though the parser may have hung them apart."""
    tokens = sentence.tokens
    for index, (token, following) in enumerate(pairwise(tokens)):
        dated = tokens[max(index - 1, 0)].lower in ("last", "this", "next")
        measures = token.lemma in lexicon.TIME_UNITS and not dated
        if measures and following.lower in ("after", "before"):
            rules.need(index, index + 1)
        # With no comma to close it, an apposition is the subject of the verb that follows.
        hangs_apart = token.is_word and following.is_verb and following.dep == "conj"
        if hangs_apart and any(tokens[one].dep == "appos" for one in sentence.ancestry(index)):
            rules.need(index + 1, index)


def _add_opening_phrase(rules: Rules, sentence: Sentence, root: int) -> None:
    """What comes before the subject's comma is one phrase, even where the parser splits it."""
    tokens = sentence.tokens
    children = sentence.children[root]
    subject = next((child for child in children if relation(tokens[child]) in SUBJECTS), 0)
    comma = max((at for at in range(subject) if tokens[at].text == ","), default=0)
    opening = [
        child
        for child in children
        if child < comma and tokens[child].dep not in ("punct", "cc", "mark")
    ]
    for first, second in pairwise(opening):
        if not is_set_off(sentence, second):
            rules.tie(first, second)


def _add_coordination(rules: Rules, sentence: Sentence, nodes: list[int]) -> None:
    """A conjunction goes with the conjunct after it, and the members of a list go together."""
    tokens = sentence.tokens
    for index in nodes:
        token = tokens[index]
        if token.dep != "cc":
            continue
        later = [
            child
            for child in sentence.children[token.head]
            if child > index and tokens[child].is_word
        ]
        conjuncts = [child for child in later if tokens[child].dep == "conj"]
        if index > token.head:
            rules.tie(index, (conjuncts or later or [token.head])[0])
            if not conjuncts:
                rules.need(token.head, index)
            earlier = [child for child in sentence.children[token.head] if child < index]
            rules.needs += [(child, index) for child in earlier if tokens[child].dep == "conj"]
        elif index != nodes[0]:
            rules.tie(index, token.head)


def _introduces_title(sentence: Sentence, index: int) -> bool:
    """Whether a token is the "the" of "the singer Ana Ruiz", which goes when "singer" does."""
    token = sentence.tokens[index]
    siblings = sentence.children[token.head]
    return token.dep in ("det", "poss") and any(is_title(sentence, one) for one in siblings)


def _add_titles(rules: Rules, sentence: Sentence, nodes: list[int]) -> None:
    """What stands before a person's name stays or goes as one."""
    for index in nodes:
        title = [
            child
            for child in sentence.children[index]
            if is_title(sentence, child) or _introduces_title(sentence, child)
        ]
        for first, second in pairwise(title):
            rules.tie(first, second)


def _surface_rules(sentence: Sentence) -> Rules:
    """What can be known without a tree: what qualifies the claim, and what leans on a neighbour."""
    tokens = sentence.tokens
    rules = Rules(kept=final_stops(sentence))
    # With no root to keep, a CRF may delete all but a word. Dealing the content words into hands
    # and asking for one from each sets a minimum, which any unbroken stretch of that many meets.
    content = tuple(index for index, token in enumerate(tokens) if token.is_content)
    hands = min(_FEWEST_CONTENT_WORDS, (len(content) + 1) // 2)
    rules.needs_any += [(None, content[hand::hands]) for hand in range(hands)]
    paired = set()
    for start, end in paired_marks(sentence):
        rules.tie(start, end)
        paired |= {start, end}
    for index, token in enumerate(tokens):
        qualifies = lexicon.qualifies_claim(token, sentence.language)
        if qualifies:
            rules.kept.add(index)
        has_next = index + 1 < len(tokens)
        if (token.is_stop or qualifies) and has_next and tokens[index + 1].is_word:
            rules.need(index, index + 1)
        if index in paired or (not token.is_word and index in rules.kept and not qualifies):
            continue
        if index and token.attachment in ("left", "both"):
            (rules.need if token.text in (",", ";", ":") else rules.tie)(index, index - 1)
        if has_next and token.attachment in ("right", "both") and not token.is_word:
            rules.tie(index, index + 1)
    return rules
