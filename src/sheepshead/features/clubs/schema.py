"""A club's tables. Any change needs a new migration."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    String,
    Table,
    UniqueConstraint,
    false,
)

from sheepshead.server.store.schema import metadata, part_of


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
    # The address of its voice or video call.
    Column("call", String),
)

# A row outlasts its member's leaving, as past seasons still have their hands.
members = Table(
    "members",
    metadata,
    Column("id", String, primary_key=True),
    part_of("club_id", "clubs", nullable=False),
    # Null for someone who plays only with real cards, and for a guest who was erased or shut out.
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
    # A name from an import, of someone who has not been a member on this site.
    Column("imported", Boolean, nullable=False, server_default=false()),
    UniqueConstraint("club_id", "guest_id"),
)

# Each gives a member's place to whoever uses it. The key itself is kept nowhere.
place_links = Table(
    "place_links",
    metadata,
    Column("hash", String, primary_key=True),
    part_of("club_id", "clubs", nullable=False, index=True),
    part_of("member_id", "members", nullable=False, index=True),
    # Null when the site's host made it.
    part_of("maker_id", "members", index=True),
    # Whether it also makes the member one who runs the club.
    Column("runs", Boolean, nullable=False),
    Column("made_at", Double, nullable=False),
    Column("used", Boolean, nullable=False),
)

# The guests whose places such a link has moved. It does not bar one who has a record again.
old_phones = Table(
    "old_phones",
    metadata,
    part_of("club_id", "clubs", primary_key=True),
    part_of("guest_id", "guests", primary_key=True, index=True),
    Column("barred_from", String, nullable=False),
    Column("joined_at", Double, nullable=False),
)

seasons = Table(
    "seasons",
    metadata,
    part_of("club_id", "clubs", primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("name", String, nullable=False),
)

# These two are running sums, kept in the transaction that stores each hand.
standings = Table(
    "standings",
    metadata,
    part_of("club_id", "clubs", primary_key=True),
    Column("season", Integer, primary_key=True),
    part_of("member_id", "members", primary_key=True, index=True),
    *_tally(),
)

nights = Table(
    "nights",
    metadata,
    part_of("club_id", "clubs", primary_key=True),
    Column("season", Integer, primary_key=True),
    Column("night", String, primary_key=True),
    part_of("member_id", "members", primary_key=True, index=True),
    *_tally(),
)

# Files of past scores. They are never added to the running sums, so each can be taken out again.
imports = Table(
    "imports",
    metadata,
    Column("id", String, primary_key=True),
    part_of("club_id", "clubs", nullable=False),
    # Of two that have the same score, it counts in the one with the lower number.
    Column("number", Integer, nullable=False),
    Column("made_at", Double, nullable=False),
    # The numbers of its `import_names`.
    Column("people", JSON, nullable=False),
    Column("first_night", String, nullable=False),
    Column("last_night", String, nullable=False),
    Column("nights", Integer, nullable=False),
    Column("scores", Integer, nullable=False),
    UniqueConstraint("club_id", "number"),
)

# A name as a file had it, and whom it stood for. It is empty once that member is erased.
import_names = Table(
    "import_names",
    metadata,
    part_of("club_id", "clubs", primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("name", String, nullable=False),
    part_of("member_id", "members", nullable=False, index=True),
)

# A year is one row, so that the largest file is stored in one short transaction.
import_years = Table(
    "import_years",
    metadata,
    part_of("import_id", "imports", primary_key=True),
    Column("year", Integer, primary_key=True),
    # The sums of `counted`, by the number of each name.
    Column("totals", JSON, nullable=False),
    # What no earlier import has, or null. `packed.py` has the form of this and the next.
    Column("counted", LargeBinary),
    # All that the file had. More of it may count once an earlier import is undone.
    Column("held", LargeBinary, nullable=False),
)

club_tables = Table(
    "club_tables",
    metadata,
    part_of("table_id", "tables", primary_key=True),
    part_of("club_id", "clubs", nullable=False),
    Column("opened_at", Double, nullable=False),
    Index("ix_club_tables_latest", "club_id", "opened_at"),
)
