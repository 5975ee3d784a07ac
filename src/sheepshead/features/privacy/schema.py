"""What is left of an erased guest, so that its other browsers can be told."""

from sqlalchemy import Column, Double, String, Table

from sheepshead.server.store.schema import metadata

# The hash of each of its cookies. Nothing links a row to a name, a game or a guest's id.
erased_cookies = Table(
    "erased_cookies",
    metadata,
    Column("hash", String, primary_key=True),
    Column("erased_at", Double, nullable=False, index=True),
)
