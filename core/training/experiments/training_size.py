"""Tzouridis and Brefeld, Figure 3: train on one fold and test on the rest, from 11 folds to 2."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from ...systems import LEARNERS
from ..folds import make_folds, outside, shuffled_groups
from .experiment import Experiment, Row, Setup, apart_from
from .path_trials import PathTrials
from .report import draw_lines

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FOLD_COUNTS = (11, 6, 4, 3, 2)


def run(setup: Setup) -> list[Row]:
    instances = apart_from(setup.instances, setup.test)
    if left_out := len(setup.instances) - len(instances):
        setup.report(f"Left out {left_out} clusters that share a group with the test set.")
    trials = PathTrials(replace(setup, instances=instances), paper_features=("1", "2", "3"))
    groups = max(len(shuffled_groups(trials.items)), 2)
    rows = []
    for count in dict.fromkeys(min(count, groups) for count in _FOLD_COUNTS):
        splits = [
            (fold, outside(fold, len(trials.items)))
            for repetition in range(setup.repetitions or 1)
            for fold in make_folds(trials.items, count, setup.seed + repetition)
        ]
        setup.report(f"{count} folds")
        rows += [{"folds": count, **row} for row in trials.rows(splits)]
    return rows


def draw(figure: Figure, rows: Sequence[Row]) -> None:
    figure.set_figheight(6.5)
    baseline = [row for row in rows if not row["features"]]
    learners = dict.fromkeys(row["system"] for row in rows if row["features"])
    sizes = [row["training clusters"] for row in baseline]
    for pair, name in zip(figure.subplots(len(learners), 2, sharey="col"), learners, strict=True):
        own = [row for row in rows if row["system"] == name]
        for axes, measure in zip(pair, ("accuracy", "mean rank"), strict=True):
            draw_lines(axes, own, "training clusters", measure, "features")
            axes.plot(sizes, [row[measure] for row in baseline], "k--", label=baseline[0]["system"])
            axes.set_title(LEARNERS[name].title)
    handles, labels = figure.axes[0].get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside lower center", ncols=len(labels))


EXPERIMENT = Experiment(
    "training-size",
    "Accuracy and mean rank by the number of training clusters (Tzouridis and Brefeld, Figure 3)",
    "cluster",
    ("test", "preset", "features", "repetitions"),
    run,
    draw,
)
