"""A score pad's tables. Any change needs a new migration."""

from sqlalchemy import JSON, Boolean, Column, Double, Index, Integer, String, Table

from sheepshead.server.store.schema import metadata, part_of

pads = Table(
    "pads",
    metadata,
    Column("id", String, primary_key=True),
    part_of("club_id", "clubs"),
    Column("version", Integer, nullable=False),
    Column("rules", JSON, nullable=False),
    Column("hands", JSON, nullable=False),
    Column("ended", Boolean, nullable=False),
    Column("written_at", Double, nullable=False),
    # Null where everyone has sat as listed since before people could come and go.
    Column("seating", JSON(none_as_null=True)),
    Column("cents", Integer),
    # Both are null unless it belongs to a round. The sums save a round's board reading the hands.
    Column("in_round", JSON(none_as_null=True)),
    Column("sums", JSON(none_as_null=True)),
    Index("ix_pads_latest", "club_id", "written_at"),
)

pad_players = Table(
    "pad_players",
    metadata,
    part_of("pad_id", "pads", primary_key=True),
    Column("chair", Integer, primary_key=True),
    Column("name", String, nullable=False),
    part_of("member_id", "members", index=True),
)

# The guests who have written on a pad, and so find it in their list.
pad_keepers = Table(
    "pad_keepers",
    metadata,
    part_of("pad_id", "pads", primary_key=True),
    part_of("guest_id", "guests", primary_key=True, index=True),
)
