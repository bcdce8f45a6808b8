"""`wordpath export`: write the workspace's labels."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import WordpathError

if TYPE_CHECKING:
    from ..workspace import Workspace


def add_parser(subparsers: Any, common: argparse.ArgumentParser) -> None:
    parser = subparsers.add_parser(
        "export",
        parents=[common],
        help="write the labels, in a form that import reads again",
        description="Write each annotator's current labels, one a line, with their items.",
    )
    parser.add_argument("--format", choices=("jsonl",), default="jsonl", help="default: jsonl")
    parser.add_argument("--gold", action="store_true", help="only the answers that training uses")
    parser.add_argument("--collection", metavar="NAME", help="default: all but the sample")
    parser.add_argument("--out", metavar="FILE", help="default: standard output")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from ..formats import export_lines, in_words, write_atomically
    from ..workspace import Workspace

    with Workspace.open(args.workspace, create=False) as workspace:
        check_collection(workspace, args.collection)
        read = workspace.labels.gold if args.gold else workspace.labels.current
        records = read(collection=args.collection)
    if args.out in (None, "-"):
        # Bytes, so that neither the locale nor the platform's line ends change the file.
        sys.stdout.buffer.writelines(export_lines(records))
        sys.stdout.buffer.flush()
    else:
        write_atomically(Path(args.out), export_lines(records))
    if count := sum(len(record.labels) for record in records):
        print(f"Exported {in_words({'label': count})}.", file=sys.stderr)
    else:
        hint = "" if args.collection else " The sample's are exported only by --collection sample."
        print(f"There are no labels to export.{hint}", file=sys.stderr)


def check_collection(workspace: Workspace, name: str | None) -> None:
    names = [collection.name for collection in workspace.items.collections()]
    if name is not None and name not in names:
        raise WordpathError(
            f'The workspace has no collection "{name}". It has: {", ".join(names) or "none"}.'
        )
