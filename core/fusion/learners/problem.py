"""Learning shortest paths as a structured prediction problem: features, loss and inference.

The perceptron and the SVM share all of it. An edge costs w . phi(edge), so a path costs w . Phi,
where Phi is the sum of its edges' features (Tzouridis and Brefeld, section 3.1).
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ..features.table import EdgeFeatures
from ..search.a_star import Found, cheapest_paths
from ..search.decoders import find_decoder
from ..search.network import Floats, Network, Nodes, Rule

Decoder = Callable[[Network, Floats, Rule], Found]

# Training tolerates a path that is nearly best, and meets many hard costs on its way.
_TRAINING_WORK_LIMIT = 2_000


def search_decoder(network: Network, costs: Floats, rule: Rule) -> Found:
    return cheapest_paths(network, costs, 1, rule, work_limit=_TRAINING_WORK_LIMIT)


def training_decoder(name: str) -> Decoder:
    """One of `DECODERS`, asked for the single cheapest path."""
    if name == "search":
        return search_decoder
    find = find_decoder(name)
    return lambda network, costs, rule: find(network, costs, 1, rule, spelling=None)


@dataclass(frozen=True)
class Loss:
    """A loss that adds up over a path's edges, so that inference can include it."""

    constant: float
    by_edge: Floats


def hamming_loss(network: Network, gold: Nodes) -> Loss:
    """Half the number of edges that only one of two paths has (section 3.2).

    The paper's equation 8 equals this only for paths of equal length.
    """
    edges = network.edges_of(gold)
    by_edge = np.full(len(network.edges), 0.5)
    by_edge[edges] = -0.5
    return Loss(len(edges) / 2, by_edge)


def overlap_loss(network: Network, gold: Nodes, stems: Sequence[str]) -> Loss:
    """The gold path's words that a path misses, and the other words that it has, per gold word."""
    wanted = {stems[node] for node in gold}
    by_node = np.array([float(stem != "" and stem not in wanted) for stem in stems])
    by_node[[node for node in gold if stems[node]]] = -1.0
    return Loss(1.0, by_node[network.targets] / max(network.words_in(gold), 1))


@dataclass(frozen=True)
class Example:
    """One graph with its gold path, and the rule that the gold's rivals must meet."""

    network: Network
    features: EdgeFeatures
    gold: Nodes
    loss: Loss
    rule: Rule = Rule()
    rivals: Sequence[Nodes] = ()
    """Paths known to compete, such as those that the annotator passed over."""
    decoder: Decoder = search_decoder

    def decode(self, weights: Floats) -> Nodes:
        return self._cheapest(self.features.costs(weights))

    def most_violated(self, weights: Floats) -> Nodes:
        """Loss-augmented inference (proposition 1): the path that is both cheap and wrong."""
        return self._cheapest(self.features.costs(weights) - self.loss.by_edge)

    def compare(self, nodes: Nodes, size: int) -> tuple[Floats, float]:
        """A path's features less the gold path's, and its loss."""
        edges = self.network.edges_of(nodes)
        gold = self.features.total(self.network.edges_of(self.gold), size)
        loss = self.loss.constant + float(self.loss.by_edge[edges].sum())
        return self.features.total(edges, size) - gold, loss

    def _cheapest(self, costs: Floats) -> Nodes:
        found = self.decoder(self.network, costs, self.rule)
        return found.paths[0][1] if found.paths else self.gold
