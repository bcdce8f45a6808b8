"""Groups of related sentences in a topic, and their fusions: where the two papers join."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from math import sqrt

from ...fusion import WordGraph
from ...fusion.candidates.faults import faults
from ...fusion.candidates.pool import cheap_paths
from ...fusion.search.network import Nodes
from ...text import Cluster, Topic
from ..summaries import Wording

_LEAST_COSINE = 0.35
_FEWEST_SHARED = 2


def related_groups(topic: Topic, seeds: Iterable[int], largest: int) -> Iterator[list[int]]:
    """For each seed that no earlier group holds: it, then the free sentences most like it.

    Likeness is the cosine of two sentences' sets of content stems. Each group costs one pass over
    the topic, and may hold its seed alone.
    """
    free = {
        number: {token.stem for token in sentence.tokens if token.is_content}
        for number, sentence in enumerate(topic.sentences)
    }
    for seed in seeds:
        if (stems := free.pop(seed, None)) is None:
            continue
        cosines = {
            number: shared / sqrt(len(stems) * len(other))
            for number, other in free.items()
            if (shared := len(stems & other)) >= _FEWEST_SHARED
        }
        related = [number for number, cosine in cosines.items() if cosine >= _LEAST_COSINE]
        members = sorted(related, key=cosines.__getitem__, reverse=True)[: largest - 1]
        for number in members:
            del free[number]
        yield [seed, *members]


def graph_of(topic: Topic, group: Sequence[int]) -> WordGraph:
    return WordGraph(Cluster(tuple(topic.sentences[number] for number in group)))


def wording_of(graph: WordGraph, group: Sequence[int], nodes: Nodes) -> Wording:
    return tuple((group[member], index) for member, index in graph.positions_of(nodes))


def sound_fusions(topic: Topic, group: Sequence[int]) -> Iterator[Wording]:
    """The faultless paths of a group's word graph that switch once between two sentences."""
    graph = graph_of(topic, group)
    for nodes in cheap_paths(graph):
        wording = wording_of(graph, group, nodes)
        if len({number for number, _ in wording}) == 2 and not faults(graph, nodes):
            yield wording
