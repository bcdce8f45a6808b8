"""Sentences compressed a CPU second from raw text, here and in a checkout of the last release."""

from __future__ import annotations

import tempfile
from pathlib import Path

from .corpora import argument_parser, print_table
from .evaluate_speed import first_lines, timed

_SENTENCES = 500


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("release", type=Path, help="a checkout of the last release")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        file = first_lines(given.corpora / "deletions/google-dev.jsonl", _SENTENCES, folder)
        command = "-m", "core", "compress", file, f"--workspace={folder}"
        ours, theirs = (
            _SENTENCES / timed(checkout, *command)[1]
            for checkout in (Path(__file__).parents[1], given.release)
        )
    print_table(
        ("Here", "Release", "Ratio"), [(f"{ours:.0f}", f"{theirs:.0f}", f"{ours / theirs:.2f}")]
    )


if __name__ == "__main__":
    main()
