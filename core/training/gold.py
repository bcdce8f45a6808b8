"""What training takes from a workspace: its gold."""

from __future__ import annotations

from collections.abc import Sequence

from ..annotation.gold.workspace_gold import read_gold
from ..files import read_sample
from ..records import SAMPLE, Kind, Record
from ..workspace import Workspace
from ..workspace.corpus.browsing import count_with_references, some_items
from .examples import Instance, instances_in


def gold_instances(
    workspace: Workspace,
    kind: Kind,
    collections: Sequence[str] | None = None,
    *,
    references: bool = False,
    limit: int | None = None,
    personal: bool = False,
) -> list[Instance]:
    """The gold of some collections, or of all but the sample.

    The sample can be asked for whether or not it was ever added to the workspace. With
    `references`, a cluster that nobody has judged takes its references as gold. Topics
    always learn from their references, and from the gold of their sentences. With a `limit`,
    no more unlabelled items are read than it takes.

    For a `personal` layer, people's labels on the sample stand alone: its many model-made ones
    would drown their habit.
    """
    records: list[Record] = []
    for name in [None] if collections is None else collections:
        gold = read_gold(workspace, "sentence" if kind == "topic" else kind, name)
        if personal and name == SAMPLE and kind != "topic":
            gold = _by_people(gold) or gold
        records += read_sample() if name == SAMPLE and not gold else gold
        if kind == "topic" or (references and kind == "cluster" and name != SAMPLE):
            records += _unjudged(workspace, kind, name, limit)
    return instances_in(records, kind)[:limit]


def count_practice(workspace: Workspace, kind: Kind) -> int:
    """How many of the sample's items have a person's label as their gold."""
    return len(_by_people(read_gold(workspace, kind, SAMPLE)))


def _by_people(gold: Sequence[Record]) -> list[Record]:
    return [one for one in gold if one.labels[0].origin == "person"]


def count_unjudged(workspace: Workspace, kind: Kind, collection: str) -> int:
    """How many clusters or topics teach by their references alone."""
    judged = _judged(workspace, kind, collection)
    return count_with_references(workspace.database, kind, collection, but=judged)


def _unjudged(
    workspace: Workspace, kind: Kind, collection: str | None, limit: int | None
) -> list[Record]:
    judged = _judged(workspace, kind, collection)
    count = limit + len(judged) if limit and collection else None
    stored = some_items(workspace.database, kind, collection, count, with_references=True)
    return [
        Record(one.item, collection=one.collection)
        for one in stored
        if (collection or one.collection != SAMPLE) and one.key not in judged
    ]


def _judged(workspace: Workspace, kind: Kind, collection: str | None) -> set[int]:
    """A skip is no judgement, but "none is good" is one, which references must not overrule."""
    votes, decisions = workspace.labels.outcomes(kind, collection)
    return {key for key, cast in votes.items() if cast} | decisions.keys()
