"""Score pads on which people come and go, with money, and as part of a round."""

import sqlalchemy as sa
from alembic import op

revision = "15"
down_revision = "14"


def upgrade() -> None:
    op.add_column("pads", sa.Column("seating", sa.JSON))
    op.add_column("pads", sa.Column("cents", sa.Integer))
    op.add_column("pads", sa.Column("in_round", sa.JSON))
    op.add_column("pads", sa.Column("sums", sa.JSON))
