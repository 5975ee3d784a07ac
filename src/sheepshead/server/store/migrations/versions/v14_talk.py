"""Talk at tables, muting, and the addresses of calls."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "14"
down_revision = "13"


def _part_of(name: str, whole: str, **how: Any) -> sa.Column[str]:
    key = sa.ForeignKey(f"{whole}.id", ondelete="CASCADE")
    return sa.Column(name, sa.String, key, **how)


def upgrade() -> None:
    op.create_table(
        "talk_lines",
        sa.Column("id", sa.String, primary_key=True),
        _part_of("table_id", "tables", nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        _part_of("guest_id", "guests", nullable=False, index=True),
        sa.Column("text", sa.String, nullable=False),
        sa.Column("typed", sa.Boolean, nullable=False),
        sa.Column("said_at", sa.Double, nullable=False, index=True),
    )
    op.create_index("ix_talk_lines_in_order", "talk_lines", ["table_id", "number"])
    op.create_table(
        "talk_cutoffs",
        _part_of("table_id", "tables", primary_key=True),
        _part_of("guest_id", "guests", primary_key=True, index=True),
        sa.Column("said_at", sa.Double, nullable=False),
    )
    op.create_table(
        "mutes",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("is_muted", sa.Boolean, primary_key=True),
        _part_of("guest_id", "guests", nullable=False, index=True),
        sa.Column("made_at", sa.Double, nullable=False),
    )
    op.create_table(
        "table_calls",
        _part_of("table_id", "tables", primary_key=True),
        _part_of("guest_id", "guests", nullable=False, index=True),
        sa.Column("address", sa.String, nullable=False),
    )
    op.add_column("clubs", sa.Column("call", sa.String))
