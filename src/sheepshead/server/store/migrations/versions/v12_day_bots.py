"""What the weaker bots scored on each day's deals. A day gets its rows when they are wanted."""

import sqlalchemy as sa
from alembic import op

revision = "12"
down_revision = "11"


def upgrade() -> None:
    op.create_table(
        "day_bots",
        *(sa.Column(name, sa.String, primary_key=True) for name in ("day", "partner", "level")),
        sa.Column("score", sa.Integer, nullable=False),
    )
