"""`wordpath evaluate`: cross-validate systems against the baseline."""

from __future__ import annotations

import argparse
import json
from typing import TYPE_CHECKING, Any, get_args

from ...errors import WordpathError
from ...fusion import FEATURE_SETS
from ...records import Kind
from ...systems.recipes import choose_recipe
from ..files import read_files
from ..inputs import existing_workspace, note_untagged, positive
from ..labelled_items import add_instance_arguments, examples_for
from ..recipes import add_recipe_arguments, recipe_options

if TYPE_CHECKING:
    from ...training import Instance
    from ...workspace import Workspace


def add_parser(subparsers: Any, common: argparse.ArgumentParser) -> None:
    parser = subparsers.add_parser(
        "evaluate",
        parents=[common],
        help="score systems against the baseline, by cross-validation",
        description="Score systems against labels or references. Those that learn are trained "
        "afresh for each fold. Without FILE it uses the workspace's gold.",
    )
    add_instance_arguments(parser)
    parser.add_argument(
        "--system", nargs="+", action="extend", metavar="S", help="default: all that can learn"
    )
    parser.add_argument("--kind", choices=get_args(Kind), help="score only items of this kind")
    parser.add_argument("--folds", type=positive, default=5, metavar="N", help="default: 5")
    parser.add_argument("--words", type=positive, metavar="N", help="at most N words an answer")
    parser.add_argument("--no-curves", action="store_true", help="skip the learning curves")
    parser.add_argument("--jobs", type=positive, metavar="N", help="default: one a core")
    parser.add_argument("--features", choices=FEATURE_SETS, help="of edges")
    parser.add_argument("--crf-features", metavar="F", help="groups separated by commas")
    add_recipe_arguments(parser)
    output = parser.add_mutually_exclusive_group()
    for name in ("json", "csv", "latex"):
        output.add_argument(f"--{name}", dest="output", action="store_const", const=name)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from ...training.evaluation import Plan, evaluate_kinds

    recipe = choose_recipe(
        features=args.features, crf_features=args.crf_features, **recipe_options(args)
    )
    plan = Plan(args.system or (), recipe, args.folds, args.words, not args.no_curves, args.jobs)
    with existing_workspace(args.workspace) as workspace:
        by_kind = _instances(args, workspace, personal=recipe.start == "starter")
        examples = examples_for(workspace, None if args.jobs == 1 else args.tagger)
        for result in evaluate_kinds(by_kind, examples, plan):
            writers = {"csv": result.as_csv, "latex": result.as_latex, None: result.as_text}
            print(
                json.dumps(result.to_json())
                if args.output == "json"
                else writers[args.output]() + "\n" * (args.output is None),
                flush=True,
            )


def _instances(
    args: argparse.Namespace, workspace: Workspace | None, *, personal: bool
) -> dict[Kind, list[Instance]]:
    from ...files import read_sample
    from ...training import instances_in
    from ...training.evaluation import kinds_to_score

    records = read_files(args.files, args.kind, args, convert=False)
    kinds = kinds_to_score(records, args.system or (), args.kind)
    records += read_sample() if args.sample else ()
    found = {kind: instances_in(records, kind, args.preset) for kind in kinds}
    if workspace and (args.collection or not records):
        from ...training.gold import gold_instances

        for kind, instances in found.items():
            instances += gold_instances(
                workspace, kind, args.collection, references=args.references, personal=personal
            )
    if not any(found.values()):
        raise WordpathError(
            "There is nothing to score against. Give a FILE with references, masks or labels, "
            "label items in the app, or add --sample."
        )
    note_untagged(instance.record for instances in found.values() for instance in instances)
    return {kind: instances for kind, instances in found.items() if instances}
