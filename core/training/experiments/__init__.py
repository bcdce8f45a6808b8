"""The papers' experiments, as one table by name. A new one is a module and a row here."""

from __future__ import annotations

from ...errors import WordpathError
from . import artificial, guided, leave_one_out, training_size
from .experiment import Experiment, Setup
from .report import as_markdown, write_report

__all__ = ["EXPERIMENTS", "Experiment", "Setup", "as_markdown", "find_experiment", "write_report"]

EXPERIMENTS = {
    experiment.name: experiment
    for experiment in (
        artificial.EXPERIMENT,
        training_size.EXPERIMENT,
        leave_one_out.EXPERIMENT,
        *guided.EXPERIMENTS,
    )
}


def find_experiment(name: str) -> Experiment:
    if name not in EXPERIMENTS:
        raise WordpathError(f"There is no experiment {name!r}. Use: {', '.join(EXPERIMENTS)}.")
    return EXPERIMENTS[name]
