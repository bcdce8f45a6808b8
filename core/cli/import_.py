"""`wordpath import`: put files' items and labels into the workspace."""

from __future__ import annotations

import argparse
from typing import Any

from .inputs import note, read_files


def add_parser(subparsers: Any, common: argparse.ArgumentParser) -> None:
    parser = subparsers.add_parser(
        "import",
        parents=[common],
        help="add clusters, sentences, topics or exported labels to the workspace",
        description="Add files to the workspace: all of them or, on an error, none. "
        "Importing a file again adds nothing.",
    )
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help=".txt or .jsonl; - for standard input"
    )
    parser.add_argument(
        "--as",
        dest="kind",
        choices=("clusters", "sentences", "topics"),
        help="what to store (default: what each JSON record is, and clusters for plain text)",
    )
    parser.add_argument(
        "--collection",
        metavar="NAME",
        help="default: the file's name, or the collections that an export names",
    )
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from ..workspace import Workspace

    records = read_files(args.files, args.kind and args.kind.removesuffix("s"))
    with Workspace.open(args.workspace) as workspace:
        imported = workspace.items.add(records, args.collection)
    print(imported.summary)
    if imported.warning:
        note(imported.warning)
