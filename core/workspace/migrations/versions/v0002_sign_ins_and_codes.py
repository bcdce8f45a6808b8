"""A sign-in for each browser, paused links, stored completion codes, and corrected items."""

import json

import sqlalchemy as sa
from alembic import context, op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column(
        "access_links", sa.Column("paused", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.create_table(
        "link_sign_ins",
        sa.Column("secret_hash", sa.Text, primary_key=True),
        sa.Column("link_hash", sa.Text, nullable=False),
        sa.Column("browser", sa.Text, nullable=False),
        sa.Index("link_sign_ins_link", "link_hash"),
    )
    # This may be a backup, which holds sign-ins that have ended since.
    op.execute("DELETE FROM organiser_sign_ins")
    op.add_column("organiser_sign_ins", sa.Column("browser", sa.Text))
    op.create_table(
        "completion_codes",
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("annotator", sa.Text, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("collection", sa.Text, nullable=False),
        sa.Column("batch", sa.Integer, nullable=False),
        sa.Column("labels", sa.Integer, nullable=False),
        sa.Index("completion_codes_owner", "kind", "collection", "annotator"),
    )
    op.create_table(
        "item_revisions",
        sa.Column("key", sa.Integer, primary_key=True),
        sa.Column("item_key", sa.Integer, sa.ForeignKey("items.key"), nullable=False),
        sa.Column("time", sa.DateTime, nullable=False),
        sa.Column("references", sa.Text, nullable=False),
        sa.Column("group", sa.Text),
        sa.Column("language", sa.Text, nullable=False),
        sa.Index("item_revisions_item", "item_key"),
    )
    _note_last_item(op.get_bind())


def _note_last_item(connection: sa.Connection) -> None:
    """Labels that wait in a browser since release 0.1 name their item by its row's number."""
    if context.config.attributes["upgrading_from"] == "0001":
        last = connection.scalar(sa.text('SELECT max("key") FROM items')) or 0
        settings = json.loads(connection.scalar(sa.text("SELECT settings FROM workspace")))
        changed = json.dumps(settings | {"last_item_of_0_1": last})
        connection.execute(sa.text("UPDATE workspace SET settings = :new"), {"new": changed})
