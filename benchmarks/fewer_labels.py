"""Whether labelling the least sure items first reaches a score with fewer labels than random order.

python -m benchmarks.fewer_labels CORPORA

Each seed draws a pool from `train` and labels the same first 10 of it in every order. The model
then trains from nothing, and chooses as many items again, until it has 160. Of two measures, the
better on a held-out part of `train` is scored on `dev`.
"""

from __future__ import annotations

import math
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import fmean, stdev
from typing import Any

from scipy import stats

from core.compression import CrfModel, DocumentContext, best_compressions, keep_probabilities
from core.compression.features import token_features
from core.files import read_records
from core.fusion import Reranker, WordGraph
from core.fusion.candidates.pool import pool_of
from core.records import Record
from core.scoring import kept_word_f1, rouge_n
from core.systems import LEARNERS
from core.text import Sentence
from core.training import Examples, Instance, instances_in, train
from core.training.folds import group_of
from core.training.uncertainty import Measure, keep_entropy, mean_entropy, narrow_margin

from .corpora import analyzer, argument_parser, load, print_table

SEEDS = range(5)
COUNTS = (10, 20, 40, 80, 160)
_SUPPLY, _POOL, _HELD_OUT, _DEV = 600, 400, 100, 300

Curves = list[list[float]]
"""For each seed, a score at each of `COUNTS`."""

_examples = Examples(analyzer())
_features = cache(token_features)


class _CachedCrf(CrfModel):
    """The same scores, from features that are extracted once a sentence."""

    def keep_scores(
        self, sentence: Sentence, context: DocumentContext | None = None
    ) -> list[float]:
        rows = _features(sentence, self.settings.features)
        return [sum(filter(None, map(self.weights.get, names))) for names in rows]


def word_entropy(graph: WordGraph, model: Reranker) -> float:
    return mean_entropy(model.word_chances(pool_of(graph)))


def closest_call(sentence: Sentence, model: CrfModel) -> float:
    """The entropy of the token that the CRF is least sure of."""
    chances = keep_probabilities(sentence, model)
    return mean_entropy([min(chances, key=lambda chance: abs(chance - 0.5))])


@cache
def _rouge_1(text: str, references: tuple[str, ...]) -> float:
    return rouge_n(text, references, 1).f1


def fusion_score(record: Record, graph: WordGraph, model: Reranker) -> float:
    return _rouge_1(model.fuse(graph)[0].text, record.item.references)


def compression_score(record: Record, sentence: Sentence, model: CrfModel) -> float:
    keep = best_compressions(sentence, model)[0].keep
    return kept_word_f1(sentence, keep, record.labels[0].keep).f1


@dataclass(frozen=True)
class Study:
    title: str
    learner: str
    corpus: str
    subject: Callable[[Any], Any]
    """What the model takes for an item."""
    score: Callable[[Record, Any, Any], float]
    measures: dict[str, Measure]

    def fit(self, instances: Sequence[Instance]) -> Any:
        model = train(LEARNERS[self.learner], instances, _examples).parameters
        return _CachedCrf(**vars(model)) if isinstance(model, CrfModel) else model

    def simulate(self, pool: Sequence[Instance], measure: Measure | None) -> list[Any]:
        """The model at each count. Without a measure, the pool's own order is kept."""
        queue, models = list(pool), []
        for count in COUNTS:
            models.append(self.fit(queue[:count]))
            if measure and count < COUNTS[-1]:
                queue[count:] = sorted(
                    queue[count:],
                    key=lambda one: -measure(self.subject(one.record.item), models[-1]),
                )
        return models

    def curves(self, runs: Sequence[Sequence[Any]], test: Sequence[Record]) -> Curves:
        cases = [(record, self.subject(record.item)) for record in test]
        return [
            [100 * fmean(self.score(*case, model) for case in cases) for model in models]
            for models in runs
        ]


