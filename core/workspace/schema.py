"""The tables as they are today. A change here needs a migration; a test compares the two.

A "key" is the database's number for a row, and an "id" is the name that users' files give it.
"""

from __future__ import annotations

import json
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa


class _Json(sa.TypeDecorator[Any]):
    """JSON as plain text, which both databases give back exactly as it was written."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: sa.Dialect) -> str:
        return json.dumps(value, separators=(",", ":"))

    def process_result_value(self, value: Any, dialect: sa.Dialect) -> Any:
        return None if value is None else json.loads(value)


class _Time(sa.TypeDecorator[datetime]):
    """An instant, stored in UTC because SQLite keeps no time zone."""

    impl = sa.DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


def _key() -> sa.Column[int]:
    return sa.Column("key", sa.Integer, primary_key=True)


def _required(name: str, type_: Any) -> sa.Column[Any]:
    return sa.Column(name, type_, nullable=False)


def _link(name: str, table: str, *, primary_key: bool = False) -> sa.Column[int]:
    target = sa.ForeignKey(f"{table}.key")
    return sa.Column(name, sa.Integer, target, nullable=False, primary_key=primary_key)


metadata = sa.MetaData()

# One row. The format's version is Alembic's revision, in Alembic's own table.
workspace = sa.Table(
    "workspace",
    metadata,
    sa.Column("uuid", sa.Text, primary_key=True),
    _required("settings", _Json),
)

items = sa.Table(
    "items",
    metadata,
    _key(),
    _required("collection", sa.Text),
    _required("kind", sa.Text),
    _required("id", sa.Text),
    sa.Column("group", sa.Text),
    _required("language", sa.Text),
    sa.Column("topic", sa.Text),
    sa.Column("document", sa.Integer),
    sa.Column("position", sa.Integer),
    # The queue goes by rank, lowest first, then by key.
    _required("rank", sa.Integer),
    _required("references", _Json),
    _required("documents", _Json),
    sa.Index("items_identity", "collection", "kind", "id", unique=True),
    sa.Index("items_queue", "kind", "rank", "key"),
    sa.Index("items_collection_queue", "collection", "kind", "rank", "key"),
)

# What an item had before an import corrected it. Append-only.
item_revisions = sa.Table(
    "item_revisions",
    metadata,
    _key(),
    _link("item_key", "items"),
    _required("time", _Time),
    _required("references", _Json),
    sa.Column("group", sa.Text),
    _required("language", sa.Text),
    sa.Index("item_revisions_item", "item_key"),
)

annotators = sa.Table(
    "annotators",
    metadata,
    _key(),
    _required("name", sa.Text),
    _required("is_model", sa.Boolean),
    _required("left_out_of_gold", sa.Boolean),
    sa.Index("annotators_name", "name", unique=True),
)

# Append-only.
labels = sa.Table(
    "labels",
    metadata,
    _key(),
    _required("id", sa.Text),
    _link("item_key", "items"),
    _link("annotator_key", "annotators"),
    _required("time", _Time),
    _required("seconds", sa.Double),
    _required("outcome", sa.Text),
    _required("path", _Json),
    _required("keep", _Json),
    _required("text", sa.Text),
    _required("flagged", sa.Boolean),
    _required("comment", sa.Text),
    sa.Column("supersedes", sa.Text),
    _required("origin", sa.Text),
    _required("dropped", _Json),
    _required("shown", _Json),
    sa.Index("labels_identity", "item_key", "id", unique=True),
)

# The primary key allows one current label for each annotator and item. The last three columns
# are copies, so that progress is counted from one index.
current_labels = sa.Table(
    "current_labels",
    metadata,
    _link("item_key", "items", primary_key=True),
    _link("annotator_key", "annotators", primary_key=True),
    _link("label_key", "labels"),
    _required("collection", sa.Text),
    _required("kind", sa.Text),
    _required("outcome", sa.Text),
    sa.Index("current_labels_progress", "annotator_key", "kind", "outcome", "collection"),
    sa.Index("current_labels_recent", "annotator_key", "kind", "label_key"),
)

# The organiser's gold: an annotator's label, or one that the organiser wrote.
adjudications = sa.Table(
    "adjudications",
    metadata,
    _link("item_key", "items", primary_key=True),
    _link("label_key", "labels"),
    _required("time", _Time),
)

# An item that is held for an annotator, until it is labelled or counts as abandoned.
assignments = sa.Table(
    "assignments",
    metadata,
    _link("item_key", "items", primary_key=True),
    _link("annotator_key", "annotators", primary_key=True),
    _required("expires", _Time),
)

access_links = sa.Table(
    "access_links",
    metadata,
    sa.Column("secret_hash", sa.Text, primary_key=True),
    _link("annotator_key", "annotators"),
    _required("time", _Time),
    sa.Column("revoked", _Time),
    # In a backup, until it is known that the link has not been revoked since.
    sa.Column("paused", sa.Boolean, nullable=False, server_default=sa.false()),
)

# Opening a link gives the browser a secret of its own, which signing out can end.
link_sign_ins = sa.Table(
    "link_sign_ins",
    metadata,
    sa.Column("secret_hash", sa.Text, primary_key=True),
    _required("link_hash", sa.Text),
    _required("browser", sa.Text),
    sa.Index("link_sign_ins_link", "link_hash"),
)

organiser_sign_ins = sa.Table(
    "organiser_sign_ins",
    metadata,
    sa.Column("secret_hash", sa.Text, primary_key=True),
    _required("expires", _Time),
    sa.Column("annotator", sa.Text),
    sa.Column("browser", sa.Text),
)

# Append-only: a code that was given out stays valid.
completion_codes = sa.Table(
    "completion_codes",
    metadata,
    sa.Column("code", sa.Text, primary_key=True),
    _required("annotator", sa.Text),
    _required("kind", sa.Text),
    _required("collection", sa.Text),
    _required("batch", sa.Integer),
    _required("labels", sa.Integer),
    sa.Index("completion_codes_owner", "kind", "collection", "annotator"),
)

# What an annotator has been given to label, in this campaign or an earlier one.
opened_collections = sa.Table(
    "opened_collections",
    metadata,
    sa.Column("annotator", sa.Text, primary_key=True),
    sa.Column("kind", sa.Text, primary_key=True),
    sa.Column("collection", sa.Text, primary_key=True),
)

models = sa.Table(
    "models",
    metadata,
    _key(),
    _required("system", sa.Text),
    _required("time", _Time),
    _required("document", _Json),
    _required("scores", _Json),
)

active_models = sa.Table(
    "active_models",
    metadata,
    sa.Column("system", sa.Text, primary_key=True),
    _link("model_key", "models"),
)

jobs = sa.Table(
    "jobs",
    metadata,
    _key(),
    _required("state", sa.Text),
    _required("started", _Time),
    _required("heartbeat", _Time),
    _required("cancel_requested", sa.Boolean),
    sa.Column("error", sa.Text),
    _required("request", _Json),
    sa.Column("progress", _Json),
    sa.Column("result", _Json),
)

analyses = sa.Table(
    "analyses",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    _required("tags", sa.Text),
)
