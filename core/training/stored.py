"""What training and the systems take from a workspace: its gold and its models."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from ..formats import SAMPLE, Record, read_sample
from ..systems import Model, ModelSource
from ..text import Kind
from ..workspace import Workspace
from .examples import Lesson, lessons_in


def gold_lessons(
    workspace: Workspace, kind: Kind, collections: Sequence[str] | None = None
) -> list[Lesson]:
    """The gold of some collections, or of all but the sample.

    The sample can be asked for whether or not it was ever added to the workspace.
    """
    records: list[Record] = []
    for name in [None] if collections is None else collections:
        gold = workspace.labels.gold(kind, name)
        records += read_sample() if name == SAMPLE and not gold else gold
    return lessons_in(records, kind)


@lru_cache(maxsize=32)
def stored_model(workspace: Workspace, id: int) -> Model:
    """A stored model never changes, so it is read once."""
    return Model.from_json(workspace.models.get(id))


def active_models(workspace: Workspace) -> ModelSource:
    """The models that are active now."""
    ids = workspace.models.active_ids()
    return lambda learner: stored_model(workspace, ids[learner]) if learner in ids else None
