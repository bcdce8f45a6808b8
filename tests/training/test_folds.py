import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import WordpathError
from core.records import Item, make_item
from core.training.folds import make_folds, outside


@given(st.lists(st.sampled_from("abcdefg"), max_size=40), st.integers(2, 9), st.integers(0, 9))
def test_folds_hold_each_item_once_and_split_no_group(groups, count, seed):
    groups = ["y", "z", *groups]
    items = [Item("cluster", str(index), (), group=group) for index, group in enumerate(groups)]
    folds = make_folds(items, count, seed)
    assert len(folds) == min(count, len(set(groups)))
    assert sorted(index for fold in folds for index in fold) == list(range(len(items)))
    for fold in folds:
        assert fold
        assert not {groups[i] for i in fold} & {groups[i] for i in outside(fold, len(items))}


def test_copies_without_a_group_stay_together():
    texts = {"a": "Ferry strike ends", "b": "Orla buys Tindle", "c": "Ferry strike ends"}
    items = [make_item("cluster", [text], id=id) for id, text in texts.items()]
    assert make_folds(items, 3) == [[0, 2], [1]]
    with pytest.raises(WordpathError, match="two folds"):
        make_folds(items[::2], 3)
