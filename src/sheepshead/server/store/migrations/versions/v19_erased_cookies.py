"""The hashed cookies of erased guests, by which their other browsers are told."""

import sqlalchemy as sa
from alembic import op

revision = "19"
down_revision = "18"


def upgrade() -> None:
    op.create_table(
        "erased_cookies",
        sa.Column("hash", sa.String, primary_key=True),
        sa.Column("erased_at", sa.Double, nullable=False, index=True),
    )
