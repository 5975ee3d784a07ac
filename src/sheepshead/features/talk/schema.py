"""The tables of talk. None of it is in a table's log. Any change needs a new migration."""

from sqlalchemy import Boolean, Column, Double, Index, Integer, String, Table

from sheepshead.server.store.schema import metadata, part_of

lines = Table(
    "talk_lines",
    metadata,
    Column("id", String, primary_key=True),
    part_of("table_id", "tables", nullable=False),
    # For the order, which clocks cannot give. Two that are said at once may share one.
    Column("number", Integer, nullable=False),
    part_of("guest_id", "guests", nullable=False, index=True),
    Column("text", String, nullable=False),
    # False for a set phrase.
    Column("typed", Boolean, nullable=False),
    Column("said_at", Double, nullable=False, index=True),
    Index("ix_talk_lines_in_order", "table_id", "number"),
)

# Someone who came as a stranger never reads what was typed up to this time.
cutoffs = Table(
    "talk_cutoffs",
    metadata,
    part_of("table_id", "tables", primary_key=True),
    part_of("guest_id", "guests", primary_key=True, index=True),
    Column("said_at", Double, nullable=False),
)

# Two rows with one id: the guest who mutes, and the one who is muted. So each follows a merge.
mutes = Table(
    "mutes",
    metadata,
    Column("id", String, primary_key=True),
    Column("is_muted", Boolean, primary_key=True),
    part_of("guest_id", "guests", nullable=False, index=True),
    Column("made_at", Double, nullable=False),
)

calls = Table(
    "table_calls",
    metadata,
    part_of("table_id", "tables", primary_key=True),
    # Whoever gave the address, with whom it is erased.
    part_of("guest_id", "guests", nullable=False, index=True),
    Column("address", String, nullable=False),
)
