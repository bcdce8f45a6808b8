"""Saving labels, and reading them as they stand or as a history."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from typing import Any

import sqlalchemy as sa

from ...records import SAMPLE, Kind, Label, Origin, Outcome, Record
from ...records.label import (
    ADJUDICATOR,
    DEFAULT_RULES,
    Adjudication,
    LeftOutLabel,
    Rule,
    check_rule,
)
from ..campaigns import instruction_texts, read_campaigns
from ..database import Database, batches
from ..people.annotators import left_out_names, set_left_out
from ..schema import adjudications, annotators, current_labels, items, labels
from ..settings import Settings, queue_edition, rule_setting
from .adjudications import ADJUDICATED_ROWS, remove_adjudication
from .items import Items, StoredItem, item_keys, items_by_key, joined_within, within
from .label_revisions import NewLabel, append_labels, checked_label
from .rows import (
    CURRENT_ROWS,
    LABEL_ROWS,
    Identity,
    find_removed,
    find_topics,
    in_campaign,
    label_from,
)

# The candidates that were shown are most of a label's bytes, and a review does not read them.
_WITHOUT_SHOWN = CURRENT_ROWS.with_only_columns(
    *(column for column in CURRENT_ROWS.selected_columns if column.name != "shown"),
    sa.null().label("shown"),
)


@dataclass(frozen=True)
class StoredLabel:
    item: StoredItem
    label: Label


class Labels:
    """Where `collection` is None, the sample is left out: it has to be asked for by name."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, item_key: int, label: Label, *, revises: frozenset[str] | None = None) -> bool:
        """Save a label for good, and say whether it was new: one sent again changes nothing.

        It supersedes the annotator's current label on the item in its campaign, except that a skip
        never supersedes a judgement, and no label one that is missing from `revises`, if those ids
        are given. DatabaseError means "send it again later"; any other WordpathError means that
        the label does not fit the item.
        """
        stored = Items(self._database).get(item_key)
        label = checked_label(stored.item, label)
        entry = NewLabel(item_key, stored.collection, stored.item.kind, label, revises)
        with self._database.write() as connection:
            return append_labels(connection, [entry], imported=False) == 1

    def took_effect(self, item_key: int, label_id: str) -> bool:
        """Whether a saved label is its annotator's current one, or was until it was revised."""
        current = sa.exists().where(
            current_labels.c.item_key == item_key, current_labels.c.label_key == labels.c.key
        )
        query = sa.select(labels.c.key).where(
            labels.c.item_key == item_key,
            (labels.c.supersedes == label_id) | ((labels.c.id == label_id) & current),
        )
        with self._database.read() as connection:
            return connection.scalar(query.limit(1)) is not None

    def current(self, kind: Kind | None = None, collection: str | None = None) -> list[Record]:
        """The labelled items, each with its annotators' current labels and any `Adjudication`.

        Skips are included. The order is that of saving, which importing an export reproduces.
        """
        rules = {each: self.rule(each) for each in DEFAULT_RULES}
        with self._database.read() as connection:
            return _records(connection, _standing(connection, kind, collection), rules)

    def full_history(self, kind: Kind | None = None, collection: str | None = None) -> list[Record]:
        """Like `current`, with every label and adjudication that the items have had."""
        rules = {each: self.rule(each) for each in DEFAULT_RULES}
        every = LABEL_ROWS.join(items, items.c.key == labels.c.item_key)
        with self._database.read() as connection:
            standing = _standing(connection, kind, collection)
            saved = _by_item(connection, every.where(*_scope(kind, collection, items)))
            by_item = {key: _marked(saved[key], standing.get(key, [])) for key in standing | saved}
            return _records(connection, by_item, rules)

    def outcomes(
        self, kind: Kind | None, collection: str | None, campaign: str | None = None
    ) -> tuple[dict[int, list[tuple[Origin, Outcome]]], dict[int, Outcome]]:
        """By item: each annotator's latest vote, unless they are left out, and the adjudication."""
        given = CURRENT_ROWS.with_only_columns(
            labels.c.item_key,
            labels.c.annotator_key,
            labels.c.origin,
            labels.c.outcome,
            annotators.c.left_out_of_gold,
        ).where(*_scope(kind, collection), *in_campaign(campaign))
        decided = ADJUDICATED_ROWS.with_only_columns(labels.c.item_key, labels.c.outcome)
        with self._database.read() as connection:
            rows = connection.execute(given.order_by(labels.c.time, labels.c.key)).all()
            decisions = connection.execute(decided.where(*_scope(kind, collection, items))).all()
        votes: defaultdict[int, dict[int, tuple[Origin, Outcome]]] = defaultdict(dict)
        for key, annotator, origin, outcome, left_out in rows:
            cast = votes[key]
            if outcome != "skip" and not left_out:
                cast[annotator] = origin, outcome
        return (
            {key: [*cast.values()] for key, cast in votes.items()},
            {key: outcome for key, outcome in decisions if campaign is None or key in votes},
        )

    def campaigns(self, collection: str | None = None) -> set[str]:
        """The ids of those that have labels."""
        query = sa.select(current_labels.c.campaign).where(*_scope(None, collection)).distinct()
        with self._database.read() as connection:
            return set(connection.scalars(query))

    def any_saved(self, kind: Kind | None = None, collection: str | None = None) -> bool:
        """Whether `full_history` has anything, without reading it."""
        saved = sa.select(labels.c.key).join(items).where(*_scope(kind, collection, items))
        with self._database.read() as connection:
            return connection.scalar(saved.limit(1)) is not None

    def rule(self, kind: Kind) -> Rule:
        rule: Rule = Settings(self._database).get(rule_setting(kind), DEFAULT_RULES[kind])
        return rule

    def set_rule(self, kind: Kind, rule: Rule) -> None:
        check_rule(kind, rule)
        Settings(self._database).set(rule_setting(kind), rule)

    def undo_adjudication(self, item_key: int) -> None:
        """Let the rule decide again. The adjudication stays in the history."""
        with self._database.write() as connection:
            remove_adjudication(connection, item_key)

    def adjudications(self, kind: Kind, collection: str | None = None) -> dict[int, Label]:
        """By the item's key, in the order of saving."""
        with self._database.read() as connection:
            return _adjudications(connection, kind, collection)

    def left_out(self) -> frozenset[str]:
        with self._database.read() as connection:
            return left_out_names(connection)

    def leave_out(self, annotator: str, left_out: bool = True) -> None:
        """Leave an annotator out of gold and agreement, or put them back."""
        with self._database.write() as connection:
            set_left_out(connection, annotator, left_out)

    def by_item(
        self, kind: Kind, collection: str | None, campaign: str | None = None
    ) -> list[tuple[StoredItem, tuple[Label, ...]]]:
        """The annotators' current labels, without `shown`."""
        with self._database.read() as connection:
            query = _WITHOUT_SHOWN.where(*_scope(kind, collection), *in_campaign(campaign))
            by_item = _by_item(connection, query)
            stored = items_by_key(connection, by_item)
        return [(stored[key], tuple(given)) for key, given in by_item.items()]

    def version(self) -> Hashable:
        """Changes whenever `by_item` would, so that it can be cached."""
        with self._database.read() as connection:
            key = connection.scalar(sa.select(sa.func.max(current_labels.c.label_key)))
            # A restore can give the key to another label.
            id = connection.scalar(sa.select(labels.c.id).where(labels.c.key == key))
            return key, id, tuple(sorted(left_out_names(connection))), queue_edition(connection)

    def standing(self, item_key: int) -> set[str]:
        """The ids of an item's current labels and of its adjudication, even if it is removed."""
        queries = (
            sa.select(labels.c.id).join_from(table, labels).where(table.c.item_key == item_key)
            for table in (current_labels, adjudications)
        )
        with self._database.read() as connection:
            return set(connection.scalars(sa.union(*queries)))

    def history(self, item_key: int) -> list[Label]:
        """Every label that an item has had, in the order of saving."""
        query = LABEL_ROWS.where(labels.c.item_key == item_key).order_by(labels.c.key)
        with self._database.read() as connection:
            return [*map(label_from, connection.execute(query))]


