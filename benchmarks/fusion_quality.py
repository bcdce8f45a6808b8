"""ROUGE of every fusion system against Filippova's, by the number of training clusters.

Pyramid and NeuS train on a seeded draw from `train` and are scored on `dev`. Opinosis and the
French set have only `dev`, so they are cross-validated in five folds. Labels are derived from
references.
"""

from __future__ import annotations

import random
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean

from core.fusion import WordGraph, filippova
from core.records import Record
from core.scoring import paired_difference, rouge_n
from core.systems import LEARNERS, Model, Options, runner_for
from core.systems.starters import starter_model
from core.text import tokenize, untagged
from core.training import Examples, instances_in, train
from core.training.folds import group_of, make_folds, outside

from .corpora import analyzer, argument_parser, load, print_table

_SETS = {"Pyramid": "pyramid", "NeuS": "neus", "Opinosis": "opinosis", "French": "lina-french"}
_BASELINES = ("filippova", "frequency", "keyphrase", "shortest")
_LEARNERS = ("perceptron", "ssvm", "reranker")
_SIZES = (10, 100, None)
_HEADER = (
    *("System", "Trained on", "ROUGE-1", "Gain (95% interval)", "ROUGE-2", "Words"),
    *("Gain at the baseline's length", "Proven best"),
)

Split = tuple[list[Record], list[Record]]


@dataclass(frozen=True)
class Answer:
    record: Record
    text: str
    exact: bool
    at_baseline_length: str | None = None


def splits(corpora: Path, name: str) -> list[Split]:
    test = load(corpora, f"clusters/{name}-dev")
    if (corpora / "clusters" / f"{name}-train.jsonl").exists():
        return [(load(corpora, f"clusters/{name}-train"), test)]
    folds = make_folds([record.item for record in test], 5)
    return [
        ([test[i] for i in outside(fold, len(test))], [test[i] for i in fold]) for fold in folds
    ]


def answers(
    system: str, model: Model | None, test: list[Record], examples: Examples
) -> Iterator[Answer]:
    runner = runner_for("fuse", system, model)
    for record in test:
        graph = examples.graph(record.item)
        result = runner.answer(graph, Options())
        yield Answer(record, result.text, result.exact, _at_baseline_length(model, graph))


def _at_baseline_length(model: Model | None, graph: WordGraph) -> str | None:
    """The model's sentence with as many words as Filippova's, or as nearly as it has one."""
    if model is None:
        return None
    by_length, wanted = model.parameters.each_length(graph), filippova(graph)[0].words
    return by_length[min(by_length, key=lambda words: (abs(words - wanted), words))].text


def f1(text: str, record: Record, n: int = 1) -> float:
    item = record.item
    stem = item.language == "en"
    return 100 * rouge_n(text, item.references, n, stem=stem, language=item.language).f1


def row(found: Sequence[Answer], baseline: Sequence[Answer]) -> list[str]:
    def gain(text: Callable[[Answer], str]) -> str:
        ours, theirs = (
            [f1(text(one), one.record) for one in found],
            [f1(one.text, one.record) for one in baseline],
        )
        interval = paired_difference(ours, theirs, [group_of(one.record.item) for one in found])
        return f"{interval.mean:+.1f} ({interval.low:+.1f}, {interval.high:+.1f})"

    return [
        f"{fmean(f1(one.text, one.record) for one in found):.1f}",
        gain(lambda one: one.text) if found is not baseline else "",
        f"{fmean(f1(one.text, one.record, 2) for one in found):.1f}",
        f"{fmean(untagged(tokenize(one.text)).word_count for one in found):.1f}",
        gain(lambda one: one.at_baseline_length or "") if found[0].at_baseline_length else "",
        f"{fmean(one.exact for one in found):.0%}",
    ]


def rows(parts: list[Split], examples: Examples) -> Iterator[list[str]]:
    test = [record for _, held_out in parts for record in held_out]
    untrained = {name: list(answers(name, None, test, examples)) for name in _BASELINES}
    baseline = untrained["filippova"]
    for name, found in untrained.items():
        yield [f"`{name}`", "", *row(found, baseline)]
    most = max(len(training) for training, _ in parts)
    for name in _LEARNERS:
        for size in dict.fromkeys(min(size or most, most) for size in _SIZES):
            found = []
            for training, held_out in parts:
                drawn = random.Random(0).sample(training, min(size, len(training)))
                model = train(LEARNERS[name], instances_in(drawn, "cluster"), examples)
                found += answers(name, model, held_out, examples)
            yield [f"`{name}`", f"{size:,}", *row(found, baseline)]
    if len(parts) == 1:
        # Part of a gain can come from how a corpus orders its sentences, which users' do not share.
        training, held_out = ([*map(_shuffled, records)] for records in parts[0])
        model = train(LEARNERS["reranker"], instances_in(training, "cluster"), examples)
        found = list(answers("reranker", model, held_out, examples))
        baseline = list(answers("filippova", None, held_out, examples))
        yield ["`reranker`, sentences shuffled", f"{most:,}", *row(found, baseline)]


def _shuffled(record: Record) -> Record:
    sentences = record.item.sentences
    order = tuple(random.Random(record.item.id).sample(sentences, len(sentences)))
    return replace(record, item=replace(record.item, documents=(order,)))


def starter_rows(corpora: Path) -> Iterator[list[str]]:
    for title, name in _SETS.items():
        test, examples = load(corpora, f"clusters/{name}-dev"), Examples(analyzer())
        baseline = list(answers("filippova", None, test, examples))
        for system in _LEARNERS:
            found = list(answers(system, starter_model(system), test, examples))
            yield [f"`{system}`", title, *row(found, baseline)]


def retraining_times(corpora: Path) -> Iterator[list[str]]:
    """On 100 clusters: with only their tags cached, and with their graphs and features too."""
    for title, name in list(_SETS.items())[:2]:
        instances = instances_in(load(corpora, f"clusters/{name}-train", 100), "cluster")
        for learner in _LEARNERS:
            examples, times = Examples(analyzer()), []
            for _ in range(4):
                started = time.process_time()
                train(LEARNERS[learner], instances, examples)
                times.append(1000 * (time.process_time() - started))
            yield [title, f"`{learner}`", f"{times[0]:.0f}", f"{min(times[1:]):.0f}"]


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--starters", action="store_true", help="score the starter models instead")
    arguments = parser.parse_args()
    corpora = arguments.corpora
    if arguments.starters:
        print_table(("Starter", "Set", *_HEADER[2:]), starter_rows(corpora))
        return
    print_table(
        ("Set", "Learner", "Tags cached, ms", "Features cached, ms"), retraining_times(corpora)
    )
    for title, name in _SETS.items():
        print(f"**{title}**\n")
        print_table(_HEADER, rows(splits(corpora, name), Examples(analyzer())))


if __name__ == "__main__":
    main()
