"""Fit the risks of cuts to verdicts on the starter's compressions of Google's `train` split.

python -m scripts.train_cut_risks CORPORA

cut_verdicts.tsv is model-labelled: a language model read each compression as a copy editor would,
and named the cuts that made it ungrammatical or untrue. A line has a sentence's id and its cuts, as
spans of tokens, with "!" after a faulty one.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from scipy.optimize import minimize
from sklearn.feature_extraction import DictVectorizer
from sklearn.metrics import roc_auc_score

from benchmarks.corpora import analyzer, argument_parser, load
from core.compression.cut_risks import Facts, gap_facts
from core.systems.starters import CUT_RISKS_PATH
from core.text import Sentence

_PENALTY, _FEWEST_USES, _SMALLEST_WEIGHT = 6.0, 3, 0.01
_BIASES = ("start", "end")
_HELD_OUT = 0.2

Cut = tuple[Facts, Facts, bool]
"""The facts of its start and end, and whether it is faulty. A sentence's own ends have none."""


def judged_cuts(sentences: Mapping[str, Sentence]) -> Iterator[Cut]:
    for line in Path(__file__).with_name("cut_verdicts.tsv").read_text().splitlines():
        id, *spans = line.split("\t")
        gaps = list(gap_facts(sentences[id]))
        for span in spans:
            start, end = (
                next((both[side] for (left, right), both in gaps if left < int(at) <= right), [])
                for side, at in enumerate(span.rstrip("!").split("-"))
            )
            yield start, end, span.endswith("!")


def fit(cuts: list[Cut]) -> dict[str, float]:
    """Either end may break the sentence, so their risks add up as rates do."""
    uses = Counter(fact for start, end, _ in cuts for fact in start + end)
    table = DictVectorizer().fit([{fact: 1 for fact in uses if uses[fact] >= _FEWEST_USES}])
    ends = [table.transform([dict.fromkeys(cut[:2][side], 1) for cut in cuts]) for side in (0, 1)]
    faulty = np.array([cut[2] for cut in cuts])
    is_bias = np.isin(table.feature_names_, _BIASES)
    penalties = _PENALTY * ~is_bias

    def loss(weights: Any) -> tuple[float, Any]:
        risks = [np.exp(rows @ weights) * (rows @ is_bias) for rows in ends]
        both = risks[0] + risks[1] + 1e-9
        losses = np.where(faulty, -np.log(-np.expm1(-both)), both)
        slopes = np.where(faulty, -1 / np.expm1(both), 1)
        slope = sum(rows.T @ (slopes * risk) for rows, risk in zip(ends, risks, strict=True))
        return losses.sum() + penalties @ weights**2 / 2, slope + penalties * weights

    weights = minimize(loss, -3.0 * is_bias, jac=True, method="L-BFGS-B").x.round(3).tolist()
    named = zip(table.feature_names_, weights, strict=True)
    return {fact: weight for fact, weight in named if abs(weight) >= _SMALLEST_WEIGHT}


def main() -> None:
    records = load(argument_parser(__doc__).parse_args().corpora, "deletions/google-train")
    cuts = list(judged_cuts({one.item.id: analyzer().sentence(one.item) for one in records}))
    seen = round((1 - _HELD_OUT) * len(cuts))
    weights = fit(cuts[:seen])
    risks = [
        sum(np.exp(sum(weights.get(fact, 0) for fact in end)) for end in cut[:2] if end)
        for cut in cuts[seen:]
    ]
    area = roc_auc_score([cut[2] for cut in cuts[seen:]], risks)
    print(f"{len(cuts):,} cuts. Held-out area under the ROC curve: {area:.2f}")
    facts, fitted = map(np.array, zip(*fit(cuts).items(), strict=True))
    np.savez_compressed(CUT_RISKS_PATH, facts=facts, weights=fitted)


if __name__ == "__main__":
    main()
