"""How near one another two words stand in the sentences: a term of Filippova's costs."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import inf

from ..search.network import END, START, Nodes


def closeness_of(edges: Iterable[tuple[int, int]], routes: Sequence[Nodes]) -> list[float]:
    """For each edge, the sum over sentences of 1 / the shortest distance forward along it."""
    offsets: defaultdict[int, dict[int, list[int]]] = defaultdict(dict)
    for sentence, route in enumerate(routes):
        for offset, node in enumerate((START, *route, END)):
            offsets[node].setdefault(sentence, []).append(offset)
    return [_closeness(offsets[source], offsets[target]) for source, target in edges]


def _closeness(sources: dict[int, list[int]], targets: dict[int, list[int]]) -> float:
    """Each argument gives, by sentence, the offsets at which a node stands."""
    total = 0.0
    for sentence in sources.keys() & targets.keys():
        starts, ends = sources[sentence], targets[sentence]
        gap = inf
        for start in starts:
            if start < ends[-1]:
                gap = min(gap, ends[bisect_right(ends, start)] - start)
        total += 1 / gap
    return total
