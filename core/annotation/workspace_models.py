"""A workspace's stored models, in the form that systems run."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache

from ..systems import Model, ModelSource
from ..workspace.workspace import Workspace


@lru_cache(maxsize=32)
def stored_model(workspace: Workspace, id: int) -> Model:
    """A stored model never changes, so it is read once.

    It can be downloaded, so it comes without what release 0.1 recorded of who labelled what.
    """
    model = Model.from_json(workspace.models.get(id))
    training = replace(model.training, labels=[], items=sorted(model.training.items))
    return replace(model, training=training)


def active_models(workspace: Workspace) -> ModelSource:
    """The models that are active now."""
    ids = workspace.models.active_ids()
    return lambda learner: stored_model(workspace, ids[learner]) if learner in ids else None
