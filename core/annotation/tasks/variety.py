"""Choosing, from a model's ranking, candidates that differ enough to be worth reading."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from ...fusion import Path

# (The share of words by which any two must differ, how many may have one length.) A later round
# only fills the places that an earlier one left.
_ROUNDS = ((0.3, 2), (0.2, 4), (0.0, 20))
_FEWEST_OTHER_WORDS = 2


def varied(ranked: Sequence[Path], count: int) -> list[Path]:
    """The best of those that the guards let pass, in the same order."""
    words = [Counter(path.graph.spelling(path.nodes)) for path in ranked]
    sizes = [one.total() for one in words]
    chosen: list[int] = []

    def differ(a: int, b: int, share: float) -> bool:
        longer = max(sizes[a], sizes[b])
        return longer - (words[a] & words[b]).total() >= max(_FEWEST_OTHER_WORDS, share * longer)

    for share, of_one_length in _ROUNDS:
        for at, path in enumerate(ranked):
            if (
                len(chosen) < count
                and sizes[at]
                and sum(sizes[other] == sizes[at] for other in chosen) < of_one_length
                and all(at != other and differ(at, other, share) for other in chosen)
                and not path.refusal
            ):
                chosen.append(at)
    return [ranked[at] for at in sorted(chosen)]
