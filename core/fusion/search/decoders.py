"""The ways to find the cheapest paths, as one table by name."""

from __future__ import annotations

from typing import Protocol

from ...errors import WordpathError
from .a_star import Found, Spelling, cheapest_paths
from .ilp import integer_program_paths
from .network import Floats, Network, Rule
from .yen import yen_paths


class PathFinder(Protocol):
    """Gives the `k` cheapest paths that meet the rule and repeat no node."""

    def __call__(
        self, network: Network, costs: Floats, k: int, rule: Rule, *, spelling: Spelling | None
    ) -> Found: ...


DECODERS: dict[str, PathFinder] = {
    "search": cheapest_paths,
    "ilp": integer_program_paths,
    "yen": yen_paths,
}


def find_decoder(name: str) -> PathFinder:
    if name not in DECODERS:
        raise WordpathError(f"There is no decoder {name!r}. Use: {', '.join(DECODERS)}.")
    return DECODERS[name]
