"""Train, dev and test. An item's split depends on that item alone, so later releases keep it."""

from __future__ import annotations

import hashlib

from ....records import Item, content_hash

SHARES = {"train": 80, "dev": 10, "test": 10}
"""Percentages of the groups, as expected."""


def split_group(item: Item) -> str:
    """A topic or cluster without a group goes by its id, which is its sentences' group."""
    if item.group:
        return item.group
    if item.place:
        return item.place.topic
    return content_hash(item.documents) if item.kind == "sentence" else item.id


def split_of(group: str) -> str:
    percent = int(hashlib.sha256(group.encode()).hexdigest(), 16) % 100
    if percent < SHARES["train"]:
        return "train"
    return "dev" if percent < SHARES["train"] + SHARES["dev"] else "test"
