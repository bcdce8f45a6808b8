"""`wordpath import`: put files' items and labels into the workspace."""

from __future__ import annotations

import argparse
import sys
from dataclasses import replace
from typing import Any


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
    from ..formats import default_collection, read_records
    from ..workspace import Workspace

    records = []
    for path in args.files:
        reading = read_records(path, args.kind and args.kind.removesuffix("s"))
        for skipped in reading.skipped:
            print(f"{path}: skipped {skipped}", file=sys.stderr)
        name = default_collection(path)
        records += [replace(each, collection=each.collection or name) for each in reading.records]
    with Workspace.open(args.workspace) as workspace:
        imported = workspace.items.add(records, args.collection)
    print(imported.summary)
    if imported.warning:
        print(imported.warning, file=sys.stderr)
