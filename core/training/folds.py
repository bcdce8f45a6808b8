"""Splitting items for cross-validation. Items of one group share text, so they stay together."""

from __future__ import annotations

import random
from collections.abc import Sequence

from ..errors import WordpathError
from ..records import Item, content_hash

Fold = list[int]
"""Indices of items."""


def group_of(item: Item) -> str:
    """An item without a group is in one with its exact copies."""
    return item.group or content_hash(item.documents)


def shuffled_groups(items: Sequence[Item], seed: int = 0) -> list[Fold]:
    """One fold a group, as leave-one-out needs them."""
    members: dict[str, Fold] = {}
    for index, item in enumerate(items):
        members.setdefault(group_of(item), []).append(index)
    groups = [members[name] for name in sorted(members)]
    random.Random(seed).shuffle(groups)
    return groups


def make_folds(items: Sequence[Item], count: int, seed: int = 0) -> list[Fold]:
    """`count` folds of about equal size, or one a group if there are fewer groups."""
    groups = shuffled_groups(items, seed)
    if count < 2:
        raise WordpathError("Cross-validation needs two folds or more. Ask for more folds.")
    if len(groups) < 2:
        fault = (
            "there are too few items. Label more"
            if len(items) < 2
            else f"all {len(items)} items are of one topic or group, which is never split. "
            "Label items of another"
        )
        raise WordpathError(f"Cross-validation needs two folds or more, and {fault}.")
    folds: list[Fold] = [[] for _ in range(min(count, len(groups)))]
    for group in sorted(groups, key=len, reverse=True):
        min(folds, key=len).extend(group)
    return [sorted(fold) for fold in folds]


def outside(fold: Fold, size: int) -> Fold:
    """The other indices below `size`."""
    return sorted(set(range(size)) - set(fold))
