"""How long work tells its caller how far it is. A share runs from 0 to 1."""

from collections.abc import Callable

Progress = Callable[[float], None]
"""Hears the share that is done."""
StepProgress = Callable[[str, float], None]
"""For work in several steps: hears a step's name, and the share of that step that is done."""
LossProgress = Callable[[float, float], None]
"""For training: hears, after each pass, the share that is done and the mean loss."""


def no_progress(*report: object) -> None:
    """Stands for any of them where nobody listens."""
