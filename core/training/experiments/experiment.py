"""What an experiment is, and what it is given."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ...records import Analyzer, Kind, content_hash
from ...summary import DEFAULT_WORDS
from ...systems import Preset
from ..examples import Examples, Instance
from ..folds import group_of

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Row = dict[str, Any]
"""A line of a table, by column."""


@dataclass(frozen=True)
class Setup:
    instances: Sequence[Instance] = ()
    test: Sequence[Instance] = ()
    """If given, models are scored on these instead of on the other folds."""
    examples: Examples = field(default_factory=lambda: Examples(Analyzer()))
    preset: Preset = "paper"
    features: Sequence[str] = ()
    """The feature sets to compare, if not the experiment's own."""
    repetitions: int | None = None
    words: int = DEFAULT_WORDS
    """The budget of a summary."""
    generic: Sequence[Instance] = ()
    """Compressions that no summary guided."""
    seed: int = 0
    report: Callable[[str], None] = lambda message: None
    """Told of progress."""


@dataclass(frozen=True)
class Experiment:
    name: str
    description: str
    learns_from: Kind | None
    """None if it makes its own data."""
    options: tuple[str, ...]
    """The optional fields of `Setup` that it reads."""
    run: Callable[[Setup], list[Row]]
    draw: Callable[[Figure, Sequence[Row]], None]


def apart_from(instances: Sequence[Instance], test: Sequence[Instance]) -> list[Instance]:
    """Those that share neither their group nor their text with a test item."""

    def marks(instance: Instance) -> set[str]:
        return {group_of(instance.record.item), content_hash(instance.record.item.documents)}

    tested = {mark for instance in test for mark in marks(instance)}
    return [instance for instance in instances if tested.isdisjoint(marks(instance))]
