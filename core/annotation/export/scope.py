"""The items that an export covers."""

from __future__ import annotations

from collections.abc import Iterable

from ...errors import WordpathError
from ...records import SAMPLE, Kind, Record
from ...workspace import Workspace


def check_collection(workspace: Workspace, name: str | None) -> None:
    if name is None:
        return
    names = [collection.name for collection in workspace.items.collections()]
    if name not in names:
        raise WordpathError(
            f'The workspace has no collection "{name}". It has: {", ".join(names) or "none"}.'
        )


def item_records(workspace: Workspace, kind: Kind | None, collection: str | None) -> list[Record]:
    """Without their labels."""
    return in_order(
        Record(stored.item, collection=stored.collection)
        for stored in workspace.items.all(kind, collection)
        if collection is not None or stored.collection != SAMPLE
    )


def in_order(records: Iterable[Record]) -> list[Record]:
    """As given, but topics come last and by id, each before its sentences.

    An import stores those in an order of its own, which must not show in the next export.
    """
    return sorted(records, key=_place)


def _place(record: Record) -> tuple[str | int, ...]:
    item, collection = record.item, record.collection or ""
    if place := item.place:
        return collection, place.topic, place.document, place.position, item.id
    return (collection, item.id) if item.kind == "topic" else ()
