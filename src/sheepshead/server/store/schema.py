"""The database's tables. Every change here needs a new migration."""

from typing import Any

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    UniqueConstraint,
    false,
    true,
)

metadata = MetaData()

guests = Table(
    "guests",
    metadata,
    Column("id", String, primary_key=True),
    Column("token_hash", String, nullable=False, unique=True),
    Column("name", String, nullable=False),
    Column("settings", JSON, nullable=False),
    Column("created_at", Double, nullable=False),
)

# A guest's cookies after the first, and the key of its private link.
tokens = Table(
    "tokens",
    metadata,
    Column("hash", String, primary_key=True),
    Column(
        "guest_id", String, ForeignKey("guests.id", ondelete="CASCADE"), nullable=False, index=True
    ),
    Column("kind", String, nullable=False),
)

tables = Table(
    "tables",
    metadata,
    Column("id", String, primary_key=True),
    Column("created_at", Double, nullable=False),
    Column("due_at", Double, index=True),
    Column("practice", Boolean, nullable=False, server_default=false()),
    Column("stage", String, nullable=False, server_default="playing"),
    Column("active_at", Double, nullable=False, server_default="0"),
)

seats = Table(
    "seats",
    metadata,
    Column("table_id", String, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("guest_id", String, ForeignKey("guests.id"), primary_key=True, index=True),
    # The row outlasts a guest's leaving, as the hands are still that guest's.
    Column("active", Boolean, nullable=False, server_default=true()),
    Column("present_until", Double, nullable=False, server_default="0"),
    Column("summarised", Integer, nullable=False, server_default="0"),
)

entries = Table(
    "entries",
    metadata,
    Column("table_id", String, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("kind", String, nullable=False),
    Column("payload", JSON, nullable=False),
    Column("actor", String),
    Column("at", Double, nullable=False),
)

hands = Table(
    "hands",
    metadata,
    Column("table_id", String, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("record", JSON, nullable=False),
    Column("finished_at", Double, nullable=False),
)

# What each finished hand meant for each guest in it. It can be rebuilt from the log.
results = Table(
    "results",
    metadata,
    Column("guest_id", String, ForeignKey("guests.id"), primary_key=True),
    Column(
        "table_id",
        String,
        ForeignKey("tables.id", ondelete="CASCADE"),
        primary_key=True,
        index=True,
    ),
    Column("number", Integer, primary_key=True),
    Column("summary", JSON, nullable=False),
    Column("grades", JSON(none_as_null=True)),
)

# The answer to each request that had an Idempotency-Key, for a day.
replies = Table(
    "replies",
    metadata,
    Column("guest_id", String, ForeignKey("guests.id", ondelete="CASCADE"), primary_key=True),
    Column("key_hash", String, primary_key=True),
    Column("reply", JSON),
    Column("body_hash", String),
    Column("created_at", Double, nullable=False, index=True),
)


def _part_of(name: str, whole: str, **how: Any) -> Column[str]:
    return Column(name, String, ForeignKey(f"{whole}.id", ondelete="CASCADE"), **how)


def _tally() -> list[Column[int]]:
    names = ("total", "hands", "picks", "picks_won")
    return [Column(name, Integer, nullable=False) for name in names]


clubs = Table(
    "clubs",
    metadata,
    Column("id", String, primary_key=True),
    Column("name", String, nullable=False),
    Column("rules", JSON, nullable=False),
    Column("invite", String, nullable=False),
    Column("season", Integer, nullable=False),
)

# A row outlasts its member's leaving, as past seasons still have their hands.
members = Table(
    "members",
    metadata,
    Column("id", String, primary_key=True),
    _part_of("club_id", "clubs", nullable=False),
    # Null for someone who plays only with real cards, and for a guest who was erased.
    Column("guest_id", String, ForeignKey("guests.id"), index=True),
    Column("name", String, nullable=False),
    Column("active", Boolean, nullable=False),
    Column("runs", Boolean, nullable=False),
    # The invitation that no longer admits someone who was removed.
    Column("barred_from", String),
    Column("joined_at", Double, nullable=False),
    # Another row of the same person, whose standing includes this one's.
    Column("joined_to", String),
    # A name from the score pads, of someone who was not a member.
    Column("visitor", Boolean, nullable=False, server_default=false()),
    UniqueConstraint("club_id", "guest_id"),
)

seasons = Table(
    "seasons",
    metadata,
    _part_of("club_id", "clubs", primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("name", String, nullable=False),
)

# These two are running sums, kept in the transaction that stores each hand.
standings = Table(
    "standings",
    metadata,
    _part_of("club_id", "clubs", primary_key=True),
    Column("season", Integer, primary_key=True),
    _part_of("member_id", "members", primary_key=True, index=True),
    *_tally(),
)

nights = Table(
    "nights",
    metadata,
    _part_of("club_id", "clubs", primary_key=True),
    Column("season", Integer, primary_key=True),
    Column("night", String, primary_key=True),
    _part_of("member_id", "members", primary_key=True, index=True),
    *_tally(),
)

club_tables = Table(
    "club_tables",
    metadata,
    _part_of("table_id", "tables", primary_key=True),
    _part_of("club_id", "clubs", nullable=False),
    Column("opened_at", Double, nullable=False),
    Index("ix_club_tables_latest", "club_id", "opened_at"),
)

pads = Table(
    "pads",
    metadata,
    Column("id", String, primary_key=True),
    _part_of("club_id", "clubs"),
    Column("version", Integer, nullable=False),
    Column("rules", JSON, nullable=False),
    Column("hands", JSON, nullable=False),
    Column("ended", Boolean, nullable=False),
    Column("written_at", Double, nullable=False),
    Index("ix_pads_latest", "club_id", "written_at"),
)

pad_players = Table(
    "pad_players",
    metadata,
    _part_of("pad_id", "pads", primary_key=True),
    Column("chair", Integer, primary_key=True),
    Column("name", String, nullable=False),
    _part_of("member_id", "members", index=True),
)

# The guests who have written on a pad, and so find it in their list.
pad_keepers = Table(
    "pad_keepers",
    metadata,
    _part_of("pad_id", "pads", primary_key=True),
    _part_of("guest_id", "guests", primary_key=True, index=True),
)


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
    _part_of("guest_id", "guests", primary_key=True),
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


def _rating() -> list[Column[float]]:
    names = ("rating", "deviation", "volatility")
    return [Column(name, Double(), nullable=False) for name in names]


solvers = Table(
    "solvers",
    metadata,
    _part_of("guest_id", "guests", primary_key=True),
    *_rating(),
    Column("answers", Integer, nullable=False),
    # By theme, the puzzle that awaits an answer.
    Column("offered", JSON, nullable=False),
)

puzzle_ratings = Table(
    "puzzle_ratings", metadata, Column("puzzle_id", String, primary_key=True), *_rating()
)

puzzle_tries = Table(
    "puzzle_tries",
    metadata,
    _part_of("guest_id", "guests", primary_key=True),
    Column("puzzle_id", String, primary_key=True),
    # These three are of the first try. The rating is the guest's, after it.
    Column("solved", Boolean, nullable=False),
    Column("rating", Integer, nullable=False),
    Column("tried_at", Double, nullable=False),
    # Set while it is to come back.
    Column("missed_at", Double),
    # The guest's count of answers when it was last given one.
    Column("last_answer", Integer, nullable=False),
)
