"""A card night's tables. Any change needs a new migration."""

from sqlalchemy import Boolean, Column, Double, Index, Integer, String, Table, UniqueConstraint

from sheepshead.server.store.schema import metadata, part_of

# `night.Night` says what each column holds.
card_nights = Table(
    "card_nights",
    metadata,
    Column("id", String, primary_key=True),
    part_of("club_id", "clubs", nullable=False),
    Column("name", String, nullable=False),
    Column("starts", String, nullable=False),
    # The same moment as a number, to sort by.
    Column("starts_at", Double, nullable=False),
    Column("zone", String),
    Column("place", String, nullable=False),
    Column("call", String, nullable=False),
    Column("rounds", Integer, nullable=False),
    Column("hands", Integer, nullable=False),
    Column("cents", Integer, nullable=False),
    Column("repeat", String),
    Column("first", String, nullable=False),
    Column("series", String, nullable=False),
    Column("turn", Integer, nullable=False),
    Column("cancelled", Boolean, nullable=False),
    Column("ended", Boolean, nullable=False),
    Column("edition", Integer, nullable=False),
    Column("changed_at", Double, nullable=False),
    Column("version", Integer, nullable=False),
    Column("drawn", Integer, nullable=False),
    Column("drawn_at", Double, nullable=False),
    Column("board_key", String, nullable=False, unique=True),
    UniqueConstraint("series", "turn"),
    Index("ix_card_nights_in_order", "club_id", "starts_at"),
)

# One person can have two rows, once two of the club's records have been joined.
night_people = Table(
    "night_people",
    metadata,
    Column("id", String, primary_key=True),
    part_of("night_id", "card_nights", nullable=False, index=True),
    part_of("member_id", "members", nullable=False, index=True),
    Column("coming", Boolean),
    Column("here", Boolean, nullable=False),
    # What the latest round's pads said of this person when `here` was written.
    Column("on_pad", String, nullable=False),
    Column("pinned", Integer),
)

night_tables = Table(
    "night_tables",
    metadata,
    part_of("night_id", "card_nights", primary_key=True),
    Column("round", Integer, primary_key=True),
    Column("number", Integer, primary_key=True),
    part_of("pad_id", "pads", nullable=False, index=True),
)

# Two members whom every draw of the club seats at different tables.
kept_apart = Table(
    "kept_apart",
    metadata,
    Column("id", String, primary_key=True),
    part_of("club_id", "clubs", nullable=False, index=True),
    part_of("one", "members", nullable=False, index=True),
    part_of("other", "members", nullable=False, index=True),
)

# Each opens one club's calendar, for as long as its guest is a member.
calendar_keys = Table(
    "calendar_keys",
    metadata,
    Column("key", String, primary_key=True),
    part_of("club_id", "clubs", nullable=False, index=True),
    part_of("guest_id", "guests", nullable=False, index=True),
)
