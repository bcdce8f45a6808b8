"""`wordpath rouge`: score texts against their references."""

from __future__ import annotations

import argparse
import json
from collections.abc import Sequence
from dataclasses import asdict, astuple
from statistics import fmean
from typing import Any

from .files import add_reading_arguments, read_options, report

_METRICS = ("rouge-1", "rouge-2", "rouge-su4")


def add_parser(subparsers: Any, common: argparse.ArgumentParser) -> None:
    parser = subparsers.add_parser(
        "rouge",
        parents=[common],
        help="score texts against their references",
        description="Print ROUGE-1, ROUGE-2 and ROUGE-SU4 for each record, and their mean.",
    )
    parser.add_argument(
        "file",
        metavar="FILE",
        help='JSON or a table with "text" and "references"; - for standard input',
    )
    parser.add_argument("--no-stem", action="store_true", help="compare words as they are")
    parser.add_argument("--json", action="store_true", help="print JSON Lines, from 0 to 1")
    add_reading_arguments(parser, clusters=False)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from ..formats.scored import read_scored
    from ..scoring import rouge

    outputs, skipped, notes = read_scored(args.file, read_options(args))
    report(args.file, skipped, notes)
    rows = []
    for one in outputs:
        found = rouge(one.text, one.references, stem=not args.no_stem, language=one.language)
        if args.json:
            scores = dict(zip(_METRICS, asdict(found).values(), strict=True))
            print(json.dumps({"id": one.id, **scores}))
        else:
            rows.append((one.id, [value for score in astuple(found) for value in score]))
    if rows:
        _print_table(rows)


def _print_table(rows: Sequence[tuple[str, list[float]]]) -> None:
    means = [fmean(column) for column in zip(*(values for _, values in rows), strict=True)]
    width = max(len("mean"), *(len(id) for id, _ in rows))
    for id, values in (*rows, ("mean", means)):
        scores = (
            "{} R {:.4f} P {:.4f} F {:.4f}".format(name.upper(), *values[3 * at : 3 * at + 3])
            for at, name in enumerate(_METRICS)
        )
        print(id.ljust(width), *scores, sep="   ")
