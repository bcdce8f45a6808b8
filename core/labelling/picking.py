"""Pick a sentence: the answer is a path, as the sentence and position of each of its tokens."""

from __future__ import annotations

from functools import lru_cache
from itertools import pairwise
from threading import Lock

from ..errors import WordpathError
from ..fusion import END, START, Path, Paths, WordGraph, candidates
from ..fusion.rules import MIN_WORDS
from ..text import Cluster, Item, Position, count_words, write, written_pieces
from .task import Answer, Json, Material, Task

_AHEAD = 20
_RELAXED = f"Few paths have {MIN_WORDS} words and a verb, so others are listed too."
_INEXACT = "The search met its work limit, so better paths may exist."


def offer(material: Material) -> tuple[WordGraph, Paths]:
    """A cluster's word graph, and the candidates to choose from."""
    # Each save of a burst asks for the same next cluster in a thread of its own. One tags it.
    with _turn_at(material):
        return _offer(material)


@lru_cache(maxsize=4 * _AHEAD)
def _turn_at(material: Material) -> Lock:
    return Lock()


@lru_cache(maxsize=4 * _AHEAD)
def _offer(material: Material) -> tuple[WordGraph, Paths]:
    graph = WordGraph(material.analyzer.cluster(material.item))
    paths = candidates(graph)
    if not any(path.words for path in paths):
        raise WordpathError("This cluster has no words, so there is no sentence to pick.")
    return graph, paths


def prepare(material: Material) -> Json:
    graph, paths = offer(material)
    listed = [path for path in paths if path.words]
    on_paths = sorted({node for path in listed for node in path.nodes})
    sources = [
        {
            "pieces": [token.text + " " * token.space for token in sentence.tokens],
            "nodes": graph.nodes_at((number, index) for index in range(len(sentence))),
        }
        for number, sentence in enumerate(graph.cluster.sentences)
    ]
    return {
        "sources": sources,
        "candidates": [_candidate(path) for path in listed],
        "words": {node: graph.nodes[node].word for node in (START, END, *on_paths)},
        "notes": [_RELAXED] * paths.relaxed + [_INEXACT] * (not paths.exact),
    }


def read_answer(material: Material, answer: object) -> Answer:
    positions = _positions(material.item, answer)
    cluster = offer(material)[0].cluster
    tokens = cluster.tokens_at(positions)
    if not count_words(tokens) or not _is_splice(cluster, positions):
        raise WordpathError(
            "The answer is no path through the cluster's word graph. Reload the page and pick "
            "a sentence again."
        )
    return Answer(text=write(tokens), path=positions)


def read_shown(material: Material, shown: object) -> Json:
    listed = shown.get("candidates") if isinstance(shown, dict) else None
    if not isinstance(listed, list):
        raise WordpathError(
            "The label does not say which candidates were shown. Reload the page and label the "
            "cluster again."
        )
    return {"candidates": [[*map(list, _positions(material.item, path))] for path in listed]}


def _candidate(path: Path) -> Json:
    return {"pieces": written_pieces(path.tokens), "nodes": path.nodes, "path": path.positions}


def _positions(item: Item, path: object) -> tuple[Position, ...]:
    sentences = item.sentences

    def is_position(place: object) -> bool:
        match place:
            case [int(number), int(index)] if type(number) is type(index) is int:
                return 0 <= number < len(sentences) and 0 <= index < len(sentences[number])
        return False

    if not isinstance(path, list | tuple) or not all(map(is_position, path)):
        raise WordpathError(
            "A path names something that is no token of this cluster. Reload the page and pick "
            "a sentence again."
        )
    return tuple((number, index) for number, index in path)


def _is_splice(cluster: Cluster, positions: tuple[Position, ...]) -> bool:
    """Whether each step is one that a source takes, from a first word to a last.

    This compares words and not nodes, so a label that waited in a browser while the tagger
    changed is still accepted.
    """
    steps = {
        step
        for sentence in cluster.sentences
        for step in pairwise([None, *(token.lower for token in sentence.tokens), None])
    }
    words = [None, *(token.lower for token in cluster.tokens_at(positions)), None]
    return len(set(positions)) == len(positions) and steps.issuperset(pairwise(words))


TASK = Task(
    prepare=prepare,
    read_answer=read_answer,
    read_shown=read_shown,
    earlier_answer=lambda label: label.path,
    outcomes=("answer", "none", "skip"),
    ahead=_AHEAD,
)
