import math
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.compression import lattice
from core.compression.crf.chain import log_partition, marginals
from core.compression.lattice import Lattice
from core.grammar import Rules

numbers = st.integers(-30, 30).map(lambda number: number / 10)


@st.composite
def problems(draw):
    """Scores, transitions, two sets of rules that differ on the first token, and lengths."""
    size = draw(st.integers(1, 7))
    position = st.integers(0, size - 1)
    alternatives = [
        Rules(
            kept,
            deleted,
            draw(st.lists(st.tuples(position, position), max_size=5)),
            draw(st.lists(st.tuples(position, st.lists(position, max_size=3)), max_size=2)),
        )
        for kept, deleted in (({0}, set()), (set(), {0}))
    ]
    return (
        draw(st.lists(numbers, min_size=size, max_size=size)),
        draw(st.tuples(st.tuples(numbers, numbers), st.tuples(numbers, numbers))),
        alternatives,
        draw(st.lists(st.integers(0, 1), min_size=size, max_size=size)),
    )


def obeys(mask, rules):
    return (
        all(mask[at] for at in rules.kept)
        and not any(mask[at] for at in rules.deleted)
        and all(mask[a] <= mask[b] for a, b in rules.needs)
        and all(mask[a] <= sum(mask[b] for b in others) for a, others in rules.needs_any)
    )


def brute_force(scores, transitions, alternatives, lengths, budget=math.inf):
    return {
        mask: sum(score * kept for score, kept in zip(scores, mask, strict=True))
        + sum(transitions[mask[at - 1]][mask[at]] for at in range(1, len(mask)))
        for mask in product((0, 1), repeat=len(scores))
        if any(obeys(mask, rules) for rules in alternatives)
        and sum(length * kept for length, kept in zip(lengths, mask, strict=True)) <= budget
    }


@settings(max_examples=200)
@given(problems(), st.integers(1, 8))
def test_search_lists_every_allowed_mask_once_and_best_first(problem, budget):
    expected = brute_force(*problem, budget)
    found = list(Lattice(*problem, budget).best())
    assert [score for score, _ in found] == pytest.approx(sorted(expected.values(), reverse=True))
    assert {mask: score for score, mask in found} == pytest.approx(expected)


@given(problems(), st.lists(st.tuples(numbers, numbers), min_size=7, max_size=7))
def test_each_start_and_end_of_a_cut_pays_its_price(problem, prices):
    expected = {
        mask: score
        - sum(prices[at][mask[at]] for at in range(1, len(mask)) if mask[at] != mask[at - 1])
        for mask, score in brute_force(*problem).items()
    }
    found = list(Lattice(*problem, cut_prices=prices).best())
    assert [score for score, _ in found] == pytest.approx(sorted(expected.values(), reverse=True))
    assert {mask: score for score, mask in found} == pytest.approx(expected)


@given(problems())
def test_marginals_equal_brute_force(problem):
    scores, transitions, _, lengths = problem
    masks = brute_force(scores, transitions, [Rules()], lengths)
    odds = {mask: math.exp(score) for mask, score in masks.items()}
    total = sum(odds.values())
    expected = [sum(odds[m] for m in odds if m[at]) / total for at in range(len(scores))]
    assert marginals(scores, transitions) == pytest.approx(expected)
    assert log_partition(scores, transitions) == pytest.approx(math.log(total))


def test_pruning_is_reported_and_still_obeys_the_rules(monkeypatch):
    monkeypatch.setattr(lattice, "_MOST_STATES", 1)
    rules = Rules(needs=[(at, at + 10) for at in range(10)])
    pruned = Lattice([1.0] * 20, ((0, 0), (0, 0)), [rules], [1] * 20, 2)
    _, mask = next(pruned.best())
    assert not pruned.exact
    assert obeys(mask, rules)
    assert sum(mask) <= 2
