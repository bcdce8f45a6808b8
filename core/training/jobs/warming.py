"""What the worker can do before anyone clicks on Train."""

from __future__ import annotations

import importlib
from collections.abc import Callable, Iterator
from functools import partial

from ...compression.personal import personal_rows
from ...files import SAMPLE
from ...fusion import LabelledGraph, PathSettings
from ...fusion.personal.model import Starter, choices_of
from ...records import Kind
from ...systems import LEARNERS
from ...systems.starters import starter_model
from ...workspace import Workspace
from ..examples import Examples
from ..gold import gold_instances

_SLOW_IMPORTS = "scipy.sparse", "pycrfsuite"
_KINDS: tuple[Kind, ...] = "cluster", "sentence"
_MOST_WARMED, _ITEMS_A_STEP = 500, 25


def warming(workspace: Workspace, examples: Examples) -> Iterator[Callable[[], object]]:
    """The work that a job would begin with, in steps so short that a job can take over."""
    yield from (partial(starter_model, name) for name in LEARNERS)
    yield from (partial(importlib.import_module, name) for name in _SLOW_IMPORTS)
    starters = {name: one.parameters for name in LEARNERS if (one := starter_model(name))}
    fusers = [starters[name] for name, one in LEARNERS.items() if one.learns_from == "cluster"]
    clusters, sentences = (gold_instances(workspace, kind)[:_MOST_WARMED] for kind in _KINDS)
    if not (clusters or sentences):
        clusters, sentences = (gold_instances(workspace, kind, [SAMPLE]) for kind in _KINDS)
    items = [instance.record.item for instance in clusters + sentences]
    for start in range(0, len(items), _ITEMS_A_STEP):
        yield partial(examples.analyse, items[start : start + _ITEMS_A_STEP])
    for instance in clusters:
        if example := examples.prepare([instance], PathSettings())[0].example:
            yield from (partial(_score_candidates, example, starter) for starter in fusers)
    for prepared in examples.prepare(sentences, None):
        if example := prepared.example:
            yield partial(personal_rows, example.sentence, starters["crf"], example.context)


def _score_candidates(example: LabelledGraph, starter: Starter) -> None:
    choices_of(example.graph, starter).quality(example.gold.target)
