"""The table of marks. Any change needs a new migration."""

from sqlalchemy import Column, String, Table

from sheepshead.server.store.schema import metadata, part_of

# A device puts its guest's mark on each hand. Unlike a guest's id, a mark outlasts a merge. Its row
# also keeps a guest who has played only on the device from being cleared out.
device_marks = Table(
    "device_marks",
    metadata,
    Column("id", String, primary_key=True),
    part_of("guest_id", "guests", nullable=False, index=True),
)
