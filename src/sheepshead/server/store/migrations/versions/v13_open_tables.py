"""The index of open tables, blocks between guests, and the host's bars."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "13"
down_revision = "12"


def _part_of(name: str, whole: str, **how: Any) -> sa.Column[str]:
    return sa.Column(name, sa.String, sa.ForeignKey(whole, ondelete="CASCADE"), **how)


def upgrade() -> None:
    op.create_table(
        "open_tables",
        _part_of("table_id", "tables.id", primary_key=True),
        sa.Column("rank", sa.Integer),
        sa.Column("partner", sa.String),
        sa.Column("free", sa.Integer, nullable=False),
        sa.Column("started", sa.Boolean, nullable=False),
        sa.Column("rules", sa.JSON, nullable=False),
    )
    op.create_index("ix_open_tables_rank", "open_tables", ["rank", "table_id"])
    op.create_index("ix_open_tables_partner", "open_tables", ["partner", "rank", "table_id"])
    op.create_table(
        "open_seats",
        _part_of("table_id", "open_tables.table_id", primary_key=True),
        sa.Column("guest_id", sa.String, primary_key=True, index=True),
        sa.Column("arrival", sa.Integer, nullable=False),
        sa.Column("playing", sa.Boolean, nullable=False),
    )
    op.create_table(
        "blocks",
        _part_of("guest_id", "guests.id", primary_key=True),
        _part_of("blocked_id", "guests.id", primary_key=True, index=True),
        sa.Column("key", sa.String, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("since", sa.Double, nullable=False),
    )
    op.create_table(
        "barred_guests",
        _part_of("guest_id", "guests.id", primary_key=True),
        sa.Column("since", sa.Double, nullable=False),
    )
    op.create_table(
        "barred_names",
        sa.Column("skeleton", sa.String, primary_key=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("since", sa.Double, nullable=False),
    )
