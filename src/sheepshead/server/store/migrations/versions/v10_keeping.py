"""Passkeys, short codes, and who has been offered a way to keep their games."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "10"
down_revision = "9"


def _guest(**how: Any) -> sa.Column[str]:
    return sa.Column("guest_id", sa.String, sa.ForeignKey("guests.id", ondelete="CASCADE"), **how)


def upgrade() -> None:
    op.create_table(
        "passkeys",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("public_key", sa.String, nullable=False),
        _guest(nullable=False, index=True),
        sa.Column("sign_count", sa.BigInteger, nullable=False),
        sa.Column("device", sa.String, nullable=False),
        sa.Column("saved_at", sa.Double, nullable=False),
        sa.Column("used_at", sa.Double),
    )
    op.create_table(
        "challenges",
        sa.Column("hash", sa.String, primary_key=True),
        _guest(index=True),
        sa.Column("made_at", sa.Double, nullable=False, index=True),
    )
    op.create_table(
        "codes",
        sa.Column("hash", sa.String, primary_key=True),
        _guest(nullable=False, index=True),
        sa.Column("made_at", sa.Double, nullable=False, index=True),
        sa.Column("taker_hash", sa.String),
    )
    op.create_table(
        "keep_offers",
        _guest(primary_key=True),
        sa.Column("offered_at", sa.Double, nullable=False),
    )
