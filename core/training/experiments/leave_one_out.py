"""Tzouridis and Brefeld, Table 1. A cluster is left out together with the rest of its group."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..folds import make_folds, outside
from .experiment import Experiment, Row, Setup
from .path_trials import PathTrials
from .report import draw_bars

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
    draw_bars(figure, names, rows, ("accuracy", "mean rank"))


EXPERIMENT = Experiment(
    "leave-one-out",
    "Accuracy and mean rank when trained on all other clusters (Tzouridis and Brefeld, Table 1)",
    "cluster",
    ("preset", "features"),
    run,
    draw,
)
