"""Several people at a table, and several browsers for a guest."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    guest = sa.ForeignKey("guests.id", ondelete="CASCADE")
    op.create_table(
        "tokens",
        sa.Column("hash", sa.String, primary_key=True),
        sa.Column("guest_id", sa.String, guest, nullable=False, index=True),
        sa.Column("kind", sa.String, nullable=False),
    )
    op.add_column("tables", sa.Column("stage", sa.String, nullable=False, server_default="playing"))
    op.add_column("tables", sa.Column("active_at", sa.Double, nullable=False, server_default="0"))
    op.add_column(
        "seats", sa.Column("active", sa.Boolean, nullable=False, server_default=sa.true())
    )
    op.add_column(
        "seats", sa.Column("present_until", sa.Double, nullable=False, server_default="0")
    )
    op.add_column("seats", sa.Column("summarised", sa.Integer, nullable=False, server_default="0"))
    op.execute("UPDATE tables SET active_at = (SELECT max(at) FROM entries WHERE table_id = id)")
    op.execute(
        "UPDATE seats SET summarised = (SELECT coalesce(max(number), 0) FROM results"
        " WHERE results.table_id = seats.table_id AND results.guest_id = seats.guest_id)"
    )
