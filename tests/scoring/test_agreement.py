import random
from itertools import combinations
from statistics import fmean

import pytest
from nltk.metrics.agreement import AnnotationTask

from core.scoring.agreement import deletion_agreement, edge_overlap, path_agreement


def nltk_alpha(items, names):
    return AnnotationTask(
        [
            (name, (number, index), kept)
            for number, masks in enumerate(items)
            for name in masks.keys() & names
            for index, kept in enumerate(masks[name])
        ]
    ).alpha()


@pytest.mark.parametrize("seed", range(8))
def test_alpha_is_nltks_and_f1_is_that_of_sets_with_answers_missing(seed):
    draw = random.Random(seed)
    items = [
        {
            name: [int(draw.random() < 0.7) for _ in range(length)]
            for name in draw.sample("abcd", draw.randint(1, 4))
        }
        for length in draw.choices(range(1, 9), k=25)
    ]
    figures = deletion_agreement(items)
    assert figures["alpha"] == pytest.approx(nltk_alpha(items, set("abcd")))
    for pair in figures["pairs"]:
        assert pair["alpha"] == pytest.approx(nltk_alpha(items, set(pair["annotators"])))
    scores = []
    for masks in items:
        kept = {name: {at for at, one in enumerate(masks[name]) if one} for name in masks}
        for (first, a), (second, b) in combinations(kept.items(), 2):
            scores.append((first + second, 2 * len(a & b) / (len(a) + len(b)) if a | b else 1))
    assert figures["f1"] == pytest.approx(fmean(f1 for _, f1 in scores))
    for one in figures["annotators"]:
        own = [f1 for names, f1 in scores if one["annotator"] in names]
        assert one["f1"] == pytest.approx(fmean(own))


def test_an_undefined_figure_comes_with_its_reason():
    alone = deletion_agreement([{"a": (1, 0)}, {"b": (0, 1)}])
    assert (alone["alpha"], alone["f1"], alone["pairs"]) == (None, None, [])
    assert "two annotators" in alone["reason"]
    assert path_agreement([])["reason"] == alone["reason"]
    same = deletion_agreement([{"a": (1, 1), "b": (1, 1)}])
    assert (same["alpha"], same["f1"]) == (None, 1)
    assert "same decision" in same["reason"]


def test_paths_agree_by_choice_and_by_edges():
    long, short = ("rain", "shuts", "roads"), ("rain", "shuts")
    figures = path_agreement([{"a": long, "b": long, "c": short}, {"a": (), "b": ()}])
    assert figures["exact"] == 0.5
    assert figures["edge_overlap"] == pytest.approx((2 + 2 * 4 / 7) / 4)
    assert edge_overlap((), long) == 0
    assert edge_overlap(("no",) * 2, ("no",) * 3) == pytest.approx(6 / 7)
