import numpy as np
import pytest

from core.errors import WordpathError
from core.scoring import Interval, mean_interval, paired_difference

VALUES = list(np.random.default_rng(1).normal(size=400))


def test_interval_agrees_with_the_normal_one_and_repeats():
    interval = mean_interval(VALUES)
    assert interval.mean == pytest.approx(np.mean(VALUES))
    assert interval.high - interval.low == pytest.approx(3.92 * np.std(VALUES) / 20, rel=0.1)
    assert interval == mean_interval(VALUES)


def test_copies_in_one_group_add_no_certainty():
    grouped, alone = mean_interval(VALUES * 3, list(range(400)) * 3), mean_interval(VALUES)
    assert (grouped.low, grouped.high) == pytest.approx((alone.low, alone.high))


def test_pairing_cancels_what_items_share():
    assert paired_difference([2, 12, 52], [1, 11, 51]) == Interval(1, 1, 1)


def test_empty_or_uneven_lists_are_refused():
    with pytest.raises(WordpathError, match="no scores"):
        mean_interval([])
    with pytest.raises(WordpathError, match="cannot be paired"):
        paired_difference([1], [1, 2])
