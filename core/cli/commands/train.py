"""`wordpath train`: fit a learner to files, to the workspace's gold, or to the sample."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import Any

from ...files.writers.atomic import check_target
from ...files.writers.kinds import MODEL
from ...fusion import FEATURE_SETS
from ...systems import LEARNERS, find_learner
from ...systems.recipes import recipe_for
from ..inputs import existing_workspace, note
from ..labelled_items import add_instance_arguments, examples_for, read_instances
from ..recipes import add_recipe_arguments, recipe_options


def add_parser(subparsers: Any, common: argparse.ArgumentParser) -> None:
    parser = subparsers.add_parser(
        "train",
        parents=[common],
        help="train a system on labels or references",
        description="Train a system. Without FILE it learns from the workspace's gold.",
    )
    parser.add_argument("system", metavar="SYSTEM", help=", ".join(LEARNERS))
    add_instance_arguments(parser)
    parser.add_argument(
        "--features",
        metavar="F",
        help=f"for paths: {', '.join(FEATURE_SETS)}; for the CRF: groups separated by commas",
    )
    target = parser.add_mutually_exclusive_group()
    target.add_argument(
        "--out", metavar="FILE", help="write the model here, instead of storing it in the workspace"
    )
    target.add_argument(
        "--activate", action="store_true", help="make it active even if it cross-validates worse"
    )
    add_recipe_arguments(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from ...training.activation import objection
    from ...training.fitting import train_with_bar
    from ...training.habits import habits_of, why_unchanged
    from ...workspace import Workspace

    learner = find_learner(args.system)
    recipe = recipe_for(learner, args.features, **recipe_options(args))
    if args.out is not None:
        check_target(Path(args.out), MODEL, args.files)
    with existing_workspace(args.workspace) as workspace:
        instances = read_instances(
            args, learner.learns_from, workspace, personal=recipe.start == "starter"
        )
        examples = examples_for(workspace, args.tagger)
        model = train_with_bar(learner, instances, examples, recipe)
        note(f"Trained {learner.name} on {model.training.summary}.")
        if habits := habits_of(model, instances, examples):
            note(f"It {'; '.join(habits)}.")
        elif model.is_starter:
            note(why_unchanged(model))
        if args.out:
            model.save(args.out)
            note(f"Wrote {args.out}.")
            return
        with Workspace.open(args.workspace) as target:
            why = "" if args.activate else objection(target, model, instances, examples)
            id = target.models.add(model.system, model.to_json(), active=not why).id
    note(
        f"{why} So it is stored as model {id}, and is not active. To use it anyway, add "
        "--activate, or choose it on the Train page."
        if why
        else f"It is now the active {learner.name} model in {target.folder}."
    )
