"""The models that ship with Wordpath, so that every system works before the first label."""

from __future__ import annotations

import gzip
import hashlib
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from ..compression.network import Network
from ..compression.starter import TRANSITIONS, NetworkCrf
from ..grammar.reordering import in_english_order
from ..text import Sentence
from ..text.encoder import find_encoder
from ..text.lang import base_language, language_of
from .models import Model

STARTER = "starter"
"""What a starter model names as its collection."""

_FOLDER = Path(__file__).with_name("starter_models")
NETWORK_PATH = _FOLDER / "crf-network.npz"
CUT_RISKS_PATH = _FOLDER / "crf-cut-risks.npz"


@cache
def starter_model(learner: str, preset: str = "default") -> Model | None:
    path = starter_path(learner, preset)
    if not path.exists():
        return None
    model = Model.from_bytes(gzip.decompress(path.read_bytes()))
    if learner != "crf":
        return model
    with np.load(CUT_RISKS_PATH) as stored:
        risks = dict(zip(stored["facts"].tolist(), stored["weights"].tolist(), strict=True))
    crf = NetworkCrf(
        {}, TRANSITIONS, linear=model.parameters, chances=_keep_chances, risk_weights=risks
    )
    return replace(model, parameters=crf)


def _keep_chances(sentence: Sentence) -> list[float]:
    if base_language(sentence.language) != "en":
        reordered, places = in_english_order(sentence)
        chances = _network().chances(reordered, None, english=False)[places]
        return (chances - language_of(sentence.language).brevity).tolist()
    encoder = find_encoder()
    vectors = encoder.vectors([token.text for token in sentence.tokens]) if encoder else None
    return _network().chances(sentence, vectors, english=True).tolist()


@cache
def _network() -> Network:
    with np.load(NETWORK_PATH) as stored:
        arrays = dict(stored)
    return Network(arrays, arrays.pop("fact_names").tolist())


@cache
def starter_name(learner: str) -> str:
    """What a taught model's file calls the starter that it was fitted on."""
    paths = (
        (NETWORK_PATH, CUT_RISKS_PATH) if learner == "crf" else [starter_path(learner, "default")]
    )
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()
    return f"{learner}-{digest[:8]}"


def has_earlier_starter(model: Model) -> bool:
    """Whether it was fitted on another starter than today's. Release 0.1 named none."""
    training = model.training
    return training.start == "starter" and training.starter != starter_name(model.system)


def starter_path(learner: str, preset: str) -> Path:
    name = learner if preset == "default" else f"{learner}-{preset}"
    return _FOLDER / f"{name}.json.gz"
