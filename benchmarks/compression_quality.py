"""Kept-word F1 of the CRF beside keeping every word, and the time that it takes to retrain.

python -m benchmarks.compression_quality CORPORA
"""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from core.compression import CrfExample, train_crf
from core.scoring import Interval, kept_word_f1, mean_interval, paired_difference, share_dropped
from core.systems import LEARNERS, CompressionResult, Model, Options, Recipe, runner_for
from core.systems.compressing import keep_all
from core.systems.starters import starter_model
from core.text import Sentence
from core.training import Examples, instances_in, train

from .corpora import analyzer, argument_parser, load, print_table

PAPER_CORPUS = 1150

Mask = Sequence[int]


class Labelled(NamedTuple):
    sentence: Sentence
    golds: list[Mask]
    group: str | None

    @property
    def dropped(self) -> float:
        return fmean(share_dropped(self.sentence, gold) for gold in self.golds)


Compressor = Callable[[Labelled], Mask]


def labelled(corpora: Path, name: str, limit: int | None = None) -> list[Labelled]:
    return [
        Labelled(analyzer().sentence(one.item), [gold.keep for gold in one.labels], one.item.group)
        for one in load(corpora, f"deletions/{name}", limit)
    ]


def compressor(model: Model | None, kept_share: float | None = None) -> Compressor:
    runner, options = runner_for("compress", model=model), Options(target=kept_share)

    def compress(one: Labelled) -> Mask:
        result = runner.answer(one.sentence, options)
        assert isinstance(result, CompressionResult)
        return result.keep

    return compress


def first_words(sentence: Sentence, kept_share: float) -> Mask:
    options = Options(words=max(1, round(kept_share * sentence.word_count)))
    return keep_all(sentence, None, options).keep


def points(interval: Interval) -> str:
    return f"{100 * interval.mean:.1f} ({100 * interval.low:.1f} to {100 * interval.high:.1f})"


def report(title: str, test: Sequence[Labelled], systems: dict[str, Compressor]) -> None:
    """With several annotators, a sentence's F1 is the mean over them."""
    dropped = fmean(one.dropped for one in test)
    print(f"### {title}\n\n{len(test):,} sentences. The gold drops {dropped:.0%} of words.\n")
    groups = [one.group for one in test]
    rows = []
    baseline: list[float] = []
    for name, compress in {"Keep all": lambda one: [1] * len(one.sentence), **systems}.items():
        answers = [(one, compress(one)) for one in test]
        scores = [
            fmean(kept_word_f1(one.sentence, mask, gold).f1 for gold in one.golds)
            for one, mask in answers
        ]
        baseline = baseline or scores
        gain = paired_difference(scores, baseline, groups)
        share = fmean(share_dropped(one.sentence, mask) for one, mask in answers)
        rows.append([name, points(mean_interval(scores, groups)), points(gain), f"{share:.0%}"])
    print_table(["System", "F1 (95% interval)", "Over keep all", "Words dropped"], rows)


def trained(corpora: Path, name: str, recipe: Recipe) -> Model:
    instances = instances_in(load(corpora, f"deletions/{name}"), "sentence")
    return train(LEARNERS["crf"], instances, Examples(analyzer()), recipe)


def report_retraining(corpora: Path) -> None:
    sentences = labelled(corpora, "google-train", PAPER_CORPUS)
    examples = [CrfExample(one.sentence, one.golds[0]) for one in sentences]
    rows = []
    for preset in ("default", "paper"):
        times = []
        for _ in range(2):
            began = time.process_time()
            train_crf(examples, LEARNERS["crf"].settings(Recipe(preset)))
            times.append(time.process_time() - began)
        rows.append([preset, f"{min(times):.1f}"])
    print(f"### Retraining on {len(examples):,} sentences, with analysis cached\n")
    print_table(["Preset", "CPU seconds"], rows)


def main() -> None:
    corpora = argument_parser(__doc__).parse_args().corpora
    starter = starter_model("crf")
    assert starter is not None
    google = {
        "CRF": compressor(trained(corpora, "google-train", Recipe())),
        "CRF, paper preset": compressor(trained(corpora, "google-train", Recipe("paper"))),
        "Starter": compressor(starter),
    }
    report("Google, trained on its train split", labelled(corpora, "google-dev"), google)

    broadcast = labelled(corpora, "clarke-broadcast")
    rate = 1 - fmean(one.dropped for one in broadcast)
    written = trained(corpora, "clarke-written-train", Recipe())
    paper = trained(corpora, "clarke-written-train", Recipe("paper"))
    clarke = {
        "First words": lambda one: first_words(one.sentence, rate),
        "CRF": compressor(written, rate),
        "CRF, paper preset": compressor(paper, rate),
        "Starter": compressor(starter, rate),
    }
    report("Clarke broadcast at the annotators' rate, trained on Clarke written", broadcast, clarke)
    report_retraining(corpora)


if __name__ == "__main__":
    main()