STUDIES = (
    Study(
        "Reranker on NeuS, ROUGE-1",
        "reranker",
        "clusters/neus",
        _examples.graph,
        fusion_score,
        {"margin of the two best sentences": narrow_margin, "mean word entropy": word_entropy},
    ),
    Study(
        "CRF on Google, kept-word F1",
        "crf",
        "deletions/google",
        cache(analyzer().sentence),
        compression_score,
        {"mean token entropy": keep_entropy, "highest token entropy": closest_call},
    ),
)


def supply_and_held_out(corpora: Path, study: Study) -> tuple[list[Instance], list[Record]]:
    """Two parts of `train` that share no group."""
    records = list(read_records(corpora / f"{study.corpus}-train.jsonl").records)
    random.Random(0).shuffle(records)
    held_out = records[:_HELD_OUT]
    taken = {group_of(record.item) for record in held_out}
    supply = [record for record in records if group_of(record.item) not in taken][:_SUPPLY]
    analyzer().prepare(record.item for record in [*supply, *held_out])
    return instances_in(supply, LEARNERS[study.learner].learns_from), held_out


def difference(ours: Sequence[float], theirs: Sequence[float]) -> str:
    """Paired by seed, with Student's 95% interval: a bootstrap of five values is too narrow."""
    gains = [a - b for a, b in zip(ours, theirs, strict=True)]
    mean = fmean(gains)
    reach = stats.t.ppf(0.975, len(gains) - 1) * stdev(gains) / math.sqrt(len(gains))
    return f"{mean:+.2f} ({mean - reach:+.2f}, {mean + reach:+.2f})"


def labels_to_reach(curves: Curves, target: float) -> str:
    means = map(fmean, zip(*curves, strict=True))
    enough = (count for count, mean in zip(COUNTS, means, strict=True) if mean >= target)
    return str(next(enough, f"more than {COUNTS[-1]}"))


def report(corpora: Path, study: Study) -> None:
    supply, held_out = supply_and_held_out(corpora, study)
    pools = [random.Random(seed).sample(supply, _POOL) for seed in SEEDS]
    runs = {
        name: [study.simulate(pool, measure) for pool in pools]
        for name, measure in study.measures.items()
    }
    merits = {
        name: fmean(map(fmean, study.curves([models[1:] for models in of_measure], held_out)))
        for name, of_measure in runs.items()
    }
    best = max(merits, key=merits.__getitem__)
    print(f"### {study.title}\n")
    print_table(
        ["Measure", f"Held-out `train`, mean from {COUNTS[1]} to {COUNTS[-1]} labels"],
        [[name + " (chosen)" * (name == best), f"{merit:.2f}"] for name, merit in merits.items()],
    )
    dev = load(corpora, f"{study.corpus}-dev", _DEV)
    ours = study.curves(runs[best], dev)
    theirs = study.curves([study.simulate(pool, None) for pool in pools], dev)
    columns = zip(COUNTS, zip(*ours, strict=True), zip(*theirs, strict=True), strict=True)
    rows = [[n, f"{fmean(b):.2f}", f"{fmean(a):.2f}", difference(a, b)] for n, a, b in columns]
    print_table(["Labels", "Random order", "Least sure first", "Difference (95% interval)"], rows)
    final = [curve[-1] for curve in theirs]
    print(
        f"Labels to reach random order's final {fmean(final):.2f} on {len(dev)} `dev` items: "
        f"{labels_to_reach(ours, fmean(final))} least sure first, "
        f"{labels_to_reach(theirs, fmean(final))} in random order. Least sure first with half "
        f"the labels, against that score: {difference([curve[-2] for curve in ours], final)}.\n",
        flush=True,
    )


def main() -> None:
    corpora = argument_parser(__doc__).parse_args().corpora
    for study in STUDIES:
        report(corpora, study)
    print(f"CPU time: {time.process_time():.0f} s.")


if __name__ == "__main__":
    main()
