"""The organiser's gold. It is never a current label, so no count of annotators includes it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime

import sqlalchemy as sa

from ..files import SAMPLE
from ..records import Kind, Label
from ..records.label import Adjudication, LeftOutLabel
from .annotators import ensure_annotator, set_left_out, stored_spellings
from .gold import DEFAULT_RULES, Rule, rule_setting
from .revisions import Entry, append_labels
from .rows import LABEL_ROWS, label_row
from .schema import adjudications, annotators, current_labels, items, labels, workspace

ADJUDICATOR = "adjudicator"
ADJUDICATED_ROWS = LABEL_ROWS.join(adjudications, adjudications.c.label_key == labels.c.key).join(
    items, items.c.key == labels.c.item_key
)


def store_adjudication(
    connection: sa.Connection, item_key: int, label: Label, *, imported: bool
) -> bool:
    """Say whether it was new. An old export undoes neither a later decision nor an undoing."""
    stored = sa.select(labels.c.key).where(labels.c.item_key == item_key, labels.c.id == label.id)
    if connection.scalar(stored) is not None:
        return False
    time = label.time or datetime.now(UTC)
    author = ensure_annotator(connection, label.annotator, is_model=label.origin != "person")
    connection.execute(labels.insert(), label_row(item_key, author, replace(label, time=time)))
    decided = connection.scalar(
        sa.select(adjudications.c.time).where(adjudications.c.item_key == item_key)
    )
    if label.current and not (imported and decided and decided > time):
        remove_adjudication(connection, item_key)
        row = {"item_key": item_key, "label_key": connection.scalar(stored), "time": time}
        connection.execute(adjudications.insert(), row)
    return True


def remove_adjudication(connection: sa.Connection, item_key: int) -> None:
    connection.execute(adjudications.delete().where(adjudications.c.item_key == item_key))


def import_labels(connection: sa.Connection, entries: Sequence[Entry]) -> int:
    """Store imported labels with what the organiser decided, and say how many were new.

    Whether an annotator whom the workspace knows is left out stays as it is.
    """
    spelt = stored_spellings(connection, {entry.label.annotator for entry in entries})
    entries = [
        replace(entry, label=replace(entry.label, annotator=spelt[entry.label.annotator]))
        for entry in entries
    ]
    known = set(connection.scalars(sa.select(annotators.c.name)))
    given = [entry for entry in entries if not isinstance(entry.label, Adjudication)]
    count = append_labels(connection, given, imported=True)
    left_out = {entry.label.annotator for entry in given if isinstance(entry.label, LeftOutLabel)}
    arrived = set(connection.scalars(sa.select(annotators.c.name))) - known
    for name in left_out & arrived:
        set_left_out(connection, name, True)
    return count + sum(
        store_adjudication(connection, entry.item_key, entry.label, imported=True)
        for entry in entries
        if isinstance(entry.label, Adjudication)
    )


def adopt_rules(connection: sa.Connection, entries: Sequence[Entry]) -> dict[Kind, Rule]:
    """Take an export's rules for gold, unless one is chosen here or labels here go by another."""
    settings = connection.execute(sa.select(workspace.c.settings)).scalar_one()
    given = {
        one.kind: one.label.rule for one in entries if one.label.rule and one.collection != SAMPLE
    }
    labelled = (
        sa.select(current_labels.c.kind).where(current_labels.c.collection != SAMPLE).limit(1)
    )
    adopted = {
        kind: rule
        for kind, rule in given.items()
        if rule != DEFAULT_RULES[kind]
        and rule_setting(kind) not in settings
        and not connection.scalar(labelled.where(current_labels.c.kind == kind))
    }
    if adopted:
        settings |= {rule_setting(kind): rule for kind, rule in adopted.items()}
        connection.execute(workspace.update().values(settings=settings))
    return adopted
