"""Each hand's grades, the daily deals, and puzzle ratings."""

import sqlalchemy as sa
from alembic import op

revision = "6"
down_revision = "5"


def _guest() -> sa.Column[str]:
    guest = sa.ForeignKey("guests.id", ondelete="CASCADE")
    return sa.Column("guest_id", sa.String, guest, primary_key=True)


def _day() -> list[sa.Column[str]]:
    return [sa.Column(name, sa.String, primary_key=True) for name in ("day", "partner")]


def _rating() -> list[sa.Column[float]]:
    names = ("rating", "deviation", "volatility")
    return [sa.Column(name, sa.Double(), nullable=False) for name in names]


def upgrade() -> None:
    op.add_column("results", sa.Column("grades", sa.JSON))
    op.create_table(
        "days",
        *_day(),
        sa.Column("hands", sa.JSON, nullable=False),
        sa.Column("par", sa.Integer, nullable=False),
        sa.Column("bots", sa.String, nullable=False),
        sa.Column("bots_changed", sa.Boolean, nullable=False),
    )
    table = sa.ForeignKey("tables.id", ondelete="SET NULL")
    op.create_table(
        "day_tries",
        _guest(),
        *_day(),
        sa.Column("table_id", sa.String, table, index=True),
        sa.Column("score", sa.Integer),
    )
    op.create_table(
        "day_scores",
        *_day(),
        sa.Column("score", sa.Integer, primary_key=True),
        sa.Column("players", sa.Integer, nullable=False),
    )
    op.create_table(
        "solvers",
        _guest(),
        *_rating(),
        sa.Column("answers", sa.Integer, nullable=False),
        sa.Column("offered", sa.JSON, nullable=False),
    )
    op.create_table(
        "puzzle_ratings", sa.Column("puzzle_id", sa.String, primary_key=True), *_rating()
    )
    op.create_table(
        "puzzle_tries",
        _guest(),
        sa.Column("puzzle_id", sa.String, primary_key=True),
        sa.Column("solved", sa.Boolean, nullable=False),
        sa.Column("rating", sa.Integer, nullable=False),
        sa.Column("tried_at", sa.Double, nullable=False),
        sa.Column("missed_at", sa.Double),
        sa.Column("last_answer", sa.Integer, nullable=False),
    )