def has_labels(connection: sa.Connection, kind: Kind) -> bool:
    """Outside the sample."""
    query = sa.select(current_labels.c.kind).where(*_scope(kind, None))
    return connection.scalar(query.limit(1)) is not None


def labelled_keys(connection: sa.Connection, collection: str) -> set[int]:
    """Of the collection's items that have had a judgement, removed or not."""
    judged = sa.select(labels.c.item_key).join(items).where(labels.c.outcome != "skip")
    return set(connection.scalars(judged.where(items.c.collection == collection)))


def label_histories(
    connection: sa.Connection, identities: Iterable[Identity]
) -> defaultdict[Identity, list[Label]]:
    """Every label that the items have had, removed or not, in the order of saving."""
    identities = list(identities)
    by_key = {key: identity for identity, key in item_keys(connection, identities).items()}
    by_key |= {row.key: identity for identity, row in find_removed(connection, identities)}
    found: defaultdict[Identity, list[Label]] = defaultdict(list)
    for batch in batches(by_key):
        query = LABEL_ROWS.where(labels.c.item_key.in_(batch)).order_by(labels.c.key)
        for row in connection.execute(query):
            found[by_key[row.item_key]].append(label_from(row))
    return found


def _by_item(connection: sa.Connection, query: sa.Select[Any]) -> dict[int, list[Label]]:
    left_out = left_out_names(connection)
    by_item: dict[int, list[Label]] = {}
    for row in connection.execute(query.order_by(labels.c.key)):
        label = label_from(row)
        if label.annotator in left_out:
            label = LeftOutLabel(**vars(label))
        by_item.setdefault(row.item_key, []).append(label)
    return by_item


