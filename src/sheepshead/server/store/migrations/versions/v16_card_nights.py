"""Card nights, and the private addresses of clubs' calendars."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "16"
down_revision = "15"


def _part_of(name: str, whole: str, **how: Any) -> sa.Column[str]:
    key = sa.ForeignKey(f"{whole}.id", ondelete="CASCADE")
    return sa.Column(name, sa.String, key, **how)


def upgrade() -> None:
    op.create_table(
        "card_nights",
        sa.Column("id", sa.String, primary_key=True),
        _part_of("club_id", "clubs", nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("starts", sa.String, nullable=False),
        sa.Column("starts_at", sa.Double, nullable=False),
        sa.Column("zone", sa.String),
        sa.Column("place", sa.String, nullable=False),
        sa.Column("call", sa.String, nullable=False),
        sa.Column("rounds", sa.Integer, nullable=False),
        sa.Column("hands", sa.Integer, nullable=False),
        sa.Column("cents", sa.Integer, nullable=False),
        sa.Column("repeat", sa.String),
        sa.Column("first", sa.String, nullable=False),
        sa.Column("series", sa.String, nullable=False),
        sa.Column("turn", sa.Integer, nullable=False),
        sa.Column("cancelled", sa.Boolean, nullable=False),
        sa.Column("ended", sa.Boolean, nullable=False),
        sa.Column("edition", sa.Integer, nullable=False),
        sa.Column("changed_at", sa.Double, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("drawn", sa.Integer, nullable=False),
        sa.Column("drawn_at", sa.Double, nullable=False),
        sa.Column("board_key", sa.String, nullable=False, unique=True),
        sa.UniqueConstraint("series", "turn"),
    )
    op.create_table(
        "night_people",
        sa.Column("id", sa.String, primary_key=True),
        _part_of("night_id", "card_nights", nullable=False, index=True),
        _part_of("member_id", "members", nullable=False, index=True),
        sa.Column("coming", sa.Boolean),
        sa.Column("here", sa.Boolean, nullable=False),
        sa.Column("on_pad", sa.String, nullable=False),
        sa.Column("pinned", sa.Integer),
    )
    op.create_table(
        "night_tables",
        _part_of("night_id", "card_nights", primary_key=True),
        sa.Column("round", sa.Integer, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        _part_of("pad_id", "pads", nullable=False, index=True),
    )
    op.create_table(
        "calendar_keys",
        sa.Column("key", sa.String, primary_key=True),
        _part_of("club_id", "clubs", nullable=False, index=True),
        _part_of("guest_id", "guests", nullable=False, index=True),
    )
    op.create_index("ix_card_nights_in_order", "card_nights", ["club_id", "starts_at"])
