"""What labels taught a model: the weights that they moved most, in plain words."""

from __future__ import annotations

import heapq
from typing import Any

from ..compression import CrfModel
from ..fusion import PathModel, Reranker
from ..fusion.learners.training import _BASELINE_WEIGHTS
from ..summary import GuidedModel
from ..summary.concepts.weights import PERSONAL
from ..systems import Model
from ..systems.starters import starter_model
from .wording import in_plain_words

_SHOWN = 5
# These shift every word alike, or only offset one another.
_UNTELLING = frozenset({"bias", f"{PERSONAL}bias", "tagged"})


def largest_changes(model: Model) -> list[tuple[str, float]]:
    """Features and how far training moved them. Above zero, the model favours them more."""
    now, before = _preferences(model.parameters), _preferences(_start(model))
    changes = {
        name: change
        for name, weight in now.items()
        if name not in _UNTELLING and abs(change := weight - before.get(name, 0.0)) > 1e-9
    }
    worded: dict[str, float] = {}
    # Related features can read alike, such as a word's coarse and fine tag.
    for name in heapq.nlargest(4 * _SHOWN, changes, key=lambda name: abs(changes[name])):
        worded.setdefault(in_plain_words(name), changes[name])
    return list(worded.items())[:_SHOWN]


def _start(model: Model) -> Any:
    if model.training.start == "starter" and (starter := starter_model(model.system)):
        return starter.parameters
    trained = model.parameters
    if isinstance(trained, PathModel):
        prior = _BASELINE_WEIGHTS if trained.settings.from_baseline else {}
        return PathModel(trained.settings, prior, Reranker())
    return None if isinstance(trained, CrfModel) else type(trained)()


def _preferences(parameters: Any) -> dict[str, float]:
    if isinstance(parameters, PathModel):
        return {name: -cost for name, cost in parameters.weights.items()}
    if isinstance(parameters, Reranker):
        # Without the stems' offsets: each fits one or two labels, and says nothing of the rest.
        return {**parameters.word_weights, **parameters.sentence_weights}
    return dict(parameters.weights) if isinstance(parameters, CrfModel | GuidedModel) else {}
