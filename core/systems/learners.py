"""The learners by name: what each learns from, its settings, and how it is fitted."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

from ..compression import (
    PAPER_FEATURE_GROUPS,
    CrfExample,
    CrfModel,
    CrfSettings,
    TaughtCrf,
    teach_crf,
    train_crf,
)
from ..errors import WordpathError
from ..fusion import (
    PAPER_SETTINGS,
    LabelledGraph,
    PathModel,
    PathSettings,
    Reranker,
    TaughtFuser,
    teach_fuser,
    train_path_model,
    train_reranker,
)
from ..personal import Validation
from ..progress import LossProgress
from ..records import Kind
from ..summary import (
    PAPER_SUMMARY_SETTINGS,
    GuidedModel,
    GuidedSettings,
    SummarySettings,
    TaughtGuided,
    TopicExample,
    teach_guided,
    train_guided,
)
from .results import Preset, check_preset

Start = Literal["nothing", "starter"]
GRAPHS = {"filippova": "filippova", "paper": "word", "paper-no-stop-words": "content-word"}
"""How words merge, by the name that users give it."""
PATH_SETTINGS = ("features", "merging", "loss", "decoder", "c", "epochs")


@dataclass(frozen=True)
class Recipe:
    """The choices that a user makes for training. None means the preset's choice.

    One recipe serves every learner of a run, and each takes only what concerns it.
    """

    preset: Preset = "default"
    seed: int = 0
    start: Start = "nothing"
    """With "starter", the labels fit a personal layer over the starter model."""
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

    @property
    def sets_paths(self) -> bool:
        """Whether it says how edge costs are to be learned."""
        return any(getattr(self, name) is not None for name in PATH_SETTINGS)

    def with_usual_start(self) -> Recipe:
        """What every face does unless told: start from the starter, if its settings are kept."""
        own = self.preset == "paper" or self.sets_paths or self.crf_groups
        return replace(self, start="nothing" if own else "starter")


@dataclass(frozen=True)
class Learner:
    name: str
    title: str
    learns_from: Kind
    read: Callable[[Any], Any]
    """Its parameters, from what their `to_json` gave."""
    settings: Callable[[Recipe], Any]
    fit: Callable[..., Any]
    """Gives parameters for examples and settings. Takes `seed` and `progress` by name."""
    teach: Callable[..., Any]
    """Gives a personal layer for examples, the starter's parameters, each example's group and
    any earlier `Validation`.
    """
    read_layer: Callable[[Any, Any], Any]
    """A personal layer, from what its `to_json` gave and the starter's parameters."""
    learns_costs: bool = False
    """Whether the path settings of a `Recipe` apply to it."""


def _path_settings(recipe: Recipe) -> PathSettings:
    settings = PAPER_SETTINGS if recipe.preset == "paper" else PathSettings()
    chosen = {name: value for name in PATH_SETTINGS if (value := getattr(recipe, name)) is not None}
    return replace(settings, **chosen)


def _reranker_settings(recipe: Recipe) -> PathSettings:
    """The reranker is in neither paper, and has nothing to set."""
    return PathSettings()


def _fit_reranker(
    examples: Sequence[LabelledGraph], settings: PathSettings, *, seed: int, progress: LossProgress
) -> Reranker:
    return train_reranker(examples, progress=progress)


def _crf_settings(recipe: Recipe) -> CrfSettings:
    paper = CrfSettings(PAPER_FEATURE_GROUPS, untagged_copies=0, constrained=False, crfsuite=True)
    settings = paper if recipe.preset == "paper" else CrfSettings()
    return replace(settings, features=tuple(recipe.crf_groups or settings.features))


def _fit_crf(
    examples: Sequence[CrfExample], settings: CrfSettings, *, seed: int, progress: LossProgress
) -> CrfModel:
    """L-BFGS draws nothing at random, so the seed has no effect."""
    return train_crf(examples, settings, progress)


def _guided_settings(recipe: Recipe) -> GuidedSettings:
    summary = PAPER_SUMMARY_SETTINGS if recipe.preset == "paper" else SummarySettings()
    # A derived label is nobody's style, so it must not move the starter.
    return GuidedSettings(summary, _crf_settings(recipe), derive=recipe.start == "nothing")


def _starter_crf() -> CrfModel:
    from .starters import starter_model

    model = starter_model("crf")
    assert model is not None
    crf: CrfModel = model.parameters
    return crf


def _teach_guided(
    examples: Sequence[TopicExample],
    starter: GuidedModel,
    groups: Sequence[Hashable],
    validation: Validation | None,
) -> TaughtGuided:
    return teach_guided(examples, starter, _starter_crf(), groups, validation)


def _read_guided_layer(data: Any, starter: GuidedModel) -> TaughtGuided:
    return TaughtGuided.on_starter(data, starter, _starter_crf())


def _path_learner(name: Literal["perceptron", "ssvm"], title: str) -> Learner:
    fit, teach = partial(train_path_model, name), partial(teach_fuser, name)
    return Learner(
        name,
        title,
        "cluster",
        PathModel.from_json,
        _path_settings,
        fit,
        teach,
        TaughtFuser.on_starter,
        learns_costs=True,
    )


LEARNERS = {
    learner.name: learner
    for learner in (
        _path_learner("perceptron", "Perceptron"),
        _path_learner("ssvm", "Structural SVM"),
        Learner(
            "reranker",
            "Reranker",
            "cluster",
            Reranker.from_json,
            _reranker_settings,
            _fit_reranker,
            partial(teach_fuser, "reranker"),
            TaughtFuser.on_starter,
        ),
        Learner(
            "crf",
            "CRF",
            "sentence",
            CrfModel.from_json,
            _crf_settings,
            _fit_crf,
            teach_crf,
            TaughtCrf.on_starter,
        ),
        Learner(
            "guided",
            "Guided summariser",
            "topic",
            GuidedModel.from_json,
            _guided_settings,
            train_guided,
            _teach_guided,
            _read_guided_layer,
        ),
    )
}


def find_learner(name: str) -> Learner:
    if name not in LEARNERS:
        raise WordpathError(f"{name!r} is not a system that learns. Use: {', '.join(LEARNERS)}.")
    return LEARNERS[name]
