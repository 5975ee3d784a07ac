"""The tables that every feature stands on. Each feature's `schema.py` adds its own to `metadata`.
Any change needs a new migration."""

from typing import Any

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    MetaData,
    String,
    Table,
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

# A guest's cookies after the first, and the key of its private link. A merge may bring more keys.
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


def part_of(name: str, whole: str, **how: Any) -> Column[str]:
    return Column(name, String, ForeignKey(f"{whole}.id", ondelete="CASCADE"), **how)
