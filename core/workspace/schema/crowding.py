"""A campaign's one link for a crowd, its workers, and what they answered."""

import sqlalchemy as sa

from .columns import Json, Time, key, link, metadata, required

crowds = sa.Table(
    "crowds",
    metadata,
    sa.Column("campaign", sa.Text, primary_key=True),
    # Not hashed: the link is posted in public, and the organiser needs to see it again.
    required("token", sa.Text),
    required("is_open", sa.Boolean),
    required("settings", Json),
)

# Items with a known answer. The campaign gives them out only to train and test its workers.
known_items = sa.Table(
    "known_items",
    metadata,
    sa.Column("campaign", sa.Text, primary_key=True),
    link("item_key", "items", primary_key=True),
    required("role", sa.Text),
    required("expected", Json),
)

# The only place that holds a platform's ids. Labels name a worker by a random `annotator`.
crowd_workers = sa.Table(
    "crowd_workers",
    metadata,
    sa.Column("annotator", sa.Text, primary_key=True),
    required("campaign", sa.Text),
    required("worker_id", sa.Text),
    required("details", Json),
    required("consent", sa.Text),
    required("arrived", Time),
    required("code", sa.Text),
    required("browser_hash", sa.Text),
    required("release_hash", sa.Text),
    required("stage", sa.Text),
    required("plan", Json),
    required("practised", sa.Integer),
    required("excused", sa.Boolean),
    required("seen", Time),
    sa.Index("crowd_workers_campaign", "campaign"),
)

# Append-only. An answer on an ordinary item is also a label, and no other is.
crowd_answers = sa.Table(
    "crowd_answers",
    metadata,
    key(),
    required("annotator", sa.Text),
    required("id", sa.Text),
    link("item_key", "items"),
    required("label", Json),
    required("correct", sa.Boolean),
    required("late", sa.Boolean),
    sa.Index("crowd_answers_identity", "annotator", "id", unique=True),
)
