"""The daily deals' tables. Any change needs a new migration."""

from sqlalchemy import JSON, Boolean, Column, ForeignKey, Integer, String, Table

from sheepshead.server.store.schema import metadata, part_of


def _day() -> list[Column[str]]:
    return [Column(name, String, primary_key=True) for name in ("day", "partner")]


days = Table(
    "days",
    metadata,
    *_day(),
    # The records of the deals, as par played them.
    Column("hands", JSON, nullable=False),
    Column("par", Integer, nullable=False),
    # The edition of the bots that par met, and whether anyone has finished against another.
    Column("bots", String, nullable=False),
    Column("bots_changed", Boolean, nullable=False),
)

# A guest's one try at a day. It outlasts its table, and has a score once it is finished.
day_tries = Table(
    "day_tries",
    metadata,
    part_of("guest_id", "guests", primary_key=True),
    *_day(),
    Column("table_id", String, ForeignKey("tables.id", ondelete="SET NULL"), index=True),
    Column("score", Integer),
)

# How many tries ended on each score, kept in the transaction that stores a try's last move.
day_scores = Table(
    "day_scores",
    metadata,
    *_day(),
    Column("score", Integer, primary_key=True),
    Column("players", Integer, nullable=False),
)
