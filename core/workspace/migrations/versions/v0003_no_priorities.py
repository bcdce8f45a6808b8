"""The queue follows the order of import, so a model's priorities and their setting go."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.drop_table("priorities")
    connection = op.get_bind()
    settings = json.loads(connection.scalar(sa.text("SELECT settings FROM workspace")))
    for name in ("campaign of clusters", "campaign of sentences"):
        settings.get(name, {}).pop("least_sure_first", None)
    connection.execute(
        sa.text("UPDATE workspace SET settings = :new"), {"new": json.dumps(settings)}
    )
