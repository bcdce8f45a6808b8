"""What training takes from a workspace: its gold."""

from __future__ import annotations

from collections.abc import Sequence

from ..annotation.gold import read_gold
from ..annotation.gold.rules import judgements
from ..files import read_sample
from ..records import SAMPLE, Kind, Record
from ..records.label import Adjudication
from ..workspace import Workspace
from .examples import Instance, instances_in


def gold_instances(
    workspace: Workspace,
    kind: Kind,
    collections: Sequence[str] | None = None,
    *,
    references: bool = False,
) -> list[Instance]:
    """The gold of some collections, or of all but the sample.

    The sample can be asked for whether or not it was ever added to the workspace. With
    `references`, a cluster that nobody has judged takes its references as gold. Topics
    always learn from their references, and from the gold of their sentences.
    """
    records: list[Record] = []
    for name in [None] if collections is None else collections:
        gold = read_gold(workspace, "sentence" if kind == "topic" else kind, name)
        records += read_sample() if name == SAMPLE and not gold else gold
        if references and kind == "cluster":
            records += _unjudged_clusters(workspace, name)
        if kind == "topic":
            records += [
                Record(one.item, collection=one.collection)
                for one in workspace.items.all(kind, name)
                if name or one.collection != SAMPLE
            ]
    return instances_in(records, kind)


def _unjudged_clusters(workspace: Workspace, collection: str | None) -> list[Record]:
    """A skip is no judgement, but "none is good" is one, which references must not overrule."""
    judged = {
        (record.collection, record.item.id)
        for record in workspace.labels.current("cluster", collection)
        if judgements(record.labels) or any(isinstance(one, Adjudication) for one in record.labels)
    }
    return [
        Record(one.item, collection=one.collection)
        for one in workspace.items.all("cluster", collection)
        if one.collection != SAMPLE and (one.collection, one.item.id) not in judged
    ]
