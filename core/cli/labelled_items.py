"""Where the commands that learn take their labelled items from."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from ..errors import WordpathError
from .files import add_reading_arguments, read_files
from .inputs import note_untagged

if TYPE_CHECKING:
    from subprocess import Popen

    from ..records import Kind
    from ..training import Examples, Instance
    from ..workspace import Workspace


def add_instance_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="records with references, masks or labels"
    )
    parser.add_argument("--sample", action="store_true", help="learn from the built-in sample")
    parser.add_argument(
        "--collection", action="append", metavar="NAME", help="only this collection's gold"
    )
    parser.add_argument(
        "--references",
        action="store_true",
        help="also derive labels from the references of the workspace's unlabelled clusters",
    )
    add_reading_arguments(parser)


def examples_for(workspace: Workspace | None, tagger: Popen[bytes] | None) -> Examples:
    from ..records import Analyzer
    from ..text.tagging_worker import TaggingWorker
    from ..training import Examples

    analyzer = workspace.analyzer if workspace else Analyzer()
    analyzer.worker = TaggingWorker(tagger) if tagger else None
    return Examples(analyzer)


def read_instances(
    args: argparse.Namespace, kind: Kind, workspace: Workspace | None, *, personal: bool = False
) -> list[Instance]:
    from ..files import read_sample
    from ..training import instances_in

    instances = instances_in(read_files(args.files, kind, args, convert=False), kind, args.preset)
    if args.sample:
        instances += instances_in(read_sample(), kind)
    if args.collection or not (args.files or args.sample):
        from ..training.gold import gold_instances

        names = args.collection
        gold = (
            gold_instances(workspace, kind, names, references=args.references, personal=personal)
            if workspace
            else []
        )
        if not gold:
            if kind == "topic":
                raise WordpathError(
                    "The workspace has no topics with references to learn from. Import some, "
                    "give a FILE, or add --sample to learn from the sample."
                )
            offer = kind == "cluster" and not args.references
            raise WordpathError(
                f"The workspace has no labelled {kind}s to learn from. Label some in the app, "
                f"give a FILE, {'add --references to use their references, ' * offer}"
                "or add --sample to learn from the sample."
            )
        instances += gold
    note_untagged(instance.record for instance in instances)
    return instances
