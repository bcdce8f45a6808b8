"""Scoring systems on items that they were not trained on, with a fold to a core."""

from __future__ import annotations

import os
import random
import uuid
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from statistics import fmean

from ...compression.personal import TaughtCrf
from ...errors import WordpathError
from ...fusion import TaughtFuser
from ...garbage import rare_collections
from ...progress import Progress
from ...records import Analyzer, Kind, content_hash
from ...scoring import paired_difference
from ...systems import (
    LEARNERS,
    Options,
    Recipe,
    Runner,
    System,
    find_system,
    runner_for,
    systems_for,
)
from ...systems.results import check_count
from ...systems.starters import starter_model
from ..examples import Examples, Instance
from ..fitting import train
from ..folds import Fold, group_of, make_folds, outside
from .measures import MEASURES_BY_KIND, Scores
from .report import Evaluation, SystemScores
from .signature import signature

# Starting a process costs about as much as scoring one learner on this many tokens.
_TOKENS_WORTH_A_PROCESS = 8_000
_CURVE = (0.25, 0.5)
_UNTRAINED = 0.0

_Key = tuple[str, float]
"""A system, and the share of its fold's training items that it learned from."""
_Found = dict[_Key, dict[int, Scores]]


@dataclass(frozen=True)
class Plan:
    systems: Sequence[str] = ()
    """Those to score beside the baselines. By default, every system that learns from the items."""
    recipe: Recipe = field(default_factory=Recipe)
    folds: int = 5
    words: int | None = None
    curves: bool = True
    jobs: int | None = None
    """How many processes to use. By default one a core, if there is enough work."""

    def __post_init__(self) -> None:
        for name in ("folds", "words", "jobs"):
            check_count(name, getattr(self, name))


@rare_collections()
def evaluate(
    instances: Sequence[Instance],
    examples: Examples,
    plan: Plan,
    progress: Progress | None = None,
) -> Evaluation:
    """Cross-validate on instances of one kind. No group, topic or copy of an item is in two folds.

    The figures depend on the instances and the plan alone, and not on the number of processes.
    """
    kind, given = instances[0].record.item.kind, len(instances)
    systems = _systems(kind, plan)
    if plan.recipe.start == "starter":
        instances = _new_to_starters(instances, systems, kind)
    items = [instance.record.item for instance in instances]
    learns = any(_learns(system, kind) for system in systems)
    folds = make_folds(items, plan.folds, plan.recipe.seed) if learns else [[*range(len(items))]]
    examples.analyse(items)
    scores: defaultdict[_Key, dict[int, Scores]] = defaultdict(dict)
    for done, of_fold in enumerate(_each_fold(instances, folds, examples, plan, progress), start=1):
        for key, by_item in of_fold.items():
            scores[key].update(by_item)
        if progress:
            progress(done / len(folds))
    groups = [group_of(item) for item in items]
    trained_on = len(items) * (1 - 1 / len(folds))
    return Evaluation(
        kind=kind,
        headline=MEASURES_BY_KIND[kind].headline,
        items=len(items),
        groups=len(set(groups)),
        signature=signature(instances, folds, plan.recipe, plan.words),
        rows=list(_rows(systems, kind, scores, groups, trained_on)),
        known_to_starter=given - len(instances),
    )


def _new_to_starters(
    instances: Sequence[Instance], systems: list[System], kind: Kind
) -> list[Instance]:
    """No fold hides an item from a starter that was trained on it."""
    starters = (starter_model(one.learner) for one in systems if _learns(one, kind))
    known = {item for starter in starters if starter for item in starter.training.items}
    new = [one for one in instances if content_hash(one.record.item.documents) not in known]
    if not new:
        raise WordpathError(
            f"The starter models were trained on all of these {kind}s, so none can test them. "
            "Start from nothing, or give other items."
        )
    return new


def _systems(kind: Kind, plan: Plan) -> list[System]:
    task = MEASURES_BY_KIND[kind].task
    learners = [name for name, one in systems_for(task).items() if _learns(one, kind)]
    names = dict.fromkeys([*MEASURES_BY_KIND[kind].baselines, *(plan.systems or learners)])
    return [find_system(task, name) for name in names]


def _learns(system: System, kind: Kind) -> bool:
    return system.learner is not None and LEARNERS[system.learner].learns_from == kind


def _each_fold(
    instances: Sequence[Instance],
    folds: list[Fold],
    examples: Examples,
    plan: Plan,
    progress: Progress | None,
) -> Iterator[_Found]:
    jobs = min(plan.jobs or _worthwhile_jobs(instances, plan), len(folds))
    if jobs == 1:
        # In the items' order, which is that in which their tags come from a worker.
        places = _told(len(instances), progress, 1 / len(folds))
        untrained = _score_untrained(instances, places, examples, plan)
        return (_score_fold(instances, fold, examples, plan, untrained) for fold in folds)
    from joblib import Parallel, delayed

    examples.analyzer.wait_for_worker()
    run, score = uuid.uuid4().hex, delayed(_score_fold_elsewhere)
    work = (score(run, instances, fold, examples.analyzer, plan) for fold in folds)
    return iter(Parallel(jobs, return_as="generator", initializer=_give_way)(work))


def _told(count: int, progress: Progress | None, share: float) -> Iterator[int]:
    """The numbers below `count`, as a share of all the work."""
    for at in range(count):
        if progress:
            progress(share * at / count)
        yield at


