"""Clubs' imported scores."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "17"
down_revision = "16"


def _part_of(name: str, whole: str, **how: Any) -> sa.Column[str]:
    key = sa.ForeignKey(f"{whole}.id", ondelete="CASCADE")
    return sa.Column(name, sa.String, key, **how)


def upgrade() -> None:
    op.add_column(
        "members", sa.Column("imported", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.create_table(
        "imports",
        sa.Column("id", sa.String, primary_key=True),
        _part_of("club_id", "clubs", nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("made_at", sa.Double, nullable=False),
        sa.Column("people", sa.JSON, nullable=False),
        sa.Column("first_night", sa.String, nullable=False),
        sa.Column("last_night", sa.String, nullable=False),
        sa.Column("nights", sa.Integer, nullable=False),
        sa.Column("scores", sa.Integer, nullable=False),
        sa.UniqueConstraint("club_id", "number"),
    )
    op.create_table(
        "import_names",
        _part_of("club_id", "clubs", primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("name", sa.String, nullable=False),
        _part_of("member_id", "members", nullable=False, index=True),
    )
    op.create_table(
        "import_years",
        _part_of("import_id", "imports", primary_key=True),
        sa.Column("year", sa.Integer, primary_key=True),
        sa.Column("totals", sa.JSON, nullable=False),
        sa.Column("counted", sa.LargeBinary),
        sa.Column("held", sa.LargeBinary, nullable=False),
    )
