"""The first schema. Workspaces were made by it, so it never changes."""

import uuid
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _key() -> sa.Column[int]:
    return sa.Column("key", sa.Integer, primary_key=True)


def _required(name: str, type_: Any) -> sa.Column[Any]:
    return sa.Column(name, type_, nullable=False)


def _link(name: str, table: str, *, primary_key: bool = False) -> sa.Column[int]:
    target = sa.ForeignKey(f"{table}.key")
    return sa.Column(name, sa.Integer, target, nullable=False, primary_key=primary_key)


def upgrade() -> None:
    workspace = op.create_table(
        "workspace",
        sa.Column("uuid", sa.Text, primary_key=True),
        _required("settings", sa.Text),
    )
    op.create_table(
        "items",
        _key(),
        _required("collection", sa.Text),
        _required("kind", sa.Text),
        _required("id", sa.Text),
        sa.Column("group", sa.Text),
        _required("language", sa.Text),
        sa.Column("topic", sa.Text),
        sa.Column("document", sa.Integer),
        sa.Column("position", sa.Integer),
        _required("rank", sa.Integer),
        _required("references", sa.Text),
        _required("documents", sa.Text),
        sa.Index("items_identity", "collection", "kind", "id", unique=True),
        sa.Index("items_queue", "kind", "rank", "key"),
        sa.Index("items_collection_queue", "collection", "kind", "rank", "key"),
    )
    op.create_table(
        "annotators",
        _key(),
        _required("name", sa.Text),
        _required("is_model", sa.Boolean),
        _required("left_out_of_gold", sa.Boolean),
        sa.Index("annotators_name", "name", unique=True),
    )
    op.create_table(
        "labels",
        _key(),
        _required("id", sa.Text),
        _link("item_key", "items"),
        _link("annotator_key", "annotators"),
        _required("time", sa.DateTime),
        _required("seconds", sa.Double),
        _required("outcome", sa.Text),
        _required("path", sa.Text),
        _required("keep", sa.Text),
        _required("text", sa.Text),
        _required("flagged", sa.Boolean),
        _required("comment", sa.Text),
        sa.Column("supersedes", sa.Text),
        _required("origin", sa.Text),
        _required("dropped", sa.Text),
        _required("shown", sa.Text),
        sa.Index("labels_identity", "item_key", "id", unique=True),
    )
    op.create_table(
        "current_labels",
        _link("item_key", "items", primary_key=True),
        _link("annotator_key", "annotators", primary_key=True),
        _link("label_key", "labels"),
        _required("collection", sa.Text),
        _required("kind", sa.Text),
        _required("outcome", sa.Text),
        sa.Index("current_labels_progress", "annotator_key", "kind", "outcome", "collection"),
        sa.Index("current_labels_recent", "annotator_key", "kind", "label_key"),
    )
    op.create_table(
        "adjudications",
        _link("item_key", "items", primary_key=True),
        _link("label_key", "labels"),
        _required("time", sa.DateTime),
    )
    op.create_table(
        "assignments",
        _link("item_key", "items", primary_key=True),
        _link("annotator_key", "annotators", primary_key=True),
        _required("expires", sa.DateTime),
    )
    op.create_table(
        "access_links",
        sa.Column("secret_hash", sa.Text, primary_key=True),
        _link("annotator_key", "annotators"),
        _required("time", sa.DateTime),
        sa.Column("revoked", sa.DateTime),
    )
    op.create_table(
        "organiser_sign_ins",
        sa.Column("secret_hash", sa.Text, primary_key=True),
        sa.Column("expires", sa.DateTime, nullable=False),
        sa.Column("annotator", sa.Text),
    )
    op.create_table(
        "opened_collections",
        sa.Column("annotator", sa.Text, primary_key=True),
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("collection", sa.Text, primary_key=True),
    )
    op.create_table(
        "models",
        _key(),
        _required("system", sa.Text),
        _required("time", sa.DateTime),
        _required("document", sa.Text),
        _required("scores", sa.Text),
    )
    op.create_table(
        "active_models",
        sa.Column("system", sa.Text, primary_key=True),
        _link("model_key", "models"),
    )
    op.create_table(
        "priorities",
        sa.Column("kind", sa.Text, primary_key=True),
        _required("edition", sa.Integer),
        sa.Column("model_key", sa.Integer),
        _required("by_key", sa.Text),
    )
    op.create_table(
        "jobs",
        _key(),
        _required("state", sa.Text),
        _required("started", sa.DateTime),
        _required("heartbeat", sa.DateTime),
        _required("cancel_requested", sa.Boolean),
        sa.Column("error", sa.Text),
        _required("request", sa.Text),
        sa.Column("progress", sa.Text),
        sa.Column("result", sa.Text),
    )
    op.create_table(
        "analyses",
        sa.Column("digest", sa.Text, primary_key=True),
        _required("tags", sa.Text),
    )
    op.bulk_insert(workspace, [{"uuid": str(uuid.uuid4()), "settings": "{}"}])
