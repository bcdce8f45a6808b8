"""A blind sheet of the default system against Filippova on 50 clusters, and then its tally."""

from __future__ import annotations

import random
from collections.abc import Iterator
from pathlib import Path

from core.systems import Options, runner_for
from core.training import Examples

from .blind import Case, print_verdicts, write_sheet
from .corpora import analyzer, argument_parser, load

_QUESTION = (
    "Is each output complete, grammatical (headline style counts, where the sources are "
    "headlines) and true to its sources?"
)


def cases(corpora: Path) -> Iterator[Case]:
    examples = Examples(analyzer())
    runners = runner_for("fuse"), runner_for("fuse", "filippova")
    for name in ("uci-headlines", "pyramid-dev"):
        for record in random.Random(0).sample(load(corpora, f"clusters/{name}"), 25):
            graph = examples.graph(record.item)
            outputs = {one.system.name: one.answer(graph, Options()).text for one in runners}
            sources = dict.fromkeys(sentence.text for sentence in record.item.sentences)
            yield Case(name, list(sources), outputs)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("folder", type=Path, help="for the sheet; tallied once it has verdicts")
    arguments = parser.parse_args()
    if (arguments.folder / "verdicts.json").exists():
        print_verdicts(arguments.folder)
    else:
        write_sheet(arguments.folder, _QUESTION, cases(arguments.corpora))


if __name__ == "__main__":
    main()
