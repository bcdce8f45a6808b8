"""Deciding which words of a cluster share a node."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Literal

from ...text import Sentence, Token

Merging = Literal["filippova", "word", "content-word"]
"""Filippova's rules; the paper's, by lower-case word alone; the paper's without stop words."""
NodeMap = list[list[int | None]]
"""The node of each token of each sentence, or None for a token that is left out."""

_FIRST_NODE = 2
_MOST_OPTIONS = 100
"""Nodes that a token chooses among. Without a limit, one word repeated takes quadratic time."""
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
        self._after: defaultdict[tuple[_Key, _Key], dict[int, int]] = defaultdict(dict)
        self._before: defaultdict[tuple[_Key, _Key], dict[int, int]] = defaultdict(dict)

    def add(self, tokens: Sequence[Token], token_keys: Sequence[_Key]) -> list[int]:
        keys = [_SENTENCE_START, *token_keys, _SENTENCE_END]
        is_stop = [False, *(token.is_stop for token in tokens), False]
        repeats = Counter(keys)
        mapped = [0] * len(tokens)
        taken: set[int] = set()

        overlaps = [
            self._overlap(token, keys[index : index + 3], is_stop[index : index + 3])
            for index, token in enumerate(tokens)
        ]

        def turn(index: int) -> tuple[int, int]:
            """Unambiguous content words go first, then the others, stop words and punctuation."""
            token, key = tokens[index], keys[index + 1]
            if not token.is_content:
                return (2 if token.is_word else 3), -sum(overlaps[index].values())
            if repeats[key] == 1 and len(self._nodes[key]) <= 1:
                return 0, 0
            return 1, -sum(overlaps[index].values())

        for index in sorted(range(len(tokens)), key=turn):
            node = self._choose(tokens[index], keys[index + 1], overlaps[index], taken)
            mapped[index] = node
            taken.add(node)
        for left, key, right, node in zip(keys, token_keys, keys[2:], mapped, strict=False):
            self._counts[node] += 1
            for seen in (self._after[key, left], self._before[key, right]):
                if node in seen or len(seen) < _MOST_OPTIONS:
                    seen[node] = seen.get(node, 0) + 1
        return mapped

    def _overlap(self, token: Token, keys: list[_Key], is_stop: list[bool]) -> dict[int, int]:
        """For each node of the middle word of three, how often it had the same neighbours."""
        left, key, right = keys
        needs_content = token.is_word and token.is_stop
        overlap: dict[int, int] = {}
        if not (needs_content and is_stop[0]):
            overlap.update(self._after[key, left])
        if not (needs_content and is_stop[2]):
            for node, count in self._before[key, right].items():
                overlap[node] = overlap.get(node, 0) + count
        return overlap

    def _choose(self, token: Token, key: _Key, overlap: dict[int, int], taken: set[int]) -> int:
        """The free node with most shared neighbours, then most words; else a new one."""
        options = self._nodes[key][:_MOST_OPTIONS] if token.is_content else overlap
        free = [node for node in options if node not in taken]
        if free:
            return max(free, key=lambda node: (overlap.get(node, 0), self._counts[node], -node))
        self._nodes[key].append(len(self._counts))
        self._counts.append(0)
        return self._nodes[key][-1]
