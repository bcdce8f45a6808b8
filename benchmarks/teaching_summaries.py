"""What teaching does to `guided` summaries of unseen topics: references, then a deletion style.

Topics are taught from one half of a `dev` file and scored on the other. `--tuning` uses the `train`
files instead, on which the starter was itself trained.
"""

from __future__ import annotations

import random
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import Any

from core.records import Label, Record
from core.scoring import kept_word_f1, rouge_n
from core.systems import Model, Options, runner_for
from core.text import Topic
from core.training import Instance, instances_in

from .annotators import DELETERS, Deleter, careless_mask
from .corpora import analyzer, argument_parser, load, print_table
from .teaching import deletion_sentences, taught

_SIZES = (2, 5, 20)
_UNSEEN, _LABELS = 20, 20
_REPORTED = {"neus-dev": 50, "fewsum-yelp-dev": 50, "opinosis-dev": 25}
_TUNING = {"neus-train": 50, "fewsum-yelp-train": 50}
_STYLES = (
    "drops titles",
    "drops titles, and cuts as the starter",
    "drops only parentheses",
    "writes telegraph style",
    "writes telegraph style, and slips",
    "cuts to the bare clause",
    "has no habit",
    "agrees with the starter, and slips",
)


def _summaries(records: Sequence[Record], words: int, *active: Model) -> list[Any]:
    runner = runner_for("summarize", source={one.system: one for one in active}.get)
    return [runner.answer(analyzer().topic(one.item), Options(words=words)) for one in records]


def _recalls(summaries: Sequence[Any], records: Sequence[Record]) -> str:
    pairs = [(one.text, its.item.references) for one, its in zip(summaries, records, strict=True)]
    means = (fmean(rouge_n(*pair, n).recall for pair in pairs) for n in (2, 1))
    return " / ".join(f"{100 * mean:.1f}" for mean in means)


def _with_references(records: Sequence[Record], kind: str) -> list[Record]:
    def references(at: int) -> tuple[str, ...]:
        item = records[at].item
        if kind == "of other topics":
            return records[at - 1].item.references
        if kind == "that copy the last sentences":
            return (" ".join(document[-1].text for document in item.documents),)
        return item.references

    return [
        replace(one, item=replace(one.item, references=references(at)))
        for at, one in enumerate(records)
    ]


def reference_rows(corpora: Path, name: str, words: int, kinds: list[str]) -> Iterator[list[str]]:
    records = load(corpora, f"topics/{name}", _UNSEEN + max(_SIZES))
    # A small file keeps ten topics unseen, and teaches with the rest.
    split = max(len(records) - max(_SIZES), 10)
    unseen, rest = records[:split], records[split:]
    before = _summaries(unseen, words)
    for kind in kinds:
        wanted = unseen if kind == "of other topics" else _with_references(unseen, kind)
        row, seconds = [f"{name}, references {kind}", _recalls(before, wanted)], 0.0
        for size in _SIZES:
            instances = instances_in(_with_references(rest, kind)[:size], "topic")
            started = time.process_time()
            model = taught("guided", instances)
            seconds = time.process_time() - started
            assert model is not None
            moved = bool(model.parameters.changes)
            row.append(_recalls(_summaries(unseen, words, model), wanted) if moved else "unchanged")
        yield [*row, f"{seconds:.1f}"]


def _taught_crf(who: Deleter, corpora: Path, tuning: bool) -> Model:
    chance, labelled = random.Random(0), []
    rows = [row for row in deletion_sentences(corpora, tuning) if who.shows(*row[1:])]
    for record, sentence, usual in chance.sample(rows, _LABELS):
        slips = chance.random() < who.slips
        mask = careless_mask(sentence, chance) if slips else who.mask(sentence, usual)
        labelled.append(Instance(record, Label(id=record.item.id, annotator="script", keep=mask)))
    model = taught("crf", labelled)
    assert model is not None
    return model


def _likeness(who: Deleter, summaries: Sequence[Any], topics: Sequence[Topic]) -> list[str]:
    """Of the sentences chosen: the habit's words that are gone, and the kept-word F1."""
    if who.otherwise != "keeps all":
        return ["", ""]
    gone, f1s = [], []
    for summary, topic in zip(summaries, topics, strict=True):
        for source in (source for one in summary.sentences for source in one.sources):
            sentence = topic.documents[source.document][source.sentence]
            kept = [int(at in source.kept) for at in range(len(sentence))]
            gone += [not kept[at] for at in who.habit(sentence)]
            f1s.append(kept_word_f1(sentence, kept, who.mask(sentence, {})).f1)
    return [f"{sum(gone)} of {len(gone)}", f"{100 * fmean(f1s):.1f}"]


def style_rows(corpora: Path, name: str, words: int, tuning: bool) -> Iterator[list[str]]:
    unseen = load(corpora, f"topics/{name}", _UNSEEN)
    topics, before = [analyzer().topic(one.item) for one in unseen], _summaries(unseen, words)
    for who in (one for one in DELETERS if one.name in _STYLES):
        crf = _taught_crf(who, corpora, tuning)
        after = _summaries(unseen, words, crf) if crf.parameters.weights else before
        pairs = zip(
            *([*_likeness(who, one, topics), _recalls(one, unseen)] for one in (before, after)),
            strict=True,
        )
        yield [who.name, *(f"{old} → {new}" if old else "" for old, new in pairs)]


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--tuning", action="store_true")
    parser.add_argument("--only", choices=("references", "style"))
    given = parser.parse_args()
    files = _TUNING if given.tuning else _REPORTED
    news = next(iter(files))
    if given.only != "style":
        odd = ["of other topics", "that copy the last sentences"]
        rows = (
            row
            for name, words in files.items()
            for row in reference_rows(
                given.corpora, name, words, ["as given", *odd * (name == news)]
            )
        )
        sizes = [f"{size} topics" for size in _SIZES]
        print_table(["ROUGE-2 / ROUGE-1 recall", "Starter", *sizes, "CPU s to train"], rows)
    if given.only != "references":
        header = [
            f"Starter → {_LABELS} labels",
            "Habit's words gone",
            "Kept-word F1",
            "ROUGE-2 / -1",
        ]
        print_table(header, style_rows(given.corpora, news, files[news], given.tuning))


if __name__ == "__main__":
    main()
