"""What an annotator gets to choose from: a cluster's word graph, and candidates in order."""

from __future__ import annotations

import hashlib
import json
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from threading import Lock
from typing import cast

from ...errors import WordpathError
from ...fusion import END, START, Path, Paths, WordGraph, candidates
from ...fusion.candidates.shortened import shortened_inputs
from ...fusion.candidates.splices import sound_paths
from ...fusion.personal import TaughtFuser
from ...records import Analyzer, Item
from ...systems import FusionResult
from ...text import Position
from ...text.pipelines import is_fetched
from .suggestions import Suggester
from .task import Material
from .variety import varied

AHEAD = 20
_VARIED = 20


@dataclass(frozen=True)
class Listing:
    graph: WordGraph
    numbers: tuple[int, ...]
    """The number in the item of each of the graph's sentences."""
    listed: list[Path]
    suggested: Path | None
    relaxed: bool
    exact: bool
    trims: bool
    """Whether a model had a say, whose sentences may leave out parts of a source."""

    def positions(self, path: Path) -> tuple[Position, ...]:
        """As the item numbers them."""
        return tuple((self.numbers[sentence], index) for sentence, index in path.positions)


def listing(
    material: Material, dropped: tuple[int, ...] = (), ranker: Suggester | None = None
) -> Listing:
    """The cheapest paths or, with a `ranker`, varied sentences in its order.

    A suggestion is a starting point, so there is none once sentences are dropped.
    """
    item, sentences = material.item, material.item.sentences
    numbers = tuple(number for number in range(len(sentences)) if number not in dropped)
    if dropped:
        item = replace(item, documents=(tuple(sentences[number] for number in numbers),))
    graph, paths = _searched(item, material.analyzer)
    listed = [path for path in paths if path.words]
    suggested = None
    if ranker:
        listed, paths = varied(_ranked(ranker, graph), _VARIED) or listed, Paths()
    elif material.suggester and not dropped:
        suggested = _suggested(material.suggester, item, material.analyzer)
    if suggested and suggested not in listed:
        listed.insert(0, suggested)
    if (annotator := material.shuffled_for) is not None:
        listed.sort(key=lambda path: _shuffle_key(annotator, item, path))
    trims = bool(ranker or material.suggester)
    return Listing(graph, numbers, listed, suggested, paths.relaxed, paths.exact, trims)


def trimming_steps(graph: WordGraph) -> list[tuple[int, int]]:
    """The late starts, early stops and skips that leave a whole sentence. They are no edges."""
    spliced = sound_paths(graph)
    steps = {(spliced.base[a], spliced.base[b]) for a, b in spliced.network.edges}
    steps.update(*(pairwise((START, *nodes, END)) for nodes in shortened_inputs(graph)))
    return sorted((a, b) for a, b in steps.difference(graph.edges) if a != b)


def _ranked(ranker: Suggester, graph: WordGraph) -> list[Path]:
    model = ranker.runner.model
    assert model is not None
    fuser = model.parameters
    return (fuser if isinstance(fuser, TaughtFuser) else TaughtFuser(fuser)).ranked(graph)


def graph_and_candidates(material: Material) -> tuple[WordGraph, Paths]:
    """The whole cluster's word graph, and its candidates by cost."""
    return _searched(material.item, material.analyzer)


def _shuffle_key(annotator: str, item: Item, path: Path) -> bytes:
    """A hash, so that every server and every restart draws the same order."""
    return hashlib.sha256(json.dumps([annotator, item.id, path.text]).encode()).digest()


@lru_cache(maxsize=4 * AHEAD)
def _suggested(suggester: Suggester, item: Item, analyzer: Analyzer) -> Path | None:
    """The candidate with the system's words, or else its own sentence."""
    graph, paths = _searched(item, analyzer)
    nodes = graph.nodes_at(cast(FusionResult, suggester.answer(graph)).positions)
    if not graph.network.words_in(nodes):
        return None
    same = (path for path in paths if graph.spelling(path.nodes) == graph.spelling(nodes))
    return next(same, Path(graph, nodes, 0.0))


def _searched(item: Item, analyzer: Analyzer) -> tuple[WordGraph, Paths]:
    # Each save of a burst asks for the same next cluster in a thread of its own. One tags it.
    with _lock_for(item):
        return _search(item, analyzer, is_fetched(item.language))


@lru_cache(maxsize=4 * AHEAD)
def _lock_for(item: Item) -> Lock:
    return Lock()


@lru_cache(maxsize=4 * AHEAD)
def _search(item: Item, analyzer: Analyzer, tagged: bool) -> tuple[WordGraph, Paths]:
    """With `tagged` in its key, the cache forgets a cluster once its pipeline is fetched."""
    graph = WordGraph(analyzer.cluster(item))
    paths = candidates(graph)
    if not any(path.words for path in paths):
        raise WordpathError("This cluster has no words, so there is no sentence to pick.")
    return graph, paths
