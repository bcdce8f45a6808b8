"""Putting the sentences of a collection's clusters in the queue of Delete words."""

from __future__ import annotations

from itertools import zip_longest

from ...records import Item, Record, content_hash
from ...workspace import Workspace
from ..importing import ImportReport, import_records


def add_cluster_sentences(workspace: Workspace, collection: str) -> ImportReport:
    """Each distinct sentence once, in its cluster's fold.

    The clusters take turns, so that the first labels cover many events and can be cross-validated.
    """
    clusters = [stored.item for stored in workspace.items.all("cluster", collection)]
    sentences: dict[str, Item] = {}
    for turn in zip_longest(*map(_sentences_of, clusters)):
        for sentence in filter(None, turn):
            sentences.setdefault(sentence.id, sentence)
    return import_records(workspace, map(Record, sentences.values()), collection)


def _sentences_of(cluster: Item) -> list[Item]:
    return [
        Item(
            kind="sentence",
            id=content_hash(((sentence,),)),
            documents=((sentence,),),
            group=cluster.group or cluster.id,
            language=cluster.language,
        )
        for sentence in cluster.sentences
    ]
