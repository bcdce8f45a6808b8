"""Tzouridis and Brefeld, Table 1. A cluster is left out together with the rest of its group."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..folds import make_folds, outside
from .experiment import Experiment, Row, Setup
from .path_trials import PathTrials

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def run(setup: Setup) -> list[Row]:
    trials = PathTrials(setup, paper_features=("3",))
    size = len(trials.items)
    folds = make_folds(trials.items, max(size, 2), setup.seed)
    setup.report(f"Leaving out each of {len(folds)} groups")
    return trials.rows([(outside(fold, size), fold) for fold in folds])


def draw(figure: Figure, rows: Sequence[Row]) -> None:
    names = [
        row["system"] + f"\nfeatures {row['features']}" * bool(row["features"]) for row in rows
    ]
    colours = ["tab:blue" if row["features"] else "tab:gray" for row in rows]
    measures = {"accuracy": "higher is better", "mean rank": "lower is better"}
    for axes, measure in zip(figure.subplots(1, 2, sharey=True), measures, strict=True):
        bars = axes.barh(names, [row[measure] for row in rows], color=colours)
        axes.bar_label(bars, fmt="%.3f", padding=3)
        axes.margins(x=0.2)
        axes.set(xlabel=f"{measure} ({measures[measure]})", xlim=(0, None))
    figure.axes[0].invert_yaxis()


EXPERIMENT = Experiment(
    "leave-one-out",
    "Accuracy and mean rank when trained on all other clusters (Tzouridis and Brefeld, Table 1)",
    "cluster",
    ("preset", "features"),
    run,
    draw,
)
