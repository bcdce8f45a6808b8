"""How far a system is ahead of the baseline, item by item."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...systems import Options, Runner, runner_for
from ..examples import Examples, Instance
from .measures import MEASURES_BY_KIND


def gains(runner: Runner, instances: Sequence[Instance], examples: Examples) -> Iterator[float]:
    """In the headline measure of the instances' kind."""
    for instance in instances:
        measures = MEASURES_BY_KIND[instance.record.item.kind]
        baseline = runner_for(measures.task, measures.baselines[0])
        ours, theirs = (
            measures.score(one, instance, examples, Options())[measures.headline]
            for one in (runner, baseline)
        )
        yield ours - theirs
