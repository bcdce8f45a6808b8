"""`wordpath train`: fit a learner to files, to the workspace's gold, or to the sample."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING, Any

from ..errors import WordpathError
from ..fusion import FEATURE_SETS
from ..systems import LEARNERS, Learner, Recipe, find_learner
from .inputs import existing_workspace, note, note_untagged, read_files

if TYPE_CHECKING:
    from ..training import Lesson
    from ..workspace import Workspace


def add_parser(subparsers: Any, common: argparse.ArgumentParser) -> None:
    parser = subparsers.add_parser(
        "train",
        parents=[common],
        help="train a system on labels or references",
        description="Train a system. Without FILE it learns from the workspace's gold.",
    )
    parser.add_argument("system", metavar="SYSTEM", help=", ".join(LEARNERS))
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="records with references, masks or labels"
    )
    parser.add_argument("--sample", action="store_true", help="learn from the built-in sample")
    parser.add_argument(
        "--collection", action="append", metavar="NAME", help="only this collection's gold"
    )
    parser.add_argument("--preset", choices=("default", "paper"), default="default")
    parser.add_argument(
        "--features",
        metavar="F",
        help=f"for paths: {', '.join(FEATURE_SETS)}; for the CRF: groups separated by commas",
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N")
    parser.add_argument(
        "--out", metavar="FILE", help="write the model here, instead of making it the active one"
    )
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from ..text import Analyzer
    from ..training import Examples, train
    from ..workspace import Workspace

    learner = find_learner(args.system)
    recipe = Recipe(args.preset, args.features, args.seed)
    learner.settings(recipe)
    with existing_workspace(args.workspace) as workspace:
        lessons = _lessons(args, learner, workspace)
        note_untagged(lesson.record for lesson in lessons)
        examples = Examples(workspace.analyzer if workspace else Analyzer())
        model = train(learner, lessons, examples, recipe)
    note(f"Trained {learner.name} on {model.training.summary}.")
    if args.out:
        model.save(args.out)
        note(f"Wrote {args.out}.")
    else:
        with Workspace.open(args.workspace) as workspace:
            workspace.models.add(model.system, model.to_json())
        note(f"It is now the active {learner.name} model in {workspace.folder}.")


def _lessons(
    args: argparse.Namespace, learner: Learner, workspace: Workspace | None
) -> list[Lesson]:
    from ..formats import read_sample
    from ..training import gold_lessons, lessons_in

    kind = learner.learns_from
    lessons = lessons_in(read_files(args.files, None), kind)
    if args.sample:
        lessons += lessons_in(read_sample(), kind)
    if args.collection or not (args.files or args.sample):
        gold = gold_lessons(workspace, kind, args.collection) if workspace else []
        if not gold:
            raise WordpathError(
                f"The workspace has no labelled {kind}s to train {learner.name} on. Label some "
                "in the app, give a FILE, or add --sample to learn from the sample."
            )
        lessons += gold
    return lessons
