"""The share of each system's outputs that an entailment model finds supported by the sources.

python -m benchmarks.faithfulness CORPORA [--sample 40]

Needs requirements-benchmarks.txt. Nothing in Wordpath is tuned to this model.
"""

from __future__ import annotations

import dbm
import json
import random
import tempfile
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from core.fusion import WordGraph
from core.records import Item, Record
from core.systems import Options, SummaryResult, runner_for, systems_for
from core.systems.runner import analyse
from core.systems.table import Task
from core.text import Sentence, stems_of, tokenize, untagged

from .corpora import analyzer, argument_parser, load, print_table

MODEL = "facebook/bart-large-mnli"
_MOST_PREMISES = 3
_SUMMARY_WORDS = 50
_CORPORA: dict[Task, tuple[str, ...]] = {
    "fuse": ("clusters/pyramid-dev", "clusters/neus-dev", "clusters/opinosis-dev"),
    "compress": ("deletions/google-dev",),
    "summarize": ("topics/neus-dev", "topics/fewsum-yelp-dev"),
}
# A sample of 40 clusters comes with 20 sentences and 8 topics.
_SHARES: dict[Task, float] = {"fuse": 1.0, "compress": 0.5, "summarize": 0.2}

Entails = Callable[[str, str], bool]


class Verdict(NamedTuple):
    supported: bool
    copied: bool


def judge(text: str, sources: Sequence[Sentence], entails: Entails) -> Verdict:
    """Its nearest sources are tried one by one, and then joined in their own order."""
    stems = stems_of(untagged(tokenize(text)).tokens)
    theirs = [stems_of(source.tokens) for source in sources]
    wanted = set(stems)
    by_overlap = sorted(
        range(len(sources)),
        key=lambda at: (theirs[at] != stems, -len(wanted.intersection(theirs[at]))),
    )
    nearest = by_overlap[:_MOST_PREMISES]
    premises = [sources[at].text for at in nearest]
    premises.append(" ".join(sources[at].text for at in sorted(nearest)))
    copied = _letters(text) in (_letters(source.text) for source in sources)
    return Verdict(any(entails(premise, text) for premise in premises), copied)


def _letters(text: str) -> str:
    """A corpus may cut its words otherwise than we do, so spaces and marks do not count."""
    return "".join(filter(str.isalnum, text.lower()))


@cache
def _classifier() -> Any:
    from transformers import pipeline

    return pipeline("text-classification", model=MODEL)


def _remembering(verdicts: Any) -> Entails:
    def entails(premise: str, text: str) -> bool:
        key = json.dumps([MODEL, premise, text])
        if key not in verdicts:
            best = _classifier()({"text": premise, "text_pair": text}, truncation=True)
            verdicts[key] = best["label"]
        return verdicts[key] == b"entailment"

    return entails


def _sample(corpora: Path, task: Task, size: int) -> list[Item]:
    """The corpora take turns, so a larger sample holds every smaller one."""
    drawn: list[tuple[int, Record]] = []
    for name in _CORPORA[task]:
        records = load(corpora, name)
        drawn += enumerate(random.Random(0).sample(records, len(records)))
    in_turn = sorted(drawn, key=lambda pair: pair[0])
    return [record.item for _, record in in_turn[: max(round(size * _SHARES[task]), 1)]]


def _sources(subject: Any) -> Sequence[Sentence]:
    if isinstance(subject, Sentence):
        return [subject]
    return (subject.cluster if isinstance(subject, WordGraph) else subject).sentences


def _outputs(task: Task, name: str, subject: Any) -> list[str]:
    """A summary is judged sentence by sentence."""
    options = Options(words=_SUMMARY_WORDS if task == "summarize" else None)
    result = runner_for(task, name).answer(subject, options)
    if isinstance(result, SummaryResult):
        return [sentence.text for sentence in result.sentences]
    return [result.text]


def rows(task: Task, items: Sequence[Item], entails: Entails) -> Iterator[list[object]]:
    subjects = [analyse(item, analyzer()) for item in items]

    def row(title: str, outputs: Sequence[Sequence[str]]) -> list[object]:
        verdicts = [
            judge(text, _sources(subject), entails)
            for subject, texts in zip(subjects, outputs, strict=True)
            for text in texts
        ]
        changed = [one.supported for one in verdicts if not one.copied]
        return [
            *(title, len(verdicts), f"{fmean(one.supported for one in verdicts):.0%}"),
            f"{fmean(one.copied for one in verdicts):.0%}",
            f"{sum(changed)} of {len(changed)}" if changed else "",
        ]

    for name in systems_for(task):
        yield row(f"`{name}`", [_outputs(task, name, subject) for subject in subjects])
    draw = random.Random(0)
    yield row("An input", [[draw.choice(_sources(subject)).text] for subject in subjects])


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--sample", type=int, default=40, help="the number of clusters")
    parser.add_argument("--task", choices=list(_CORPORA), action="append", help="default: all")
    arguments = parser.parse_args()
    folder = Path(tempfile.gettempdir()) / "wordpath-benchmarks"
    folder.mkdir(exist_ok=True)
    with dbm.open(str(folder / "entailment"), "c") as verdicts:
        for task in arguments.task or _CORPORA:
            items = _sample(arguments.corpora, task, arguments.sample)
            header = (f"`{task}`", "Sentences", "Supported", "Copy an input", "Others supported")
            print_table(header, rows(task, items, _remembering(verdicts)))


if __name__ == "__main__":
    main()
