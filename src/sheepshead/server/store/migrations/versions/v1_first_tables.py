"""Guests, tables with their logs, and finished hands."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def _table_id() -> sa.Column[str]:
    owner = sa.ForeignKey("tables.id", ondelete="CASCADE")
    return sa.Column("table_id", sa.String, owner, primary_key=True)


def upgrade() -> None:
    op.create_table(
        "guests",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("token_hash", sa.String, nullable=False, unique=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("settings", sa.JSON, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
    )
    op.create_table(
        "tables",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("due_at", sa.Double, index=True),
    )
    op.create_table(
        "seats",
        _table_id(),
        sa.Column("guest_id", sa.String, sa.ForeignKey("guests.id"), primary_key=True, index=True),
    )
    op.create_table(
        "entries",
        _table_id(),
        sa.Column("version", sa.Integer, primary_key=True),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("payload", sa.JSON, nullable=False),
        sa.Column("actor", sa.String),
        sa.Column("at", sa.Double, nullable=False),
    )
    op.create_table(
        "hands",
        _table_id(),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("record", sa.JSON, nullable=False),
        sa.Column("finished_at", sa.Double, nullable=False),
    )
