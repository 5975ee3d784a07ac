"""The pairs of members whom a card night's draw keeps apart."""

import sqlalchemy as sa
from alembic import op

revision = "18"
down_revision = "17"


def _part_of(name: str, whole: str) -> sa.Column[str]:
    key = sa.ForeignKey(f"{whole}.id", ondelete="CASCADE")
    return sa.Column(name, sa.String, key, nullable=False, index=True)


def upgrade() -> None:
    op.create_table(
        "kept_apart",
        sa.Column("id", sa.String, primary_key=True),
        _part_of("club_id", "clubs"),
        _part_of("one", "members"),
        _part_of("other", "members"),
    )
