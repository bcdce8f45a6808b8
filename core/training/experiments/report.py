"""An experiment's rows as a CSV table, a PNG figure and text."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ...files.writers.atomic import check_target, write_together
from ...files.writers.kinds import EXPERIMENT_FIGURE, EXPERIMENT_TABLE
from .experiment import Experiment, Row

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Shapes tell the lines apart in print, and for those who cannot tell the colours.
_MARKERS = "os^Dv"
_KINDS = {"csv": EXPERIMENT_TABLE, "png": EXPERIMENT_FIGURE}


def check_report(experiment: Experiment, folder: Path, reads: Iterable[str]) -> None:
    """Refuse before the run what `write_report` would refuse after it."""
    reads = list(reads)
    for suffix, kind in _KINDS.items():
        check_target(folder / f"{experiment.name}.{suffix}", kind, reads)


def write_report(experiment: Experiment, rows: Sequence[Row], folder: Path) -> list[Path]:
    """Write NAME.csv and NAME.png, and return their paths."""
    from matplotlib.figure import Figure

    paths = [folder / f"{experiment.name}.{suffix}" for suffix in _KINDS]
    table = io.StringIO()
    writer = csv.DictWriter(table, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    figure, image = Figure(figsize=(9, 3.8), layout="constrained"), io.BytesIO()
    experiment.draw(figure, rows)
    figure.savefig(image, format="png", dpi=130)
    write_together({paths[0]: table.getvalue().encode(), paths[1]: image.getvalue()})
    return paths


def as_markdown(rows: Sequence[Row]) -> str:
    cells = [
        [f"{value:.3f}" if isinstance(value, float) else str(value) for value in row.values()]
        for row in rows
    ]
    lines = [list(rows[0]), ["---"] * len(rows[0]), *cells]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def draw_lines(axes: Axes, rows: Sequence[Row], x: str, y: str, by: str | None) -> None:
    """One line for each value of the column `by`."""
    for number, name in enumerate(dict.fromkeys(row.get(by or "") for row in rows)):
        xs, ys = zip(*((row[x], row[y]) for row in rows if row.get(by or "") == name), strict=True)
        axes.plot(xs, ys, marker=_MARKERS[number % len(_MARKERS)], label=f"{by}: {name}")
    axes.set(xlabel=x, ylabel=y)
    axes.grid(alpha=0.3)


def draw_bars(
    figure: Figure, names: Sequence[str], rows: Sequence[Row], measures: Sequence[str]
) -> None:
    """A chart for each measure, with a named bar for each row."""
    for axes, measure in zip(figure.subplots(1, len(measures), sharey=True), measures, strict=True):
        axes.bar_label(axes.barh(names, [row[measure] for row in rows]), fmt="%.3f", padding=3)
        axes.margins(x=0.3)
        axes.set(xlabel=measure, xlim=(0, None))
    figure.axes[0].invert_yaxis()
