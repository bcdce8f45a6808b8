"""The speed of word graphs: the top 20 paths against NetworkX, and building against size.

Times are CPU time, the best of several runs, on sentences that are already analysed.
"""

from __future__ import annotations

import time
import tracemalloc
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from math import inf, isclose
from statistics import median

import networkx as nx

from core.fusion import END, START, WordGraph
from core.fusion.candidates.length_rule import MIN_WORDS
from core.text import Cluster

from .corpora import analyzer, argument_parser, load, print_table

_CORPORA = {"UCI headlines": "clusters/uci-headlines", "Opinosis": "clusters/opinosis-dev"}
_SIZES = (5, 20, 100, 500)
_GROWTH = ((50, 500), (200, 2_000))
_CLUSTERS = 5
_TOP = 20
_RUNS = 3


def of_size(clusters: Sequence[Cluster], size: int) -> list[Cluster]:
    """The first sentences of the largest clusters, or of several joined if none is that large."""
    largest = sorted(clusters, key=lambda cluster: -len(cluster.sentences))
    rows = [cluster.sentences for cluster in largest if len(cluster.sentences) >= size]
    rows = rows or [tuple(one for cluster in largest for one in cluster.sentences)]
    return [Cluster(sentences[:size]) for sentences in rows[:_CLUSTERS]]


def milliseconds(prepare: Callable[[], Callable[[], object]], runs: int = _RUNS) -> float:
    """The time of the function that `prepare` makes afresh for each run."""
    best = inf
    for _ in range(runs):
        run = prepare()
        start = time.process_time()
        run()
        best = min(best, time.process_time() - start)
    return 1000 * best


def with_costs(cluster: Cluster) -> WordGraph:
    graph = WordGraph(cluster)
    _ = graph.filippova_costs
    return graph


def yen(graph: nx.DiGraph) -> list[list[int]]:
    return list(islice(nx.shortest_simple_paths(graph, START, END, "cost"), _TOP))


def search_times(cluster: Cluster) -> tuple[float, ...]:
    """Each side has its costs ready. Ours gets a fresh graph, so it pays for its set-up."""
    graph = with_costs(cluster)
    peer = graph.to_networkx()
    for path, expected in zip(graph.shortest_paths(_TOP), yen(peer), strict=True):
        if not isclose(path.cost, nx.path_weight(peer, expected, "cost")):
            raise SystemExit("The two lists of paths have different costs.")
    ours = milliseconds(lambda: partial(with_costs(cluster).shortest_paths, _TOP))
    theirs = milliseconds(lambda: partial(yen, peer))
    under_rule = milliseconds(
        lambda: partial(with_costs(cluster).shortest_paths, _TOP, MIN_WORDS, True, True)
    )
    return len(graph.edges), theirs, ours, theirs / ours, under_rule


def search_rows(clusters: Sequence[Cluster]) -> Iterator[list[object]]:
    for size in _SIZES:
        edges, theirs, ours, ratios, under_rule = zip(
            *map(search_times, of_size(clusters, size)), strict=True
        )
        times = [f"{median(column):.2f}" for column in (theirs, ours, under_rule)]
        speed_up = f"{median(ratios):.0f} ({min(ratios):.0f})"
        yield [size, len(edges), f"{median(edges):.0f}", *times[:2], speed_up, times[2]]


def build_time(cluster: Cluster) -> float:
    return milliseconds(lambda: partial(with_costs, cluster), runs=5)


def build_rows(clusters: Sequence[Cluster]) -> Iterator[list[object]]:
    """The small time is the mean over the tenths of the large cluster, so the text is the same."""
    for small, large in _GROWTH:
        cluster = of_size(clusters, large)[0]
        tenths = [Cluster(cluster.sentences[at : at + small]) for at in range(0, large, small)]
        before, after = sum(map(build_time, tenths)) / len(tenths), build_time(cluster)
        tracemalloc.start()
        with_costs(cluster).shortest_paths(_TOP, MIN_WORDS, True, True)
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        figures = (before, after, after / before, peak)
        yield [f"{small} to {large:,}", *(f"{figure:.1f}" for figure in figures)]


def main() -> None:
    folder = argument_parser(__doc__).parse_args().corpora
    corpora = {
        title: [analyzer().cluster(record.item) for record in load(folder, name)]
        for title, name in _CORPORA.items()
    }
    print("Top 20 paths: medians over the clusters, with the least speed-up in brackets.\n")
    times = ["NetworkX, ms", "Wordpath, ms", "Speed-up", "Distinct, 8 words and a verb, ms"]
    print_table(
        ["Corpus", "Sentences", "Clusters", "Edges", *times],
        [[title, *row] for title, clusters in corpora.items() for row in search_rows(clusters)],
    )
    print("Building the graph and its costs. Peak memory is for the larger, with a search.\n")
    print_table(
        ["Corpus", "Sentences", "Smaller, ms", "Larger, ms", "Ratio", "Peak memory, MB"],
        [[title, *row] for title, clusters in corpora.items() for row in build_rows(clusters)],
    )


if __name__ == "__main__":
    main()