def _standing(
    connection: sa.Connection, kind: Kind | None, collection: str | None
) -> dict[int, list[Label]]:
    by_item = _by_item(connection, CURRENT_ROWS.where(*_scope(kind, collection)))
    for key, label in _adjudications(connection, kind, collection).items():
        by_item.setdefault(key, []).append(label)
    return by_item


def _marked(saved: list[Label], standing: list[Label]) -> list[Label]:
    """An item's labels with the past ones marked, and adjudications last as an import has them."""
    by_id = {label.id: label for label in standing}
    labelling = {label.annotator for label in standing if not isinstance(label, Adjudication)}
    revised = {label.supersedes for label in saved}

    def past(label: Label) -> Label:
        # Nothing in the database marks an adjudication that was replaced or undone. But only its
        # author has no current label, and one by a namesake was revised unless it is a skip.
        decided = label.annotator not in labelling or (
            label.annotator == ADJUDICATOR and label.id not in revised and label.outcome != "skip"
        )
        return replace(Adjudication(**vars(label)) if decided else label, current=False)

    marked = [by_id.get(label.id) or past(label) for label in saved]
    return sorted(marked, key=lambda label: isinstance(label, Adjudication))


def _records(
    connection: sa.Connection, by_item: dict[int, list[Label]], rules: dict[Kind, Rule]
) -> list[Record]:
    stored = items_by_key(connection, by_item)
    found = [stored[key] for key in by_item]
    topics = find_topics(connection, [(each.collection, each.item) for each in found])
    names = {campaign.id: campaign.name for campaign in read_campaigns(connection)}
    texts = instruction_texts(connection)

    def described(label: Label, kind: Kind) -> Label:
        name = names.get(label.campaign or "", "")
        text = texts.get((label.campaign, label.instructions), "")
        return replace(label, rule=rules[kind], campaign_name=name, instructions_text=text)

    return [
        Record(
            each.item,
            tuple(described(label, each.item.kind) for label in by_item[each.key]),
            topic,
            each.collection,
        )
        for each, topic in zip(found, topics, strict=True)
    ]


def _adjudications(
    connection: sa.Connection, kind: Kind | None, collection: str | None
) -> dict[int, Label]:
    query = ADJUDICATED_ROWS.where(*_scope(kind, collection, items)).order_by(labels.c.key)
    rows = connection.execute(query)
    return {row.item_key: Adjudication(**vars(label_from(row))) for row in rows}


def _scope(
    kind: Kind | None, collection: str | None, table: sa.Table = current_labels
) -> list[sa.ColumnElement[bool]]:
    conditions = (
        joined_within(kind, collection) if table is items else within(table, kind, collection)
    )
    if collection is None:
        conditions.append(table.c.collection != SAMPLE)
    return conditions
