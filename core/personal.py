"""How far a personal layer may move its starter: as far as held-out labels show that it helps.

One fixed penalty cannot serve both a user who has a habit and one who agrees with the starter. So
each penalty is cross-validated on the labels, and "the starter unchanged" is among the choices.
"""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, stdev
from typing import Any

# More held-out labels than this would take longer, and choose no better.
_ENOUGH_HELD_OUT = 40
_FOLDS = 5
_FEWEST_LABELS = 3
# A layer must beat the starter by at least this much, and by more than a standard error.
_LEAST_GAIN = 0.01


@dataclass(frozen=True)
class Validation:
    """What cross-validation chose. Scores are on held-out labels, from 0 to 1."""

    penalty: float | None = None
    """None if the starter stays as it is."""
    starter: float | None = None
    taught: float | None = None
    """That of the best penalty, whether or not it was chosen."""

    @property
    def gain(self) -> float:
        """What the chosen layer adds to the starter's score."""
        return 0.0 if self.penalty is None else (self.taught or 0.0) - (self.starter or 0.0)

    @classmethod
    def from_json(cls, data: Any) -> Validation:
        return cls(
            **{name: None if value is None else float(value) for name, value in data.items()}
        )


def held_out_folds(groups: Sequence[Hashable]) -> list[list[int]]:
    """Positions to hold out in turn. A group stays together, unless there are too few groups."""
    if len(groups) < _FEWEST_LABELS:
        return []
    numbers = {group: number for number, group in enumerate(dict.fromkeys(groups))}
    of_label = [numbers[one] for one in groups] if len(numbers) > 2 else range(len(groups))
    folds: list[list[int]] = []
    for fold in range(_FOLDS):
        if sum(map(len, folds)) < _ENOUGH_HELD_OUT:
            folds.append([at for at, number in enumerate(of_label) if number % _FOLDS == fold])
    return [fold[: 5 * _ENOUGH_HELD_OUT] for fold in folds if fold]


def validated(starter: Sequence[float], by_penalty: Mapping[float, Sequence[float]]) -> Validation:
    """Choose among penalties by their scores on the same held-out labels."""
    if not starter:
        return Validation()
    # Among equals the strongest penalty wins, as it stays nearest the starter.
    penalty = max(by_penalty, key=lambda one: (round(fmean(by_penalty[one]), 3), one))
    gains = [ours - theirs for ours, theirs in zip(by_penalty[penalty], starter, strict=True)]
    error = stdev(gains) / sqrt(len(gains))
    # The error of a few labels is itself unsure.
    helps = fmean(gains) > max(_LEAST_GAIN, error * (1 + _FOLDS / len(gains)))
    return Validation(penalty if helps else None, fmean(starter), fmean(by_penalty[penalty]))
