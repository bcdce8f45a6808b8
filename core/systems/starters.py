"""The models that ship with Wordpath, so that every system works before the first label."""

from __future__ import annotations

import gzip
import hashlib
from functools import cache
from pathlib import Path

from .models import Model

STARTER = "starter"
"""What a starter model names as its collection."""

_FOLDER = Path(__file__).with_name("starter_models")


@cache
def starter_model(learner: str, preset: str = "default") -> Model | None:
    path = starter_path(learner, preset)
    return Model.from_bytes(gzip.decompress(path.read_bytes())) if path.exists() else None


@cache
def starter_name(learner: str) -> str:
    """What a taught model's file calls the starter that it was fitted on."""
    digest = hashlib.sha256(starter_path(learner, "default").read_bytes()).hexdigest()
    return f"{learner}-{digest[:8]}"


def has_earlier_starter(model: Model) -> bool:
    """Whether it was fitted on another starter than today's. Release 0.1 named none."""
    training = model.training
    return training.start == "starter" and training.starter != starter_name(model.system)


def starter_path(learner: str, preset: str) -> Path:
    name = learner if preset == "default" else f"{learner}-{preset}"
    return _FOLDER / f"{name}.json.gz"
