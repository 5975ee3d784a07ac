"""The database tables of open tables. The first two only say what the tables' logs do."""

from sqlalchemy import JSON, Boolean, Column, Double, ForeignKey, Index, Integer, String, Table

from sheepshead.server.store.schema import metadata, part_of

# Those that are open, or that still have a stranger.
open_tables = Table(
    "open_tables",
    metadata,
    part_of("table_id", "tables", primary_key=True),
    # The lowest is offered first. There is none while it is closed, or nobody is there.
    Column("rank", Integer),
    Column("partner", String),
    Column("free", Integer, nullable=False),
    Column("started", Boolean, nullable=False),
    Column("rules", JSON, nullable=False),
    Index("ix_open_tables_rank", "rank", "table_id"),
    Index("ix_open_tables_partner", "partner", "rank", "table_id"),
)

open_seats = Table(
    "open_seats",
    metadata,
    Column(
        "table_id", String, ForeignKey("open_tables.table_id", ondelete="CASCADE"), primary_key=True
    ),
    # No foreign key, or a step at a table would wait for whoever holds one of its guests.
    Column("guest_id", String, primary_key=True, index=True),
    Column("arrival", Integer, nullable=False),
    Column("playing", Boolean, nullable=False),
)

blocks = Table(
    "blocks",
    metadata,
    part_of("guest_id", "guests", primary_key=True),
    part_of("blocked_id", "guests", primary_key=True, index=True),
    Column("key", String, nullable=False),
    # As the table showed it, so that the blocker learns no later name.
    Column("name", String, nullable=False),
    Column("since", Double, nullable=False),
)

barred_guests = Table(
    "barred_guests",
    metadata,
    part_of("guest_id", "guests", primary_key=True),
    Column("since", Double, nullable=False),
)

barred_names = Table(
    "barred_names",
    metadata,
    Column("skeleton", String, primary_key=True),
    Column("name", String, nullable=False),
    Column("since", Double, nullable=False),
)
