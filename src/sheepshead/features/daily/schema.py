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
    # Its bots gave different answers to the same play, before answers were stored.
    Column("bots_changed", Boolean, nullable=False),
)

# The action that is taken in each position that par or a player has reached. It names no guest.
day_answers = Table(
    "day_answers",
    metadata,
    *_day(),
    Column("position", String, primary_key=True),
    Column("action", String, nullable=False),
    # Counted, so that a known position costs the same write as a new one.
    Column("asked", Integer, nullable=False),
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

# What each level of bot scored in the player's seat. The expert has no row, as its score is par.
day_bots = Table(
    "day_bots",
    metadata,
    *_day(),
    Column("level", String, primary_key=True),
    Column("score", Integer, nullable=False),
)
