"""Deciding which words of a cluster share a node."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Literal

from ..text import Sentence, Token

Merging = Literal["filippova", "word", "content-word"]
"""Filippova's rules; the paper's, by lower-case word alone; the paper's without stop words."""
NodeMap = list[list[int | None]]
"""The node of each token of each sentence, or None for a token that is left out."""

_FIRST_NODE = 2
_Key = tuple[str, str]
_SENTENCE_START: _Key = ("", "start")
_SENTENCE_END: _Key = ("", "end")


def merge(sentences: Sequence[Sentence], merging: Merging) -> NodeMap:
    """Number the nodes from 2, in time linear in the number of tokens."""
    if merging == "filippova":
        merger = _FilippovaMerger()
        keyed = zip(sentences, _keys(sentences), strict=True)
        return [list(merger.add(sentence.tokens, keys)) for sentence, keys in keyed]
    has_content = any(token.is_content for sentence in sentences for token in sentence.tokens)
    keep_all = merging == "word" or not has_content
    nodes: dict[str, int] = {}
    return [
        [
            nodes.setdefault(token.lower, _FIRST_NODE + len(nodes))
            if keep_all or token.is_content
            else None
            for token in sentence.tokens
        ]
        for sentence in sentences
    ]


def _keys(sentences: Sequence[Sentence]) -> list[list[_Key]]:
    """Each token's word and tag.

    Taggers often slip on headlines, and each slip would split a node. So a word takes the tag that
    it most often has beside the same content words.
    """
    votes: defaultdict[tuple[int, str, str], Counter[str]] = defaultdict(Counter)

    def ballots(tokens: Sequence[Token], index: int) -> list[Counter[str]]:
        return [
            votes[side, tokens[index].lower, tokens[index + side].lower]
            for side in (-1, 1)
            if 0 <= index + side < len(tokens) and tokens[index + side].is_content
        ]

    def key(tokens: Sequence[Token], index: int) -> _Key:
        token = tokens[index]
        if not token.is_word:
            # An opening quote is not a closing one, whatever the tagger says of either.
            return token.lower, token.attachment
        # The ballot with most votes decides, so that all who share it get the same tag.
        ballot = max(ballots(tokens, index), key=Counter.total, default={_tag(token): 1})
        return token.lower, max(ballot, key=lambda tag: (ballot[tag], tag))

    for sentence in sentences:
        for index, token in enumerate(sentence.tokens):
            for ballot in ballots(sentence.tokens, index):
                ballot[_tag(token)] += 1
    return [[key(one.tokens, index) for index in range(len(one))] for one in sentences]


def _tag(token: Token) -> str:
    """In a headline, names and common nouns cannot be told apart."""
    return "NOUN" if token.pos == "PROPN" else token.pos


class _FilippovaMerger:
    """Filippova (2010), section 3: merge on word and tag, never two words of one sentence."""

    def __init__(self) -> None:
        self._nodes: defaultdict[_Key, list[int]] = defaultdict(list)
        self._counts = [0] * _FIRST_NODE
        # How often each node of a word stood after, or before, a given neighbour.
        self._after: defaultdict[tuple[_Key, _Key], Counter[int]] = defaultdict(Counter)
        self._before: defaultdict[tuple[_Key, _Key], Counter[int]] = defaultdict(Counter)

    def add(self, tokens: Sequence[Token], token_keys: Sequence[_Key]) -> list[int]:
        keys = [_SENTENCE_START, *token_keys, _SENTENCE_END]
        is_stop = [False, *(token.is_stop for token in tokens), False]
        repeats = Counter(keys)
        mapped = [0] * len(tokens)
        taken: set[int] = set()

        def turn(index: int) -> tuple[int, int]:
            """Unambiguous content words go first, then the others, stop words and punctuation."""
            token, key = tokens[index], keys[index + 1]
            if not token.is_content:
                return (2 if token.is_word else 3), -overlap(index).total()
            if repeats[key] == 1 and len(self._nodes[key]) <= 1:
                return 0, 0
            return 1, -overlap(index).total()

        def overlap(index: int) -> Counter[int]:
            """For each node of this word, how often it had the neighbours that the word has."""
            token, key = tokens[index], keys[index + 1]
            left = self._after.get((key, keys[index]), Counter())
            right = self._before.get((key, keys[index + 2]), Counter())
            if token.is_word and token.is_stop:
                left = Counter() if is_stop[index] else left
                right = Counter() if is_stop[index + 2] else right
            return left + right

        for index in sorted(range(len(tokens)), key=turn):
            node = self._choose(tokens[index], keys[index + 1], overlap(index), taken)
            mapped[index] = node
            taken.add(node)
        for index, node in enumerate(mapped):
            self._counts[node] += 1
            self._after[keys[index + 1], keys[index]][node] += 1
            self._before[keys[index + 1], keys[index + 2]][node] += 1
        return mapped

    def _choose(self, token: Token, key: _Key, overlap: Counter[int], taken: set[int]) -> int:
        """The free node with most shared neighbours, then most words; else a new one."""
        options = self._nodes[key] if token.is_content else overlap
        free = [node for node in options if node not in taken]
        if free:
            return max(free, key=lambda node: (overlap[node], self._counts[node], -node))
        self._nodes[key].append(len(self._counts))
        self._counts.append(0)
        return self._nodes[key][-1]
