"""A record: an item with its labels."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ..errors import WordpathError
from .item import Item, Kind, Place
from .label import Label
from .limits import check_item

SAMPLE = "sample"
"""The collection of the built-in sample, which training and exports leave out."""


@dataclass(frozen=True)
class Record:
    """An item with its labels."""

    item: Item
    labels: tuple[Label, ...] = ()
    topic: Item | None = None
    """The topic that `item.place` names, where it is known."""
    collection: str | None = None
    """Known for a record from a workspace, an export or the sample."""
    exported: bool = field(default=False, compare=False)
    """Whether it was read from one of Wordpath's exports, which may be out of date."""

    @property
    def identity(self) -> tuple[str, str, str]:
        return self.collection or "", self.item.kind, self.item.id


def topic_sentence(topic: Item, document: int, position: int) -> Item:
    """A topic's sentence as an item of its own, in the topic's fold."""
    return Item(
        kind="sentence",
        id=f"{topic.id}:{document}:{position}",
        documents=((topic.documents[document][position],),),
        group=topic.group or topic.id,
        language=topic.language,
        place=Place(topic.id, document, position),
    )


def in_words(counts: Mapping[str, int]) -> str:
    """Counts by singular noun, as "2 clusters and 1 label". Zeros are left out."""
    parts = [f"{count:,} {noun}{'s' * (count > 1)}" for noun, count in counts.items() if count]
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def stands_in(item: Item, topic: Item) -> bool:
    """Whether the topic has this very sentence at the item's place."""
    place = item.place
    if place is None or place.topic != topic.id or place.document >= len(topic.documents):
        return False
    return topic.documents[place.document][place.position : place.position + 1] == item.sentences


def convert(record: Record, kind: Kind | None) -> list[Record]:
    """The record as records of another kind, where that has a natural meaning."""
    item = record.item
    if kind is None or kind == item.kind:
        return [record]
    if item.kind == "sentence":
        name = "sentences" if kind == "cluster" else "documents"
        raise WordpathError(
            f'This is one sentence, not a {kind}. Give a list of "{name}", or name its "{kind}".'
        )
    if record.labels:
        raise WordpathError(f"This is a labelled cluster. As a {kind} it would lose its labels.")
    if kind == "cluster":
        check_item(kind, len(item.sentences))
        return [Record(replace(item, kind=kind, documents=(item.sentences,)))]
    if kind == "topic":
        documents = tuple((sentence,) for sentence in item.sentences)
        return [Record(replace(item, kind=kind, documents=documents))]
    if item.kind == "topic":
        return [
            Record(topic_sentence(item, number, position), topic=item)
            for number, document in enumerate(item.documents)
            for position in range(len(document))
        ]
    # The cluster's references are fusions, so they are not its sentences' references.
    single = replace(item, kind=kind, references=(), group=item.group or item.id)
    return [
        Record(replace(single, id=f"{item.id}:{number}", documents=((sentence,),)))
        for number, sentence in enumerate(item.sentences)
    ]
