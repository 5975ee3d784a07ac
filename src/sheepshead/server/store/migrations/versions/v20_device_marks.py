"""The marks that say whose hands a device holds."""

import sqlalchemy as sa
from alembic import op

revision = "20"
down_revision = "19"


def upgrade() -> None:
    guest = sa.ForeignKey("guests.id", ondelete="CASCADE")
    op.create_table(
        "device_marks",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("guest_id", sa.String, guest, nullable=False, index=True),
    )
