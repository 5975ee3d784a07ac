"""Clubs with their seasons and standings, and score pads."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"


def _part_of(name: str, whole: str, **how: Any) -> sa.Column[str]:
    return sa.Column(name, sa.String, sa.ForeignKey(f"{whole}.id", ondelete="CASCADE"), **how)


def _tally() -> list[sa.Column[int]]:
    names = ("total", "hands", "picks", "picks_won")
    return [sa.Column(name, sa.Integer, nullable=False) for name in names]


def upgrade() -> None:
    op.create_table(
        "clubs",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("rules", sa.JSON, nullable=False),
        sa.Column("invite", sa.String, nullable=False),
        sa.Column("season", sa.Integer, nullable=False),
    )
    op.create_table(
        "members",
        sa.Column("id", sa.String, primary_key=True),
        _part_of("club_id", "clubs", nullable=False),
        sa.Column("guest_id", sa.String, sa.ForeignKey("guests.id"), index=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("active", sa.Boolean, nullable=False),
        sa.Column("runs", sa.Boolean, nullable=False),
        sa.Column("barred_from", sa.String),
        sa.Column("joined_at", sa.Double, nullable=False),
        sa.UniqueConstraint("club_id", "guest_id"),
    )
    op.create_table(
        "seasons",
        _part_of("club_id", "clubs", primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("name", sa.String, nullable=False),
    )
    op.create_table(
        "standings",
        _part_of("club_id", "clubs", primary_key=True),
        sa.Column("season", sa.Integer, primary_key=True),
        _part_of("member_id", "members", primary_key=True, index=True),
        *_tally(),
    )
    op.create_table(
        "nights",
        _part_of("club_id", "clubs", primary_key=True),
        sa.Column("season", sa.Integer, primary_key=True),
        sa.Column("night", sa.String, primary_key=True),
        _part_of("member_id", "members", primary_key=True, index=True),
        *_tally(),
    )
    op.create_table(
        "club_tables",
        _part_of("table_id", "tables", primary_key=True),
        _part_of("club_id", "clubs", nullable=False),
        sa.Column("opened_at", sa.Double, nullable=False),
        sa.Index("ix_club_tables_latest", "club_id", "opened_at"),
    )
    op.create_table(
        "pads",
        sa.Column("id", sa.String, primary_key=True),
        _part_of("club_id", "clubs"),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("rules", sa.JSON, nullable=False),
        sa.Column("hands", sa.JSON, nullable=False),
        sa.Column("ended", sa.Boolean, nullable=False),
        sa.Column("written_at", sa.Double, nullable=False),
        sa.Index("ix_pads_latest", "club_id", "written_at"),
    )
    op.create_table(
        "pad_players",
        _part_of("pad_id", "pads", primary_key=True),
        sa.Column("chair", sa.Integer, primary_key=True),
        sa.Column("name", sa.String, nullable=False),
        _part_of("member_id", "members", index=True),
    )
    op.create_table(
        "pad_keepers",
        _part_of("pad_id", "pads", primary_key=True),
        _part_of("guest_id", "guests", primary_key=True, index=True),
    )
