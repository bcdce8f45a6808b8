"""When each crowd worker was last at their batch."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    seen = sa.Column("seen", sa.DateTime, nullable=False, server_default="1970-01-01 00:00:00")
    op.add_column("crowd_workers", seen)
    op.execute("UPDATE crowd_workers SET seen = arrived")
