"""How like other sentences the words of a path are: inputs, labels or references."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from .graph.word_graph import WordGraph
from .search.network import Nodes

Stems = tuple[str, ...]

# Word pairs stand for fluency and order, which single words cannot see.
_WEIGHT_OF_PAIRS = 1 / 3


def path_stems(graph: WordGraph, nodes: Nodes) -> Stems:
    return tuple(filter(None, map(graph.stems.__getitem__, nodes)))


class Target:
    """The sentences that an answer should resemble: one label, or a cluster's references."""

    def __init__(self, sentences: Sequence[Stems]) -> None:
        self.sentences = [stems for stems in sentences if stems]
        self._words = [Counter(stems) for stems in self.sentences]
        self._pairs = [Counter(pairwise(stems)) for stems in self.sentences]

    def word_share(self, stem: str) -> float:
        return sum(stem in words for words in self._words) / len(self._words)

    def pair_share(self, first: str, second: str) -> float:
        return sum((first, second) in pairs for pairs in self._pairs) / len(self._pairs)

    def similarity(self, stems: Stems) -> float:
        """A blend of the F1 of words and of word pairs, from 0 to 1."""
        words = _f1(Counter(stems), self._words)
        pairs = _f1(Counter(pairwise(stems)), self._pairs) if len(stems) > 1 else words
        return (1 - _WEIGHT_OF_PAIRS) * words + _WEIGHT_OF_PAIRS * pairs


def _f1(found: Counter[Any], wanted: Sequence[Counter[Any]]) -> float:
    shared = sum(min(found[key], other[key]) for other in wanted for key in found.keys() & other)
    size = found.total() * len(wanted) + sum(other.total() for other in wanted)
    return 2 * shared / size if size else 0.0
