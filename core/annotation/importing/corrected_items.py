"""When a file corrects a stored item's references, group and language."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from ...records import Item, Record
from ...workspace import Connection
from ...workspace.corpus.item_revisions import earlier_details, item_details
from ...workspace.corpus.rows import Identity


def corrections(
    connection: Connection, given: Mapping[Identity, Record], stored: Mapping[Identity, Item]
) -> dict[Identity, Item]:
    """The stored items that the records change, as they become.

    An export that was made before a correction does not undo it.
    """
    changed = {
        identity: item
        for identity, record in given.items()
        if identity in stored
        and (item := _corrected(stored[identity], record.item)) != stored[identity]
    }
    exported = [identity for identity in changed if given[identity].exported]
    for identity, earlier in earlier_details(connection, exported):
        if earlier == item_details(given[identity].item):
            changed.pop(identity, None)
    return changed


def _corrected(stored: Item, given: Item) -> Item:
    """What a file does not say erases nothing. English is what it gets by saying nothing."""
    return replace(
        stored,
        references=given.references or stored.references,
        group=given.group or stored.group,
        language=stored.language if given.language == "en" else given.language,
    )
