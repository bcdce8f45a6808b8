"""The nodes of a word graph, and the way back from them to the cluster's tokens."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from ...text import Cluster, Position, Token
from ..search.network import Nodes
from .merging import NodeMap


@dataclass(frozen=True)
class Node:
    token: Token | None
    """The most typical of the tokens that were merged into it; None for START and END."""
    word: str
    """Its commonest spelling, in natural case."""
    occurrences: tuple[Position, ...]


def collect_nodes(cluster: Cluster, node_at: NodeMap) -> list[Node]:
    """START, END, and then each node in the order of its number."""
    occurrences: dict[int, list[Position]] = {}
    for sentence, row in enumerate(node_at):
        for index, node in enumerate(row):
            if node is not None:
                occurrences.setdefault(node, []).append((sentence, index))
    nodes = [Node(None, "Start", ()), Node(None, "End", ())]
    for _, positions in sorted(occurrences.items()):
        tokens = cluster.tokens_at(positions)
        typical = tokens[0]
        if len(tokens) > 1:
            forms = Counter((token.is_verb, token.cased) for token in tokens)
            typical = max(tokens, key=lambda one: (forms[one.is_verb, one.cased], one.is_verb))
        nodes.append(Node(typical, typical.cased, tuple(positions)))
    return nodes


def in_fewest_runs(path: Nodes, nodes: Sequence[Node], node_at: NodeMap) -> tuple[Position, ...]:
    """A token for each node of a path, staying in one sentence for as long as any allows."""
    positions: list[Position] = []
    while len(positions) < len(path):
        done = len(positions)
        starts: Iterable[Position] = nodes[path[done]].occurrences
        length = 1
        while done + length < len(path):
            wanted = [path[done + length]]
            longer = [
                (sentence, index)
                for sentence, index in starts
                if node_at[sentence][index + length : index + length + 1] == wanted
            ]
            if not longer:
                break
            starts, length = longer, length + 1
        sentence, index = next(iter(starts))
        positions += [(sentence, index + offset) for offset in range(length)]
    return tuple(positions)


def in_one_sentence(
    path: Nodes, nodes: Sequence[Node], node_at: NodeMap
) -> Iterator[tuple[Position, ...]]:
    """The tokens of each sentence that has all the nodes of a path, in order."""
    wanted = set(path)
    for sentence, _ in min([nodes[node].occurrences for node in path], key=len):
        row = node_at[sentence]
        if wanted.issubset(row):
            indices = [index for index, node in enumerate(row) if node in wanted]
            if tuple(row[index] for index in indices) == path:
                yield tuple((sentence, index) for index in indices)
