"""The word graph of a cluster, and the sentences that its paths spell."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from itertools import pairwise
from typing import TYPE_CHECKING, TypeVar, cast

import numpy as np

from ...errors import WordpathError
from ...grammar import Sources
from ...text import Cluster, Position, Token, write
from ..search.a_star import Found, cheapest_paths
from ..search.network import END, START, Floats, Network, Nodes, Rule
from .closeness import closeness_of
from .merging import Merging, merge
from .nodes import collect_nodes, in_fewest_runs, in_one_sentence

if TYPE_CHECKING:
    import networkx as nx

_Value = TypeVar("_Value")
_RECALLED = 6


@dataclass(frozen=True)
class Path:
    """A way through a word graph, read as a sentence."""

    graph: WordGraph = field(repr=False, compare=False)
    nodes: Nodes
    cost: float

    @cached_property
    def positions(self) -> tuple[Position, ...]:
        return self.graph.positions_of(self.nodes)

    @property
    def tokens(self) -> list[Token]:
        return self.graph.cluster.tokens_at(self.positions)

    @cached_property
    def text(self) -> str:
        return write(self.tokens)

    @property
    def words(self) -> int:
        return self.graph.network.words_in(self.nodes)

    @property
    def allowed(self) -> bool:
        """Whether the guards let this sentence pass."""
        return self.graph.allows(self.nodes)

    @property
    def refusal(self) -> str:
        """Why the guards refuse this sentence, or "" if they do not."""
        return self.graph.refusal(self.positions)


class Paths(list[Path]):
    """A list of paths, best first, that says how far it can be trusted."""

    def __init__(
        self, paths: Iterable[Path] = (), *, exact: bool = True, relaxed: bool = False
    ) -> None:
        super().__init__(paths)
        self.exact = exact
        """False if the search met its work limit, so that a better list may exist."""
        self.relaxed = relaxed
        """True if some of them break the length or verb rule, because too few paths meet it."""


class WordGraph:
    """Related sentences with their shared words merged (Filippova 2010).

    Every sentence is a path from START (node 0) to END (node 1), and so is every splice of them at
    a shared word. The graph may have cycles. Build one from raw text with `word_graph`.
    """

    def __init__(self, cluster: Cluster, merging: Merging = "filippova") -> None:
        self.cluster = cluster
        self.merging = merging
        self._node_at = merge(cluster.sentences, merging)
        self.routes: list[Nodes] = [
            tuple(node for node in row if node is not None) for row in self._node_at
        ]
        """The nodes that each sentence goes through."""
        self.nodes = collect_nodes(cluster, self._node_at)
        steps = Counter(
            step
            for route in filter(None, self.routes)
            for step in pairwise((START, *route, END))
            if step[0] != step[1]
        )
        tokens = [node.token for node in self.nodes]
        self.network = Network(
            steps,
            is_word=[token is not None and token.is_word for token in tokens],
            is_verb=[token is not None and token.is_verb for token in tokens],
        )
        self.edges = self.network.edges
        self.edge_counts = [steps[edge] for edge in self.edges]
        self.node_counts = [len(node.occurrences) for node in self.nodes]
        self.node_counts[START] = self.node_counts[END] = len(cluster.sentences)
        self.stems = [token.stem if token and token.is_word else "" for token in tokens]
        """The stem of each node that is a word."""
        self.tagged = any(sentence.tagged for sentence in cluster.sentences)
        self._sources = Sources(cluster.sentences)
        self._allowed: dict[Nodes, bool] = {}
        self._positions: dict[Nodes, tuple[Position, ...]] = {}
        self._remembered: dict[object, object] = {}
        self._spellings = [token.lower if token and token.is_word else "" for token in tokens]

    def shortest_paths(
        self,
        k: int = 20,
        min_words: int = 0,
        need_verb: bool = False,
        distinct: bool = False,
        *,
        max_words: int | None = None,
        costs: Floats | None = None,
    ) -> Paths:
        """The `k` cheapest paths that repeat no node, cheapest first; fewer if fewer exist.

        Costs are Filippova's, or `costs`: one for each of `edges`, of any sign. With `distinct`,
        only the cheapest of the paths that have the same words is listed. `need_verb` asks
        nothing of untagged text. Without a rule this is the list of Yen (1971).

        The time is about (words + k) x edges. Hard cases stop at a work limit, and the list's
        `exact` is then False. It still holds a path if any input sentence meets the rule.

        >>> graph = word_graph(["Orla buys Tindle today", "Rich Orla buys Tindle"])
        >>> [path.text for path in graph.shortest_paths(20, min_words=5)]
        ['Rich Orla buys Tindle today']
        """
        if k < 1:
            raise WordpathError(f"Asked for {k} paths. Ask for one or more.")
        rule = Rule(max(min_words, 0), max_words, need_verb and self.tagged)
        costs = self.filippova_costs if costs is None else np.asarray(costs, dtype=float)
        if costs.shape != (len(self.edges),) or not np.isfinite(costs).all():
            raise WordpathError(
                f"The costs do not fit the graph. Give a finite number for each of its "
                f"{len(self.edges)} edges, in the order of `edges`."
            )
        return self.search(costs, k, rule, distinct=distinct)

    def search(
        self,
        costs: Floats,
        k: int,
        rule: Rule,
        find: Callable[..., Found] = cheapest_paths,
        *,
        distinct: bool = True,
    ) -> Paths:
        """The paths that a decoder finds, filled up with inputs if it was cut short."""
        spelling = self.spelling if distinct else None
        found = find(self.network, costs, k, rule, spelling=spelling)
        if found.exact or len(found.paths) == k:
            return self.paths(found)
        inputs = [
            (self.network.cost_of(route, costs), route)
            for route in self.routes
            if self.network.is_path(route) and self.network.meets(route, rule)
        ]
        best: dict[object, tuple[float, Nodes]] = {}
        for cost, nodes in sorted(found.paths + inputs):
            best.setdefault(spelling(nodes) if spelling else nodes, (cost, nodes))
        return self.paths(Found(list(best.values())[:k], exact=False))

    def to_networkx(self, costs: Floats | None = None) -> nx.DiGraph:
        """A copy with a "word" and "count" on each node, a "cost" and "count" on each edge, and
        the two terminal nodes in `graph["start"]` and `graph["end"]`.

        >>> network = word_graph(["Orla buys Tindle", "Orla sells Tindle"]).to_networkx()
        >>> [network.nodes[node] for node in network.successors(network.graph["start"])]
        [{'word': 'Orla', 'count': 2}]
        """
        import networkx as nx

        graph = nx.DiGraph(start=START, end=END)
        for index, node in enumerate(self.nodes):
            graph.add_node(index, word=node.word, count=self.node_counts[index])
        costs = self.filippova_costs if costs is None else costs
        for edge, cost, count in zip(self.edges, costs.tolist(), self.edge_counts, strict=True):
            graph.add_edge(*edge, cost=cost, count=count)
        return graph

    @cached_property
    def frequencies(self) -> tuple[Floats, Floats, Floats]:
        """#a, #b and #ab, for each edge from a to b."""
        counts, network = np.array(self.node_counts, dtype=float), self.network
        return counts[network.sources], counts[network.targets], np.array(self.edge_counts, float)

    @cached_property
    def frequency_costs(self) -> Floats:
        """(#a + #b) / #ab: what Tzouridis and Brefeld take as Filippova's costs."""
        first, second, both = self.frequencies
        return (first + second) / both

    @cached_property
    def filippova_costs(self) -> Floats:
        """Her equation 4: (#a + #b) / (sum of 1 / distance from a forward to b) / (#a x #b)."""
        first, second, _ = self.frequencies
        return (first + second) / self.closeness / (first * second)

    @cached_property
    def closeness(self) -> list[float]:
        """For each edge, the sum over sentences of 1 / distance in her equation."""
        return closeness_of(self.edges, self.routes)

    def refusal(self, positions: Iterable[Position]) -> str:
        """Why the guards refuse the sentence of these tokens, or "" if they do not."""
        return self._sources.refusal(tuple(positions))

    def allows(self, nodes: Nodes) -> bool:
        """Whether the guards let a path pass."""
        if nodes not in self._allowed:
            self._allowed[nodes] = self._sources.allows(self.positions_of(nodes))
        return self._allowed[nodes]

    def merged_by(self, merging: Merging) -> WordGraph:
        """The same cluster's graph under another rule for merging words."""
        if merging != self.merging and merging not in self._remembered:
            self._remembered[merging] = WordGraph(self.cluster, merging)
        return cast(WordGraph, self._remembered.get(merging, self))

    def remembered(self, compute: Callable[[WordGraph], _Value]) -> _Value:
        """`compute(self)`, worked out once. Features outlive the model that asked for them."""
        if compute not in self._remembered:
            self._remembered[compute] = compute(self)
        return cast(_Value, self._remembered[compute])

    def recalled(self, compute: Callable[..., _Value], *arguments: Hashable) -> _Value:
        """`compute(self, *arguments)`, kept for the last few arguments: folds ask the same."""
        if compute not in self._remembered:
            self._remembered[compute] = lru_cache(_RECALLED)(partial(compute, self))
        return cast(Callable[..., _Value], self._remembered[compute])(*arguments)

    def paths(self, found: Found) -> Paths:
        return Paths((Path(self, nodes, cost) for cost, nodes in found.paths), exact=found.exact)

    def spelling(self, nodes: Nodes) -> tuple[str, ...]:
        """A path's words, without case or punctuation: what makes two sentences distinct."""
        return tuple(filter(None, map(self._spellings.__getitem__, nodes)))

    def nodes_at(self, positions: Iterable[Position]) -> Nodes:
        """The nodes of tokens, leaving out any that the graph does not hold."""
        nodes = (self._node_at[sentence][index] for sentence, index in positions)
        return tuple(node for node in nodes if node is not None)

    def positions_of(self, nodes: Nodes) -> tuple[Position, ...]:
        """Tokens that spell a path: those of a sentence that it truly shortens, or else in as
        few runs from single sentences as there can be.
        """
        nodes = tuple(nodes)
        if nodes not in self._positions:
            runs = in_fewest_runs(nodes, self.nodes, self._node_at)
            if len({number for number, _ in runs}) > 1:
                within = in_one_sentence(nodes, self.nodes, self._node_at)
                runs = next(filter(self._sources.shortens, within), runs)
            self._positions[nodes] = runs
        return self._positions[nodes]
