"""The weights that training moved most: of a whole model, or of a summariser's concepts."""

from __future__ import annotations

import heapq
from collections.abc import Iterable
from typing import Any

from ..compression import CrfModel
from ..compression.features import BIAS, TAGGED
from ..features import Feature
from ..fusion import PathModel, Reranker
from ..fusion.learners.training import BASELINE_WEIGHTS
from ..summary import GuidedModel
from ..summary.concepts.features import in_personal_topics
from ..systems import Model
from ..systems.starters import starter_model

_SHOWN = 5
# These shift every word alike, or only offset one another. Every model's bias is the same feature.
_UNTELLING = frozenset({BIAS, in_personal_topics(BIAS), TAGGED})


def largest_changes(model: Model) -> list[tuple[str, float]]:
    """Features and how far training moved them. Above zero, the model favours them more."""
    now, before = _preferences(model.parameters), _preferences(_start(model))
    changes = {
        feature: change
        for feature, weight in now.items()
        if feature not in _UNTELLING and abs(change := weight - before.get(feature, 0.0)) > 1e-9
    }
    worded: dict[str, float] = {}
    # Related features can read alike, such as a word's coarse and fine tag.
    for feature in heapq.nlargest(4 * _SHOWN, changes, key=lambda feature: abs(changes[feature])):
        worded.setdefault(feature.describe(), changes[feature])
    return list(worded.items())[:_SHOWN]


def in_words(changes: Iterable[tuple[str, float]]) -> list[str]:
    return [f"{'favours' if change > 0 else 'avoids'} {feature}" for feature, change in changes]


def _start(model: Model) -> Any:
    if model.training.start == "starter" and (starter := starter_model(model.system)):
        return starter.parameters
    trained = model.parameters
    if isinstance(trained, PathModel):
        prior = BASELINE_WEIGHTS if trained.settings.from_baseline else {}
        return PathModel(trained.settings, prior, Reranker())
    return None if isinstance(trained, CrfModel) else type(trained)()


def _preferences(parameters: Any) -> dict[Feature, float]:
    if isinstance(parameters, PathModel):
        return {feature: -cost for feature, cost in parameters.weights.items()}
    if isinstance(parameters, Reranker):
        # Without the stems' offsets: each fits one or two labels, and says nothing of the rest.
        return {**parameters.word_weights, **parameters.sentence_weights}
    return dict(parameters.weights) if isinstance(parameters, CrfModel | GuidedModel) else {}
