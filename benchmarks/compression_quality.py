"""Kept-word F1 of the CRF beside keeping every word, and a sheet for judging its outputs blind.

python -m benchmarks.compression_quality CORPORA [--sheet FOLDER | --verdicts FOLDER]
"""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from core.compression import best_compressions
from core.compression.lattice import Lattice
from core.grammar import statements_of
from core.scoring import Interval, kept_word_f1, mean_interval, paired_difference, share_dropped
from core.systems import LEARNERS, CompressionResult, Model, Options, Recipe, runner_for
from core.systems.compressing import keep_all
from core.systems.starters import starter_model
from core.text import Sentence, write
from core.training import Examples, instances_in, train

from .blind import Case, print_verdicts, write_sheet
from .corpora import analyzer, argument_parser, load, print_table

_JUDGED = 200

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
        mean = points(mean_interval(scores, groups))
        rows.append([name, f"{pooled_f1(answers):.1f}", mean, points(gain), f"{share:.0%}"])
    header = (
        "System",
        "F1, pooled",
        "F1 a sentence (95% interval)",
        "Over keep all",
        "Words dropped",
    )
    print_table(header, rows)


def pooled_f1(answers: Sequence[tuple[Labelled, Mask]]) -> float:
    """Over all words at once, as the literature reports it."""
    pairs = [
        (ours, theirs)
        for one, mask in answers
        for gold in one.golds
        for token, ours, theirs in zip(one.sentence.tokens, mask, gold, strict=True)
        if token.is_word
    ]
    return 200 * sum(ours * theirs for ours, theirs in pairs) / sum(map(sum, pairs))


def unguarded(starter: Model) -> Compressor:
    return lambda one: (
        best_compressions(one.sentence, starter.parameters, constrained=False)[0].keep
    )


def knowing_the_gold(one: Labelled) -> Mask:
    """The guards alone, under a model that is never wrong: about what no training could beat."""
    pairs = zip(one.golds[0], one.sentence.tokens, strict=True)
    scores = [(kept - 0.4) * token.is_word for kept, token in pairs]
    rules = [statement.firm.rules() for statement in statements_of(one.sentence)]
    return next(Lattice(scores, ((0, 0), (0, 0)), rules, [0] * len(scores)).best())[1]


def trained(corpora: Path, name: str, recipe: Recipe) -> Model:
    instances = instances_in(load(corpora, f"deletions/{name}"), "sentence")
    return train(LEARNERS["crf"], instances, Examples(analyzer()), recipe)


def report_all(corpora: Path) -> None:
    starter = starter_model("crf")
    assert starter is not None
    google = {
        "Starter": compressor(starter),
        "Starter, without the guards": unguarded(starter),
        "The gold itself, within the guards": knowing_the_gold,
        "The paper's CRF": compressor(trained(corpora, "google-train", Recipe("paper"))),
    }
    report("Google", labelled(corpora, "google-dev"), google)
    broadcast = labelled(corpora, "clarke-broadcast")
    rate = 1 - fmean(one.dropped for one in broadcast)
    paper = trained(corpora, "clarke-written-train", Recipe("paper"))
    clarke = {
        "First words": lambda one: first_words(one.sentence, rate),
        "Starter": compressor(starter, rate),
        "The paper's CRF, trained on Clarke written": compressor(paper, rate),
    }
    report("Clarke broadcast at the annotators' rate", broadcast, clarke)


def cases(corpora: Path) -> list[Case]:
    compress = compressor(None)
    return [
        Case(
            "google",
            [one.sentence.text],
            {
                "starter": write(one.sentence.kept(compress(one))),
                "gold": write(one.sentence.kept(one.golds[0])),
            },
        )
        for one in random.Random(4).sample(labelled(corpora, "google-dev"), _JUDGED)
    ]


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--sheet", type=Path)
    parser.add_argument("--verdicts", type=Path)
    given = parser.parse_args()
    if given.sheet:
        question = "Is each a grammatical sentence that is true to its source?"
        write_sheet(given.sheet, question, cases(given.corpora))
    elif given.verdicts:
        print_verdicts(given.verdicts)
    else:
        report_all(given.corpora)


if __name__ == "__main__":
    main()
