"""What an experiment is, and what it is given."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ...records import Analyzer, Kind, content_hash
from ...summary import DEFAULT_WORDS
from ...systems import Preset
from ..examples import Examples, Lesson
from ..folds import group_of

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Row = dict[str, Any]
"""A line of a table, by column."""


@dataclass(frozen=True)
class Setup:
    lessons: Sequence[Lesson] = ()
    test: Sequence[Lesson] = ()
    """If given, models are scored on these instead of on the other folds."""
    examples: Examples = field(default_factory=lambda: Examples(Analyzer()))
    preset: Preset = "paper"
    features: Sequence[str] = ()
    """The feature sets to compare, if not the experiment's own."""
    repetitions: int | None = None
    words: int = DEFAULT_WORDS
    """The budget of a summary."""
    generic: Sequence[Lesson] = ()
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


def apart_from(lessons: Sequence[Lesson], test: Sequence[Lesson]) -> list[Lesson]:
    """Those that share neither their group nor their text with a test item."""

    def marks(lesson: Lesson) -> set[str]:
        return {group_of(lesson.record.item), content_hash(lesson.record.item.documents)}

    tested = {mark for lesson in test for mark in marks(lesson)}
    return [lesson for lesson in lessons if tested.isdisjoint(marks(lesson))]
