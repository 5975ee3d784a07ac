"""Members who are one person, visitors, and the body that each Idempotency-Key came with."""

import sqlalchemy as sa
from alembic import op

revision = "7"
down_revision = "6"


def upgrade() -> None:
    op.add_column("members", sa.Column("joined_to", sa.String))
    op.add_column(
        "members", sa.Column("visitor", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.add_column("replies", sa.Column("body_hash", sa.String))
    _take_other_peoples_names_out_of_replies()


def _take_other_peoples_names_out_of_replies() -> None:
    replies = sa.table(
        "replies", sa.column("guest_id"), sa.column("key_hash"), sa.column("reply", sa.JSON)
    )
    connection = op.get_bind()
    for guest_id, key_hash, reply in connection.execute(sa.select(replies)).all():
        if not isinstance(reply, dict):
            continue
        this = replies.update().where(
            replies.c.guest_id == guest_id, replies.c.key_hash == key_hash
        )
        if "sitting_out_by_dealer" in reply:
            connection.execute(this.values(reply=reply["id"]))
        elif reply.get("friends") and reply["version"] > 1:
            connection.execute(this.values(reply=None))
