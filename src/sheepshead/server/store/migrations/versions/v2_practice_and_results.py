"""Practice tables, and each guest's results. Results are filled in from the log when first read."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.add_column(
        "tables", sa.Column("practice", sa.Boolean, nullable=False, server_default=sa.false())
    )
    table = sa.ForeignKey("tables.id", ondelete="CASCADE")
    op.create_table(
        "results",
        sa.Column("guest_id", sa.String, sa.ForeignKey("guests.id"), primary_key=True),
        sa.Column("table_id", sa.String, table, primary_key=True, index=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("summary", sa.JSON, nullable=False),
    )
