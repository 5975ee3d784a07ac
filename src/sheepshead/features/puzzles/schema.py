"""The puzzles' tables. Any change needs a new migration."""

from sqlalchemy import JSON, Boolean, Column, Double, Integer, String, Table

from sheepshead.server.store.schema import metadata, part_of


def _rating() -> list[Column[float]]:
    names = ("rating", "deviation", "volatility")
    return [Column(name, Double(), nullable=False) for name in names]


solvers = Table(
    "solvers",
    metadata,
    part_of("guest_id", "guests", primary_key=True),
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
    part_of("guest_id", "guests", primary_key=True),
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
