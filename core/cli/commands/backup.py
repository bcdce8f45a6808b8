"""`wordpath backup`: copy the workspace, even while people label."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import Any

from ...files.writers.atomic import check_not_of_a_database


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
    from ...workspace.backup import back_up

    if args.target:
        # The copy itself is a database, and may have such a name.
        target = Path(args.target).expanduser()
        check_not_of_a_database(target.parent if target.suffix == ".db" else target)
    print(back_up(args.workspace, args.target))
