"""`wordpath experiment`: repeat an experiment of the papers, and write its table and figure."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...errors import WordpathError
from ...files.writers.atomic import check_not_of_a_database
from ...summary import DEFAULT_WORDS
from ...systems import PRESETS
from ..files import read_files
from ..inputs import existing_workspace, note, positive
from ..labelled_items import add_instance_arguments, read_instances

if TYPE_CHECKING:
    from ...records import Kind
    from ...training import Instance
    from ...training.experiments import Experiment, Setup
    from ...workspace import Workspace

_OPTIONS = ("test", "preset", "features", "repetitions", "words", "generic")
_DATA_OPTIONS = ("files", "sample", "collection", "references", "limit")


def add_parser(subparsers: Any, common: argparse.ArgumentParser) -> None:
    parser = subparsers.add_parser(
        "experiment",
        parents=[common],
        help="repeat an experiment of the papers",
        description="Repeat an experiment of the papers. Without FILE, on the workspace's gold.",
    )
    parser.add_argument("name", nargs="?", metavar="NAME", help="leave it out to list them")
    add_instance_arguments(parser)
    parser.add_argument(
        "--limit", type=positive, metavar="N", help="use N items, drawn at random a group at a time"
    )
    parser.add_argument("--test", metavar="FILE", help="score on this, not on the other folds")
    parser.add_argument("--preset", choices=PRESETS, help="default: paper")
    parser.add_argument("--features", metavar="F", help="feature sets, separated by commas")
    parser.add_argument("--repetitions", type=positive, metavar="N", help="average over N runs")
    parser.add_argument("--words", type=positive, metavar="N", help="a summary's budget (100)")
    parser.add_argument("--generic", metavar="FILE", help="generic compressions, with masks")
    parser.add_argument("--seed", type=int, default=0, metavar="N")
    parser.add_argument(
        "--out", default=".", metavar="DIR", help="where NAME.csv and NAME.png go (default: here)"
    )
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from ...training.experiments import EXPERIMENTS, as_markdown, find_experiment, write_report
    from ...training.experiments.report import check_report

    if args.name is None:
        for one in EXPERIMENTS.values():
            print(f"{one.name:16}{one.description}")
        return
    experiment = find_experiment(args.name)
    _check_options(args, experiment)
    with existing_workspace(args.workspace) as workspace:
        setup = _setup(args, experiment, workspace)
        folder = _made_folder(args.out)
        check_report(experiment, folder, filter(None, [*args.files, args.test, args.generic]))
        rows = experiment.run(setup)
    print(as_markdown(rows))
    note(f"Wrote {' and '.join(map(str, write_report(experiment, rows, folder)))}.")


def _check_options(args: argparse.Namespace, experiment: Experiment) -> None:
    used = experiment.options + (_DATA_OPTIONS if experiment.learns_from else ())
    for name in _OPTIONS + _DATA_OPTIONS:
        if getattr(args, name) and name not in used:
            flag = "FILE" if name == "files" else f"--{name}"
            raise WordpathError(f"The experiment {experiment.name} takes no {flag}. Leave it out.")
    if args.seed < 0:
        raise WordpathError(f"The seed is {args.seed}. Give a whole number from 0 up.")


def _setup(args: argparse.Namespace, experiment: Experiment, workspace: Workspace | None) -> Setup:
    from ...records import Analyzer
    from ...training import Examples
    from ...training.experiments import Setup

    kind = experiment.learns_from
    args.preset = args.preset or "paper"
    instances = read_instances(args, kind, workspace) if kind else []
    test = _instances_in_file(args.test, kind, args) if kind and args.test else []
    if args.test and not test:
        raise WordpathError(
            f"{args.test} has no {kind} with a label or references to score. Give another file."
        )
    return Setup(
        instances=_drawn(instances, args.limit, args.seed) if args.limit else instances,
        test=test,
        examples=Examples(workspace.analyzer if workspace else Analyzer()),
        preset=args.preset,
        features=[name.strip() for name in (args.features or "").split(",") if name.strip()],
        repetitions=args.repetitions,
        words=args.words or DEFAULT_WORDS,
        generic=_generic(args) if args.generic else [],
        seed=args.seed,
        report=note,
    )


def _instances_in_file(path: str, kind: Kind, args: argparse.Namespace) -> list[Instance]:
    from ...training import instances_in

    return instances_in(read_files([path], kind, args, convert=False), kind, args.preset)


def _generic(args: argparse.Namespace) -> list[Instance]:
    if instances := _instances_in_file(args.generic, "sentence", args):
        return instances
    raise WordpathError(f"{args.generic} has no sentence with a compression. Give another file.")


def _drawn(instances: list[Instance], count: int, seed: int) -> list[Instance]:
    from ...training.folds import shuffled_groups

    groups = shuffled_groups([instance.record.item for instance in instances], seed)
    return [instances[index] for group in groups for index in group][:count]


def _made_folder(name: str) -> Path:
    """Before the run, so that a wrong name wastes no time."""
    check_not_of_a_database(Path(name))
    try:
        Path(name).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise WordpathError(
            f"Cannot make the folder {name}: {error.strerror}. Give another --out."
        ) from error
    return Path(name)
