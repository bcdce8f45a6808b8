"""Grouping headlines by event, against the STORY column of the UCI News Aggregator file.

    python -m benchmarks.grouping CORPORA [--tune]

The stories are halved by a hash of their names. `--tune` tries settings on one half alone.
"""

from __future__ import annotations

import csv
import hashlib
import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from math import comb

from sklearn.cluster import AgglomerativeClustering
from sklearn.feature_extraction.text import TfidfVectorizer

from core.summary.events import LAST_BAR, group_by_event
from core.text import tokenize

from .corpora import argument_parser

MIN_SIZE = 5
Headlines = Sequence[tuple[str, str]]
"""Each with its story."""
Grouper = Callable[[list[str]], list[list[int]]]


def ours(texts: list[str], last_bar: float = LAST_BAR) -> list[list[int]]:
    return group_by_event([tokenize(text) for text in texts], last_bar=last_bar)


def average_linkage(texts: list[str], distance: float) -> list[list[int]]:
    vectors = TfidfVectorizer(stop_words="english", binary=True).fit_transform(texts)
    clustering = AgglomerativeClustering(
        None, metric="precomputed", linkage="average", distance_threshold=distance
    )
    clusters: dict[int, list[int]] = {}
    for index, name in enumerate(clustering.fit_predict(1 - (vectors @ vectors.T).toarray())):
        clusters.setdefault(name, []).append(index)
    return list(clusters.values())


def pairs(names: Iterable[Hashable]) -> int:
    return sum(comb(count, 2) for count in Counter(names).values())


def row(name: str, headlines: Headlines, grouper: Grouper) -> str:
    """Headlines in clusters that are too small pair with nothing, so they cost recall."""
    start = time.perf_counter()
    found = [one for one in grouper([text for text, _ in headlines]) if len(one) >= MIN_SIZE]
    seconds = time.perf_counter() - start
    placed = [(number, headlines[index][1]) for number, one in enumerate(found) for index in one]
    precision = pairs(placed) / pairs(number for number, _ in placed)
    recall = pairs(placed) / pairs(story for _, story in headlines)
    f1 = 2 * precision * recall / (precision + recall)
    return (
        f"| {name} | {100 * precision:.1f} | {100 * recall:.1f} | {100 * f1:.1f} | {len(found)} "
        f"| {len(placed) / len(headlines):.0%} | {seconds:.2f} |"
    )


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--tune", action="store_true")
    args = parser.parse_args()
    with (args.corpora / "raw" / "uci-news.csv").open(encoding="utf-8", newline="") as file:
        headlines = [(one["TITLE"], one["STORY"]) for one in csv.DictReader(file) if one["STORY"]]
    tuning, held_out = (
        [one for one in headlines if hashlib.sha256(one[1].encode()).digest()[0] % 2 == half]
        for half in (0, 1)
    )
    ours([text for text, _ in tuning[:100]])
    print("| Grouping | Precision | Recall | F1 | Clusters | Headlines kept | Seconds |")
    print("|---|---|---|---|---|---|---|")
    if args.tune:
        for bar in (0.1, 0.15, 0.175, 0.2, 0.22, 0.3):
            print(row(f"Wordpath {bar}", tuning, partial(ours, last_bar=bar)))
        for distance in (0.9, 0.93, 0.95, 0.97, 0.98, 0.99):
            print(row(f"linkage {distance}", tuning, partial(average_linkage, distance=distance)))
        return
    for name, part in (("held-out half", held_out), ("whole file", headlines)):
        name += f" ({len({story for _, story in part})} stories)"
        print(row(f"Wordpath, {name}", part, ours))
        print(row(f"Average linkage, {name}", part, partial(average_linkage, distance=0.97)))


if __name__ == "__main__":
    main()
