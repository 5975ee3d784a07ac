"""The table of past hands. Any change needs a new migration."""

from sqlalchemy import JSON, Column, ForeignKey, Integer, String, Table

from sheepshead.server.store.schema import metadata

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
