"""Links that give a club's members their places back, and the phones that they shut out.

`members.runs` already says who runs a club, so every club keeps whoever did."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "11"
down_revision = "10"


def _part_of(name: str, whole: str, **how: Any) -> sa.Column[str]:
    key = sa.ForeignKey(f"{whole}.id", ondelete="CASCADE")
    return sa.Column(name, sa.String, key, **how)


def upgrade() -> None:
    op.create_table(
        "place_links",
        sa.Column("hash", sa.String, primary_key=True),
        _part_of("club_id", "clubs", nullable=False, index=True),
        _part_of("member_id", "members", nullable=False, index=True),
        _part_of("maker_id", "members", index=True),
        sa.Column("runs", sa.Boolean, nullable=False),
        sa.Column("made_at", sa.Double, nullable=False),
        sa.Column("used", sa.Boolean, nullable=False),
    )
    op.create_table(
        "old_phones",
        _part_of("club_id", "clubs", primary_key=True),
        _part_of("guest_id", "guests", primary_key=True, index=True),
        sa.Column("barred_from", sa.String, nullable=False),
        sa.Column("joined_at", sa.Double, nullable=False),
    )
