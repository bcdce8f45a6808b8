"""The learners by name: what each learns from, its settings, and how it is fitted."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

from ..compression import PAPER_FEATURE_GROUPS, CrfExample, CrfModel, CrfSettings, train_crf
from ..errors import WordpathError
from ..fusion import (
    PAPER_SETTINGS,
    LabelledGraph,
    PathModel,
    PathSettings,
    Reranker,
    train_path_model,
    train_reranker,
)
from ..progress import LossProgress
from ..records import Kind
from ..summary import (
    PAPER_SUMMARY_SETTINGS,
    GuidedModel,
    GuidedSettings,
    SummarySettings,
    train_guided,
)
from .results import Preset, check_preset

Start = Literal["nothing", "starter"]
GRAPHS = {"filippova": "filippova", "paper": "word", "paper-no-stop-words": "content-word"}
"""How words merge, by the name that users give it."""


@dataclass(frozen=True)
class Recipe:
    """The choices that a user makes for training. None means the preset's choice.

    One recipe serves every learner of a run, and each takes only what concerns it.
    """

    preset: Preset = "default"
    seed: int = 0
    start: Start = "nothing"
    """With "starter", the labels adjust the starter model instead of making one afresh."""
    # For the learners of edge costs, as in `PathSettings`:
    features: str | None = None
    merging: str | None = None
    loss: str | None = None
    decoder: str | None = None
    c: float | None = None
    epochs: int | None = None
    # For the CRF:
    crf_groups: Sequence[str] | None = None

    def __post_init__(self) -> None:
        check_preset(self.preset)
        if self.seed < 0:
            raise WordpathError(f"The seed is {self.seed}. Give a whole number from 0 up.")


@dataclass(frozen=True)
class Learner:
    name: str
    title: str
    learns_from: Kind
    read: Callable[[Any], Any]
    """Its parameters, from what their `to_json` gave."""
    settings: Callable[[Recipe], Any]
    fit: Callable[..., Any]
    """Gives parameters for examples and settings. Takes `seed`, `progress` and `start` by name."""
    learns_costs: bool = False
    """Whether the path settings of a `Recipe` apply to it."""


def _path_settings(recipe: Recipe) -> PathSettings:
    settings = PAPER_SETTINGS if recipe.preset == "paper" else PathSettings()
    names = ("features", "merging", "loss", "decoder", "c", "epochs")
    chosen = {name: value for name in names if (value := getattr(recipe, name)) is not None}
    return replace(settings, **chosen)


def _reranker_settings(recipe: Recipe) -> PathSettings:
    """The reranker is in neither paper, and has nothing to set."""
    return PathSettings()


def _fit_reranker(
    examples: Sequence[LabelledGraph],
    settings: PathSettings,
    *,
    seed: int,
    progress: LossProgress,
    start: Reranker | None = None,
) -> Reranker:
    return train_reranker(examples, start=start, progress=progress)


def _crf_settings(recipe: Recipe) -> CrfSettings:
    paper = CrfSettings(PAPER_FEATURE_GROUPS, untagged_copies=0, constrained=False, crfsuite=True)
    settings = paper if recipe.preset == "paper" else CrfSettings()
    return replace(settings, features=tuple(recipe.crf_groups or settings.features))


def _fit_crf(
    examples: Sequence[CrfExample],
    settings: CrfSettings,
    *,
    seed: int,
    progress: LossProgress,
    start: CrfModel | None = None,
) -> CrfModel:
    """L-BFGS draws nothing at random, so the seed has no effect."""
    return train_crf(examples, settings, progress, start=start)


def _guided_settings(recipe: Recipe) -> GuidedSettings:
    summary = PAPER_SUMMARY_SETTINGS if recipe.preset == "paper" else SummarySettings()
    return GuidedSettings(summary, _crf_settings(recipe))


LEARNERS = {
    learner.name: learner
    for learner in (
        Learner(
            "perceptron",
            "Perceptron",
            "cluster",
            PathModel.from_json,
            _path_settings,
            partial(train_path_model, "perceptron"),
            learns_costs=True,
        ),
        Learner(
            "ssvm",
            "Structural SVM",
            "cluster",
            PathModel.from_json,
            _path_settings,
            partial(train_path_model, "ssvm"),
            learns_costs=True,
        ),
        Learner(
            "reranker", "Reranker", "cluster", Reranker.from_json, _reranker_settings, _fit_reranker
        ),
        Learner("crf", "CRF", "sentence", CrfModel.from_json, _crf_settings, _fit_crf),
        Learner(
            "guided",
            "Guided summariser",
            "topic",
            GuidedModel.from_json,
            _guided_settings,
            train_guided,
        ),
    )
}


def find_learner(name: str) -> Learner:
    if name not in LEARNERS:
        raise WordpathError(f"{name!r} is not a system that learns. Use: {', '.join(LEARNERS)}.")
    return LEARNERS[name]
