"""The models that ship with Wordpath, so that every system works before the first label."""

from __future__ import annotations

import gzip
from dataclasses import replace
from functools import cache
from pathlib import Path

from .models import Model

STARTER = "starter"
"""What a starter model names as its collection."""

_FOLDER = Path(__file__).with_name("starter_models")


@cache
def starter_model(learner: str, preset: str = "default") -> Model | None:
    path = _path(learner, preset)
    return Model.from_bytes(gzip.decompress(path.read_bytes())) if path.exists() else None


def save_starter(model: Model) -> Path:
    """For scripts/build_starters.py. Its items' hashes stay, so that no score counts them."""
    training = replace(
        model.training, collections=[STARTER], items=sorted(set(model.training.items)), labels=[]
    )
    path = _path(model.system, training.preset)
    path.write_bytes(gzip.compress(replace(model, training=training).to_bytes(), mtime=0))
    return path


def _path(learner: str, preset: str) -> Path:
    name = learner if preset == "default" else f"{learner}-{preset}"
    return _FOLDER / f"{name}.json.gz"
