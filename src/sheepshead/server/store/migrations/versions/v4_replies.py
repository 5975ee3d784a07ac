"""The replies to requests that must not be done twice."""

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    guest = sa.ForeignKey("guests.id", ondelete="CASCADE")
    op.create_table(
        "replies",
        sa.Column("guest_id", sa.String, guest, primary_key=True),
        sa.Column("key_hash", sa.String, primary_key=True),
        sa.Column("reply", sa.JSON),
        sa.Column("created_at", sa.Double, nullable=False, index=True),
    )
