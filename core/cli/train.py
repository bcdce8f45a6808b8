"""`wordpath train`: fit a learner to files, to the workspace's gold, or to the sample."""

from __future__ import annotations

import argparse
from typing import Any, get_args

from ..errors import WordpathError
from ..fusion import DECODERS, FEATURE_SETS
from ..fusion.path_model import LossName
from ..systems import LEARNERS, PRESETS, Learner, Recipe, find_learner
from ..systems.learners import Start
from .inputs import existing_workspace, note, positive
from .lessons import add_lesson_arguments, read_lessons

_GRAPHS = {"filippova": "filippova", "paper": "word", "paper-no-stop-words": "content-word"}
_PATH_FLAGS = ("graph", "loss", "decoder", "c", "epochs")


def add_parser(subparsers: Any, common: argparse.ArgumentParser) -> None:
    parser = subparsers.add_parser(
        "train",
        parents=[common],
        help="train a system on labels or references",
        description="Train a system. Without FILE it learns from the workspace's gold.",
    )
    parser.add_argument("system", metavar="SYSTEM", help=", ".join(LEARNERS))
    add_lesson_arguments(parser)
    parser.add_argument("--preset", choices=PRESETS, default="default")
    parser.add_argument(
        "--features",
        metavar="F",
        help=f"for paths: {', '.join(FEATURE_SETS)}; for the CRF: groups separated by commas",
    )
    parser.add_argument(
        "--start",
        choices=get_args(Start),
        default="nothing",
        help="with 'starter', adjust the starter model: better for a few labels",
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N")
    parser.add_argument(
        "--out", metavar="FILE", help="write the model here, instead of making it the active one"
    )
    paths = parser.add_argument_group("learning paths", "Each overrides the preset's choice.")
    paths.add_argument("--graph", choices=_GRAPHS, help="which words share a node")
    paths.add_argument("--loss", choices=get_args(LossName))
    paths.add_argument("--decoder", choices=DECODERS, help="what finds the paths in training")
    paths.add_argument("-C", "--c", type=float, help="the SVM's price of slack")
    paths.add_argument("--epochs", type=positive, metavar="N", help="at most N passes")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from ..text import Analyzer
    from ..training import Examples, train
    from ..training.uncertainty import MEASURES, prioritise
    from ..workspace import Workspace

    learner = find_learner(args.system)
    recipe = _recipe(args, learner)
    learner.settings(recipe)
    with existing_workspace(args.workspace) as workspace:
        lessons = read_lessons(args, learner.learns_from, workspace)
        examples = Examples(workspace.analyzer if workspace else Analyzer())
        model = train(learner, lessons, examples, recipe)
    note(f"Trained {learner.name} on {model.training.summary}.")
    if args.out:
        model.save(args.out)
        note(f"Wrote {args.out}.")
    else:
        with Workspace.open(args.workspace) as workspace:
            workspace.models.add(model.system, model.to_json())
            if learner.learns_from in MEASURES:
                prioritise(workspace, learner.learns_from)
        note(f"It is now the active {learner.name} model in {workspace.folder}.")


def _recipe(args: argparse.Namespace, learner: Learner) -> Recipe:
    if learner.learns_costs:
        return Recipe(
            args.preset,
            args.seed,
            args.start,
            features=args.features,
            merging=_GRAPHS.get(args.graph),
            loss=args.loss,
            decoder=args.decoder,
            c=args.c,
            epochs=args.epochs,
        )
    if given := [name for name in _PATH_FLAGS if getattr(args, name) is not None]:
        raise WordpathError(
            f"--{given[0]} is for systems that learn edge costs, which {learner.name} does not. "
            "Leave it out."
        )
    if learner.name == "reranker" and (args.features or args.preset == "paper"):
        raise WordpathError(
            "The reranker is in neither paper, and has one feature set. Leave those out."
        )
    groups = [name.strip() for name in (args.features or "").split(",") if name.strip()]
    return Recipe(args.preset, args.seed, args.start, crf_groups=groups)
