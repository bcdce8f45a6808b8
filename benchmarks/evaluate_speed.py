"""How long cross-validation takes here and in a checkout of the last release, in the same run.

A file of picks is scored as by the command, from untagged text (the median of nine runs,
taken in turns).
So are news clusters and compressed sentences whose tags are in the workspace already.
`demo_speed` times the Train page's scores.
"""

from __future__ import annotations

import compileall
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from .corpora import argument_parser, print_table, ratio

_ROOT = Path(__file__).parents[1]
_FUSERS = "--system", "perceptron", "ssvm", "reranker"
_CREATE = "import sys; from core.workspace import Workspace; Workspace.open(sys.argv[1])"


def timed(checkout: Path, *arguments: object) -> tuple[float, float]:
    """The seconds on the clock, and of CPU in all processes (which Windows does not report)."""
    started, before = time.perf_counter(), os.times()
    command = [sys.executable, *map(str, arguments)]
    subprocess.run(command, cwd=checkout, check=True, stdout=subprocess.DEVNULL)
    after = os.times()
    cpu = after.children_user + after.children_system
    return time.perf_counter() - started, cpu - before.children_user - before.children_system


def evaluate(checkout: Path, folder: str, *arguments: object) -> tuple[float, float]:
    command = "-m", "core", "evaluate", "--start=starter", f"--workspace={folder}"
    return timed(checkout, *command, *arguments)


def from_raw_text(checkouts: tuple[Path, Path], picks: Path) -> list[tuple[float, ...]]:
    with tempfile.TemporaryDirectory() as folder:
        runs = [[evaluate(one, folder, picks, *_FUSERS) for one in checkouts] for _ in range(9)]
    return [tuple(map(median, zip(*one, strict=True))) for one in zip(*runs, strict=True)]


def from_tags(checkout: Path, clusters: Path, sentences: Path) -> list[tuple[float, float]]:
    with tempfile.TemporaryDirectory() as folder:
        timed(checkout, "-c", _CREATE, folder)
        # Scoring only the baselines leaves the tags in the workspace.
        evaluate(checkout, folder, clusters, sentences, "--system", "shortest", "keep-all")
        return [
            evaluate(checkout, folder, clusters, *_FUSERS),
            evaluate(checkout, folder, sentences, "--system=crf"),
        ]


def first_lines(source: Path, count: int, folder: str) -> Path:
    target = Path(folder) / source.name
    target.write_bytes(b"".join(source.read_bytes().splitlines(keepends=True)[:count]))
    return target


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("picks", type=Path, help="a file of about twenty labelled clusters")
    parser.add_argument("release", type=Path, help="a checkout of the last release")
    parser.add_argument("--clusters", type=int, default=100, help="default: 100")
    parser.add_argument("--sentences", type=int, default=200, help="default: 200")
    args = parser.parse_args()
    checkouts = _ROOT, args.release
    for checkout in checkouts:
        # As after installing.
        compileall.compile_dir(checkout / "core", quiet=1)
    picks = from_raw_text(checkouts, args.picks.resolve())
    with tempfile.TemporaryDirectory() as folder:
        files = (
            first_lines(args.corpora / "clusters/pyramid-dev.jsonl", args.clusters, folder),
            first_lines(args.corpora / "deletions/google-dev.jsonl", args.sentences, folder),
        )
        tagged = zip(*(from_tags(checkout, *files) for checkout in checkouts), strict=True)
    rows = zip(("Picks", "Tagged clusters", "Tagged sentences"), (picks, *tagged), strict=True)
    print_table(
        ("Scores", "Clock, s: here / release", "CPU, s: here / release"),
        ([name, *map(ratio, *times)] for name, times in rows),
    )


if __name__ == "__main__":
    main()
