"""The bare shape of a graph, as the arrays that search needs. It knows nothing of words."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

START = 0
END = 1

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]
Nodes = tuple[int, ...]
"""A path as its nodes, without START and END."""


@dataclass(frozen=True)
class Rule:
    """What a path must meet to count as a sentence."""

    min_words: int = 0
    max_words: int | None = None
    need_verb: bool = False


class Network:
    """A directed graph from START to END whose other nodes may be words, and verbs.

    Costs are kept apart from it, as arrays in the order of `edges`.
    """

    def __init__(
        self, edges: Iterable[tuple[int, int]], is_word: Sequence[bool], is_verb: Sequence[bool]
    ) -> None:
        self.edges = sorted(edges)
        self.is_word = list(is_word)
        self.is_verb = list(is_verb)
        self.size = len(self.is_word)
        self.word_count = sum(self.is_word)
        self.edge_index = {edge: index for index, edge in enumerate(self.edges)}
        ends = np.array(self.edges, dtype=np.intp).reshape(-1, 2)
        self.sources: Integers = ends[:, 0].copy()
        self.targets: Integers = ends[:, 1].copy()

    def edges_of(self, nodes: Nodes) -> list[int]:
        """The indices of a path's edges, those from START and to END included."""
        return [self.edge_index[edge] for edge in pairwise((START, *nodes, END))]

    def cost_of(self, nodes: Nodes, costs: Floats) -> float:
        return float(costs[self.edges_of(nodes)].sum())

    def is_path(self, nodes: Nodes) -> bool:
        """Whether the nodes lead from START to END along edges, none of them twice."""
        steps = pairwise((START, *nodes, END))
        return len(set(nodes)) == len(nodes) and all(edge in self.edge_index for edge in steps)

    def words_in(self, nodes: Nodes) -> int:
        return sum(map(self.is_word.__getitem__, nodes))

    def meets(self, nodes: Nodes, rule: Rule) -> bool:
        words = self.words_in(nodes)
        return (
            words >= rule.min_words
            and (rule.max_words is None or words <= rule.max_words)
            and (not rule.need_verb or any(self.is_verb[node] for node in nodes))
        )

    @cached_property
    def longest_wordless_run(self) -> int:
        """No path has more nodes in a row that are not words."""
        wordless = {node for node in range(2, self.size) if not self.is_word[node]}
        after: defaultdict[int, list[int]] = defaultdict(list)
        for source, target in self.edges:
            if source in wordless and target in wordless:
                after[source].append(target)
        # Peel off the nodes that nothing leads to. Those left lie on or beyond a cycle.
        waiting = Counter(target for targets in after.values() for target in targets)
        run, front = 0, wordless - waiting.keys()
        while front:
            reached = [target for source in front for target in after[source]]
            waiting.subtract(reached)
            run, front = run + 1, {target for target in reached if not waiting[target]}
        return run + len(+waiting)
