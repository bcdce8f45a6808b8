"""`wordpath backup`: copy the workspace, even while people label."""

from __future__ import annotations

import argparse
from typing import Any


def add_parser(subparsers: Any, common: argparse.ArgumentParser) -> None:
    parser = subparsers.add_parser(
        "backup",
        parents=[common],
        help="copy the workspace, even while people label",
        description="Copy an SQLite workspace, even while people label, and print the copy's path.",
    )
    parser.add_argument(
        "target",
        nargs="?",
        metavar="DIR|FILE.db",
        help="default: a dated folder under backups/ in the workspace",
    )
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from ..workspace.backup import back_up

    print(back_up(args.workspace, args.target))
