"""Why a taught model chooses another sentence than its starter."""

from __future__ import annotations

from typing import NamedTuple

from ..graph.word_graph import Path, WordGraph
from ..learners.explaining import Term
from .features import STARTER_SCORE
from .model import TaughtFuser, choices_of


class Overtaking(NamedTuple):
    starter: Path
    taught: Path
    terms: list[Term]
    """They sum to the taught sentence's lead. A value is how much more of a feature it has."""


def overtaking(graph: WordGraph, model: TaughtFuser) -> Overtaking:
    """The largest terms come first. There are none if both choose the same."""
    choices = choices_of(graph, model.starter)
    before, now = int(choices.starter_scores.argmax()), int(choices.scores(model.weights).argmax())
    weights = dict(model.weights)
    if gap := choices.values[now, choices.features.index(STARTER_SCORE)]:
        # The starter's score counts once by itself, and again as a feature.
        own = float(choices.starter_scores[now] / gap)
        weights[STARTER_SCORE] = weights.get(STARTER_SCORE, 0.0) + own
    differences = (choices.values[now] - choices.values[before]).tolist()
    terms = [
        Term(feature, weights[feature], value)
        for feature, value in zip(choices.features, differences, strict=True)
        if value and feature in weights
    ]
    starter, taught = (Path(graph, choices.paths[at], 0.0) for at in (before, now))
    return Overtaking(starter, taught, sorted(terms, key=lambda term: -abs(term.amount)))
