"""Pick a sentence: the answer is a path, as the sentence and position of each of its tokens.

Where source sentences are dropped, it is `{"path": path, "dropped": their numbers}`.
"""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

from ...errors import WordpathError
from ...fusion import Path
from ...fusion.candidates.length_rule import MIN_WORDS
from ...records import Item, Label
from ...text import Position, count_words, write, written_pieces
from .candidates import AHEAD, Listing, graph_and_candidates, listing, trimming_steps
from .suggestions import Suggester, read_suggestion
from .task import Answer, Json, Material, Task

_LISTS = ("cheapest", "varied")
_RELAXED = f"Few paths have {MIN_WORDS} words and a verb, so others are listed too."
_INEXACT = "The search met its work limit, so better paths may exist."


def prepare(
    material: Material, dropped: tuple[int, ...] = (), ranker: Suggester | None = None
) -> Json:
    """The sources keep their numbers, and a dropped one goes through no node."""
    choice = listing(material, dropped, ranker)
    graph = choice.graph
    routes = dict(zip(choice.numbers, graph.routes, strict=True))
    return {
        "sources": [
            {
                "pieces": [
                    word + " " * space for word, space in zip(one.words, one.spaces, strict=True)
                ],
                "nodes": routes.get(number, ()),
            }
            for number, one in enumerate(material.item.sentences)
        ],
        "candidates": [_candidate(choice, path) for path in choice.listed],
        "list": "varied" if ranker else "cheapest",
        "trims": trimming_steps(graph) if choice.trims else [],
        "words": [node.word for node in graph.nodes],
        "attachments": [node.token.attachment if node.token else "none" for node in graph.nodes],
        "notes": [_RELAXED] * choice.relaxed + [_INEXACT] * (not choice.exact),
        "suggestion": _suggestion(material, choice),
    }


def read_answer(material: Material, answer: object) -> Answer:
    parts = answer if isinstance(answer, dict) else {"path": answer}
    positions = _positions(material.item, parts.get("path"))
    dropped = read_dropped(material.item, parts.get("dropped", []))
    if any(number in dropped for number, _ in positions):
        raise WordpathError(
            "The answer takes words from a sentence that it drops. Restore that sentence, or "
            "pick another path."
        )
    cluster = graph_and_candidates(material)[0].cluster
    tokens = cluster.tokens_at(positions)
    if not count_words(tokens) or not _is_splice(material, positions, dropped):
        raise WordpathError(
            "The answer is no path through the cluster's word graph. Reload the page and pick "
            "a sentence again."
        )
    return Answer(text=write(tokens), path=positions, dropped=dropped)


def refusal_of(material: Material, path: object, dropped: tuple[int, ...]) -> str:
    """Why the guards would refuse a sentence that an annotator has built, or ""."""
    positions = read_answer(material, {"path": path, "dropped": list(dropped)}).path
    choice = listing(material, dropped)
    return choice.graph.refusal((choice.numbers.index(number), at) for number, at in positions)


def read_dropped(item: Item, dropped: object) -> tuple[int, ...]:
    numbers = range(len(item.sentences))
    if not (
        isinstance(dropped, list)
        and all(type(number) is int and number in numbers for number in dropped)
        and len(set(dropped)) < len(numbers)
    ):
        raise WordpathError(
            "The answer drops every sentence, or one that this cluster lacks. Reload the page "
            "and keep at least one."
        )
    return tuple(sorted(set(dropped)))


def read_shown(material: Material, shown: object) -> Json:
    if not isinstance(shown, dict) or not isinstance(shown.get("candidates"), list):
        raise WordpathError(
            "The label does not say which candidates were shown. Reload the page and label the "
            "cluster again."
        )

    def legal(path: object) -> list[list[int]]:
        return [*map(list, _positions(material.item, path))]

    dropped = read_dropped(material.item, shown.get("dropped", []))
    # The editor of release 0.1 had one list, and did not name it.
    name = shown.get("list", _LISTS[0])
    if name not in _LISTS:
        raise WordpathError(
            "The label names no list of candidates. Reload the page and pick again."
        )
    return (
        {"candidates": [*map(legal, shown["candidates"])], "list": name}
        | ({"dropped": list(dropped)} if dropped else {})
        | read_suggestion(shown, "cluster", lambda: _suggestion(material, listing(material)), legal)
    )


def nodes_of(material: Material, choice: Listing, path: object) -> tuple[int, ...]:
    """Of a path that an editor lists, in a listing's graph."""
    return choice.graph.nodes_at(
        (choice.numbers.index(number), at)
        for number, at in _positions(material.item, path)
        if number in choice.numbers
    )


def _earlier_answer(label: Label) -> object:
    if isinstance(label.shown, dict) and label.shown.get("list") == "varied":
        return {"path": label.path or None, "dropped": label.dropped, "list": "varied"}
    return {"path": label.path or None, "dropped": label.dropped} if label.dropped else label.path


def _candidate(choice: Listing, path: Path) -> Json:
    return {
        "pieces": written_pieces(path.tokens),
        "nodes": path.nodes,
        "path": choice.positions(path),
        "refusal": path.refusal,
    }


def _suggestion(material: Material, choice: Listing) -> Json | None:
    if material.suggester is None or choice.suggested is None:
        return None
    return material.suggester.signed([*map(list, choice.positions(choice.suggested))])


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


def _is_splice(
    material: Material, positions: tuple[Position, ...], dropped: tuple[int, ...]
) -> bool:
    """Whether each step is one that a kept source takes, or one of the `trimming_steps`.

    This compares words and not nodes, so a label that waited in a browser while the tagger
    changed is still accepted.
    """
    cluster = graph_and_candidates(material)[0].cluster
    steps = {
        step
        for number, sentence in enumerate(cluster.sentences)
        if number not in dropped
        for step in pairwise([None, *(token.lower for token in sentence.tokens), None])
    }
    words = [None, *(token.lower for token in cluster.tokens_at(positions)), None]
    if not steps.issuperset(pairwise(words)):
        graph = listing(replace(material, suggester=None), dropped).graph
        lower = [node.token.lower if node.token else None for node in graph.nodes]
        steps |= {(lower[a], lower[b]) for a, b in trimming_steps(graph)}
    return len(set(positions)) == len(positions) and steps.issuperset(pairwise(words))


TASK = Task(
    prepare=prepare,
    read_answer=read_answer,
    read_shown=read_shown,
    earlier_answer=_earlier_answer,
    outcomes=("answer", "none", "skip"),
    ahead=AHEAD,
)
