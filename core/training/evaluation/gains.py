"""How far a system is ahead of the baseline, item by item."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...systems import Options, Runner, runner_for
from ..examples import Examples, Lesson
from .measures import YARDSTICKS


def gains(runner: Runner, lessons: Sequence[Lesson], examples: Examples) -> Iterator[float]:
    """In the headline measure of the lessons' kind."""
    for lesson in lessons:
        yardstick = YARDSTICKS[lesson.record.item.kind]
        baseline = runner_for(yardstick.task, yardstick.baselines[0])
        ours, theirs = (
            yardstick.score(one, lesson, examples, Options())[yardstick.headline]
            for one in (runner, baseline)
        )
        yield ours - theirs