def _worthwhile_jobs(instances: Sequence[Instance], plan: Plan) -> int:
    kind = instances[0].record.item.kind
    if kind == "cluster" and plan.recipe.start == "starter" and not plan.recipe.sets_paths:
        # The work is then the clusters' candidates, which each process would find all over again.
        return 1
    from joblib import cpu_count

    tokens = sum(len(one) for instance in instances for one in instance.record.item.sentences)
    tokens *= max(sum(_learns(system, kind) for system in _systems(kind, plan)), 1)
    return int(min(cpu_count(), 1 + tokens // _TOKENS_WORTH_A_PROCESS))


def _give_way() -> None:
    """Folds take every core just when someone opens Compare, or saves a label."""
    if hasattr(os, "nice"):
        os.nice(5)


_examples_of_run: dict[str, Examples] = {}


@rare_collections()
def _score_fold_elsewhere(
    run: str, instances: Sequence[Instance], fold: Fold, analyzer: Analyzer, plan: Plan
) -> _Found:
    """A process keeps its graphs and features from one fold of a run to the next."""
    if run not in _examples_of_run:
        _examples_of_run.clear()
        _examples_of_run[run] = Examples(analyzer)
    examples = _examples_of_run[run]
    untrained = _score_untrained(instances, fold, examples, plan)
    return _score_fold(instances, fold, examples, plan, untrained)


def _score_untrained(
    instances: Sequence[Instance], places: Iterable[int], examples: Examples, plan: Plan
) -> _Found:
    """The baselines and the starters, to which folds make no difference."""
    kind = instances[0].record.item.kind
    score, options = MEASURES_BY_KIND[kind].score, Options(words=plan.words, refusals=False)
    runners = {
        (one.name, _UNTRAINED if _learns(one, kind) else 1.0): runner_for(one.task, one.name)
        for one in _systems(kind, plan)
        if plan.recipe.start == "starter" or not _learns(one, kind)
    }
    found: _Found = {key: {} for key in runners}
    for at in places:
        for key, runner in runners.items():
            found[key][at] = score(runner, instances[at], examples, options)
    return found


def _score_fold(
    instances: Sequence[Instance], fold: Fold, examples: Examples, plan: Plan, untrained: _Found
) -> _Found:
    kind = instances[0].record.item.kind
    training = [instances[index] for index in outside(fold, len(instances))]
    random.Random(plan.recipe.seed).shuffle(training)
    score, options = MEASURES_BY_KIND[kind].score, Options(words=plan.words, refusals=False)
    found = {key: {at: by_item[at] for at in fold} for key, by_item in untrained.items()}
    for system in (one for one in _systems(kind, plan) if _learns(one, kind)):
        for share, runner in _trained(system, training, examples, plan):
            found[system.name, share] = (
                found[system.name, _UNTRAINED]
                if _is_starter(runner)
                else {at: score(runner, instances[at], examples, options) for at in fold}
            )
    return found


def _is_starter(runner: Runner) -> bool:
    layer = runner.model and runner.model.parameters
    return isinstance(layer, TaughtCrf | TaughtFuser) and not layer.weights


def _trained(
    system: System, training: list[Instance], examples: Examples, plan: Plan
) -> Iterator[tuple[float, Runner]]:
    assert system.learner is not None
    learner = LEARNERS[system.learner]
    model = train(learner, training, examples, plan.recipe)
    runner = runner_for(system.task, system.name, model)
    yield 1.0, runner
    # The curve's earlier points keep the penalty that all of the fold's labels chose.
    validation = getattr(model.parameters, "validation", None)
    for share in _CURVE if plan.curves else ():
        drawn = training[: max(round(share * len(training)), 1)]
        # A handful of items may teach nothing. The point then drops out of the curve.
        with suppress(WordpathError):
            if not _is_starter(runner):
                model = train(learner, drawn, examples, plan.recipe, None, validation)
            yield share, runner_for(system.task, system.name, model)


def _rows(
    systems: list[System],
    kind: Kind,
    scores: _Found,
    groups: list[str],
    trained_on: float,
) -> Iterator[SystemScores]:
    headline = MEASURES_BY_KIND[kind].headline
    whole = {
        key: [by_item[index] for index in range(len(groups))]
        for key, by_item in scores.items()
        if len(by_item) == len(groups)
    }

    def headlines(key: _Key) -> list[float]:
        return [one[headline] for one in whole[key]]

    def difference(key: _Key, other: _Key) -> tuple[float, float, float]:
        gain = paired_difference(headlines(key), headlines(other), groups)
        return gain.mean, gain.low, gain.high

    def row(system: System, share: float) -> SystemScores:
        found = whole[system.name, share]
        measures = dict.fromkeys(name for one in found for name in one)
        means = {name: fmean(one[name] for one in found if name in one) for name in measures}
        if system is systems[0]:
            return SystemScores(system.name, system.title, means)
        gain = difference((system.name, share), (systems[0].name, 1))
        return SystemScores(system.name, system.title, means, gain)

    for system in systems:
        if not _learns(system, kind):
            yield row(system, 1)
            continue
        # The starter's own row shows how much of a gain is the labels' doing.
        from_starter = None
        if (system.name, _UNTRAINED) in whole:
            from_starter = difference((system.name, 1), (system.name, _UNTRAINED))
            starter = row(system, _UNTRAINED)
            yield replace(
                starter, system=f"{system.name}-starter", title=f"{system.title}, starter"
            )
        shares = sorted(share for name, share in whole if name == system.name)
        curve = [
            (round(share * trained_on), fmean(headlines((system.name, share)))) for share in shares
        ]
        yield replace(row(system, 1), curve=curve, from_starter=from_starter)
