"""The experiments of Li et al., section 5.2."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING

from ...compression import CrfModel
from ...compression.starter import without_network
from ...summary import GuidedModel, TopicExample
from ...systems import LEARNERS, Recipe
from ...systems.starters import starter_model
from ..fitting import train
from .experiment import Experiment, Row, Setup
from .report import draw_bars, draw_lines
from .topic_trials import TopicTrials

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_CANDIDATES = (1, 5, 20, 50, 100, 200)
# The paper's limit, above which the ILP over every sentence gets slow.
_MOST_WITHOUT_PRESELECTION = 100
_CURVE_POINTS = 6


def _with_preselection(trials: TopicTrials) -> Row:
    return {"system": "with pre-selection", **trials.scores()}


def _without_preselection(trials: TopicTrials) -> Row:
    most = min(trials.settings.summary.candidates, _MOST_WITHOUT_PRESELECTION)
    return {"system": "without pre-selection", **trials.scores(preselect=False, candidates=most)}


def _with_generic_crf(trials: TopicTrials, setup: Setup) -> Row:
    """Trained on compressions that no summary guided, and so without document features."""

    @cache
    def crf() -> CrfModel:
        recipe = Recipe(setup.preset)
        trained = setup.generic and train(LEARNERS["crf"], setup.generic, setup.examples, recipe)
        model = trained or starter_model("crf")
        assert model is not None
        return without_network(model.parameters)

    scores = trials.scores(lambda model, _: replace(model, crf=crf()))
    return {
        "system": "generic compression" if setup.generic else "generic (the starter CRF)",
        **scores,
    }


def preselection(setup: Setup) -> list[Row]:
    trials = TopicTrials(setup)
    return [_with_preselection(trials), _without_preselection(trials)]


def generic(setup: Setup) -> list[Row]:
    trials = TopicTrials(setup)
    return [{"system": "guided compression", **trials.scores()}, _with_generic_crf(trials, setup)]


def words_dropped(setup: Setup) -> list[Row]:
    trials = TopicTrials(setup)
    return [
        _with_preselection(trials),
        _without_preselection(trials),
        _with_generic_crf(trials, setup),
    ]


def candidates(setup: Setup) -> list[Row]:
    trials = TopicTrials(setup)
    return [
        {
            "pre-selection": "with" if preselect else "without",
            "candidates": count,
            **trials.scores(preselect=preselect, candidates=count),
        }
        for preselect in (True, False)
        for count in _CANDIDATES
        if preselect or count <= _MOST_WITHOUT_PRESELECTION
    ]


def learning_curve(setup: Setup) -> list[Row]:
    """As in the paper, with only the best compression, so that the ILP cannot hide the CRF."""
    trials = TopicTrials(setup)

    def with_fewer(count: int, _: GuidedModel, examples: Sequence[TopicExample]) -> GuidedModel:
        places = [(at, number) for at, example in enumerate(examples) for number in example.masks]
        random.Random(setup.seed).shuffle(places)
        drawn = set(places[:count])
        return trials.fit(
            [
                replace(one, masks={n: mask for n, mask in one.masks.items() if (at, n) in drawn})
                for at, one in enumerate(examples)
            ]
        )

    steps = range(1, _CURVE_POINTS + 1)
    counts = sorted({max(trials.labels * step // _CURVE_POINTS, 1) for step in steps})
    return [
        {"compressions": count, **trials.scores(partial(with_fewer, count), candidates=1)}
        for count in counts
    ]


def _bars(*measures: str) -> Callable[[Figure, Sequence[Row]], None]:
    return lambda figure, rows: draw_bars(figure, [row["system"] for row in rows], rows, measures)


def _lines(x: str, by: str | None) -> Callable[[Figure, Sequence[Row]], None]:
    def draw(figure: Figure, rows: Sequence[Row]) -> None:
        for axes, measure in zip(figure.subplots(1, 2), ("ROUGE-2", "ROUGE-SU4"), strict=True):
            draw_lines(axes, rows, x, measure, by)
        if by:
            figure.axes[0].legend()

    return draw


_OPTIONS = ("test", "preset", "words")

EXPERIMENTS = (
    Experiment(
        "pre-selection",
        "ROUGE and time with and without pre-selection (Li et al., Tables 3 to 5)",
        "topic",
        _OPTIONS,
        preselection,
        _bars("ROUGE-2", "ROUGE-SU4", "seconds a topic"),
    ),
    Experiment(
        "generic",
        "A CRF trained on guided compressions against a generic one (Li et al., Tables 3 and 4)",
        "topic",
        (*_OPTIONS, "generic"),
        generic,
        _bars("ROUGE-2", "ROUGE-SU4"),
    ),
    Experiment(
        "words-dropped",
        "The share of words that each variant drops (Li et al., Tables 3 and 4)",
        "topic",
        (*_OPTIONS, "generic"),
        words_dropped,
        _bars("words dropped", "ROUGE-2"),
    ),
    Experiment(
        "candidates",
        "ROUGE by the number of compressions a sentence (Li et al., Figure 1)",
        "topic",
        _OPTIONS,
        candidates,
        _lines("candidates", "pre-selection"),
    ),
    Experiment(
        "learning-curve",
        "ROUGE by the number of training compressions (Li et al., Figure 2)",
        "topic",
        _OPTIONS,
        learning_curve,
        _lines("compressions", None),
    ),
)
