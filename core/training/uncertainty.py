"""How unsure a model is of an item, so that the queue can put the least sure first."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..annotation.campaign_settings import get_campaign
from ..annotation.workspace_models import stored_model
from ..compression import CrfModel, keep_probabilities
from ..fusion import Reranker, WordGraph
from ..fusion.candidates.pool import pool_of
from ..records import Kind
from ..systems import analyse
from ..systems.starters import starter_model
from ..text import Sentence
from ..workspace import Workspace
from ..workspace.priorities import Priorities

_ITEMS_A_BATCH = 25

Measure = Callable[[Any, Any], float]
"""From 0 for sure to 1, for what `analyse` gives and a model's parameters."""


def mean_entropy(chances: ArrayLike) -> float:
    """In bits, of yes-or-no choices with these chances."""
    yes = np.asarray(chances, dtype=float)
    both = np.concatenate([yes, 1 - yes])
    both = both[both > 0]
    return float(-(both @ np.log2(both)) / max(len(yes), 1))


def narrow_margin(graph: WordGraph, model: Reranker) -> float:
    """1 where the two best sentences tie, falling as the best pulls ahead."""
    scores = np.sort(model.scores(pool_of(graph)))
    return float(np.exp(scores[-2] - scores[-1])) if len(scores) > 1 else 0.0


def keep_entropy(sentence: Sentence, model: CrfModel) -> float:
    """The mean entropy of keeping or deleting each token."""
    return mean_entropy(keep_probabilities(sentence, model))


MEASURES: dict[Kind, tuple[str, Measure]] = {
    "cluster": ("reranker", narrow_margin),
    "sentence": ("crf", keep_entropy),
}
"""Whose doubt counts, and how it is measured."""


def prioritise(
    workspace: Workspace, kind: Kind, progress: Callable[[float], object] | None = None
) -> None:
    """If the campaign wants the least sure first, give the queue the active model's doubts.

    This analyses every item that nobody has judged, so it is no job for an editor's request.
    What the same model has measured before is not measured again.
    """
    campaign = get_campaign(workspace, kind)
    if not campaign.least_sure_first:
        return
    learner, measure = MEASURES[kind]
    active = workspace.models.active_ids().get(learner)
    model = starter_model(learner) if active is None else stored_model(workspace, active)
    assert model is not None
    earlier = workspace.queue.priorities.get(kind)
    doubts = dict(earlier.by_key) if earlier.model == active else {}
    unjudged = workspace.queue.unjudged(kind, campaign.collection)
    keys = [key for key in unjudged if key not in doubts]
    for start in range(0, len(keys), _ITEMS_A_BATCH):
        batch = workspace.queue.items(keys[start : start + _ITEMS_A_BATCH])
        workspace.analyzer.prepare(one.item for one in batch)
        for one in batch:
            doubts[one.key] = measure(analyse(one.item, workspace.analyzer), model.parameters)
        if progress:
            progress((start + len(batch)) / len(keys))
        if workspace.models.active_ids().get(learner) != active:
            return  # These doubts must not overwrite those of a later model.
    if keys:
        workspace.queue.priorities.set(kind, Priorities(active, doubts))
