"""How far annotators agree. Each item is given as a mapping from annotator to answer."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations, pairwise
from typing import Any

Mask = Sequence[int]
Words = tuple[str, ...]
"""A path as its words. No words stands for "none is good"."""
Edges = frozenset[tuple[str, str, int]]
Figures = dict[str, Any]

_NO_OVERLAP = "No item has been labelled by two annotators."
_NO_VARIATION = "Every token got the same decision, so chance alone explains the agreement."


def deletion_agreement(items: Iterable[Mapping[str, Mask]]) -> Figures:
    """Krippendorff's nominal alpha, with a token as the unit, and the mean F1 of kept tokens.

    The figures are given overall, for each of the "pairs", and for each of the "annotators" over
    the pairs that they are in. One that is undefined is None, and "reason" says why.

    >>> round(deletion_agreement([{"a": (1, 1, 0, 0), "b": (1, 0, 0, 0)}])["alpha"], 3)
    0.533
    """
    tallies = _Tallies()
    for number, masks in enumerate(items):
        packed = {name: _packed(mask) for name, mask in masks.items()}
        for first, second in combinations(sorted(masks), 2):
            one, other = packed[first], packed[second]
            sums = {
                "f1": _f1(one, other),
                "values": 2 * len(masks[first]),
                "kept": one.bit_count() + other.bit_count(),
                "differing": (one ^ other).bit_count(),
            }
            tallies.pairs[first, second].add(number, sums)
            # In the coincidence matrix, a pair among m annotators weighs 1 / (m - 1).
            weighted = {name: value / (len(masks) - 1) for name, value in sums.items()}
            tallies.overall.add(number, weighted | {"f1": sums["f1"]})
    return tallies.figures(_deletion_figures)


def path_agreement(items: Iterable[Mapping[str, Words]]) -> Figures:
    """The share of pairs that chose the same words, and their mean edge overlap.

    The layout is that of `deletion_agreement`.
    """
    tallies = _Tallies()
    for number, paths in enumerate(items):
        edges = {words: _edges(words) for words in set(paths.values())}
        for first, second in combinations(sorted(paths), 2):
            one, other = paths[first], paths[second]
            sums = {"exact": one == other, "edge_overlap": _dice(edges[one], edges[other])}
            tallies.pairs[first, second].add(number, sums)
            tallies.overall.add(number, sums)
    return tallies.figures(_path_figures)


def edge_overlap(one: Words, other: Words) -> float:
    """The F1 of two paths' steps from word to word, those from the start and to the end too."""
    return 1.0 if one == other else _dice(_edges(one), _edges(other))


def kept_token_f1(one: Mask, other: Mask) -> float:
    """The F1 of two masks' kept tokens. Unlike `kept_word_f1`, it counts punctuation."""
    return _f1(_packed(one), _packed(other))


@dataclass
class _Tally:
    """Sums over comparisons, each of two answers on one item."""

    items: set[int] = field(default_factory=set)
    comparisons: int = 0
    sums: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))

    def add(self, item: int, sums: Mapping[str, float]) -> None:
        self.items.add(item)
        self.comparisons += 1
        for name, value in sums.items():
            self.sums[name] += value

    def absorb(self, other: _Tally) -> None:
        self.items |= other.items
        self.comparisons += other.comparisons
        for name, value in other.sums.items():
            self.sums[name] += value

    def mean(self, name: str) -> float | None:
        return self.sums[name] / self.comparisons if self.comparisons else None


class _Tallies:
    def __init__(self) -> None:
        self.overall = _Tally()
        self.pairs: defaultdict[tuple[str, str], _Tally] = defaultdict(_Tally)

    def figures(self, of: Callable[[_Tally], Figures]) -> Figures:
        annotators: defaultdict[str, _Tally] = defaultdict(_Tally)
        for pair, tally in self.pairs.items():
            for name in pair:
                annotators[name].absorb(tally)
        return of(self.overall) | {
            "pairs": [
                {"annotators": [*pair]} | of(self.pairs[pair]) for pair in sorted(self.pairs)
            ],
            "annotators": [
                {"annotator": name} | of(annotators[name]) for name in sorted(annotators)
            ],
        }


def _deletion_figures(tally: _Tally) -> Figures:
    values, kept = round(tally.sums["values"]), round(tally.sums["kept"])
    by_chance = kept * (values - kept)
    alpha = 1 - (values - 1) * tally.sums["differing"] / by_chance if by_chance else None
    reason = None if by_chance else _NO_VARIATION if tally.items else _NO_OVERLAP
    return {"alpha": alpha, "f1": tally.mean("f1"), "items": len(tally.items), "reason": reason}


def _path_figures(tally: _Tally) -> Figures:
    return {
        "exact": tally.mean("exact"),
        "edge_overlap": tally.mean("edge_overlap"),
        "items": len(tally.items),
        "reason": None if tally.items else _NO_OVERLAP,
    }


def _packed(mask: Mask) -> int:
    """One set bit for each kept token, so that two masks are compared in one operation."""
    return int.from_bytes(bytes(mask))


def _f1(one: int, other: int) -> float:
    kept = one.bit_count() + other.bit_count()
    return 2 * (one & other).bit_count() / kept if kept else 1.0


def _edges(words: Words) -> Edges:
    """A step that is taken twice is two edges."""
    steps = Counter(pairwise(("", *words, "")))
    return frozenset((*step, time) for step, count in steps.items() for time in range(count))


def _dice(one: Edges, other: Edges) -> float:
    return 2 * len(one & other) / (len(one) + len(other))
