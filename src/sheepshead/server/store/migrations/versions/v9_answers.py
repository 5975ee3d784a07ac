"""A day's bots answer from a table, which starts with what par and every try have already met."""

from hashlib import sha256
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "9"
down_revision = "8"

_days = sa.table(
    "days", *map(sa.column, ("day", "partner", "bots_changed")), sa.column("hands", sa.JSON)
)
_tries = sa.table("day_tries", *map(sa.column, ("day", "partner", "table_id")))
_entries = sa.table(
    "entries", *map(sa.column, ("table_id", "version", "kind")), sa.column("payload", sa.JSON)
)
_tables = sa.table("tables", *map(sa.column, ("id", "created_at")))
_PLAYER = 0


def upgrade() -> None:
    op.drop_column("days", "bots")
    answers = op.create_table(
        "day_answers",
        *(sa.Column(name, sa.String, primary_key=True) for name in ("day", "partner", "position")),
        sa.Column("action", sa.String, nullable=False),
        sa.Column("asked", sa.Integer, nullable=False),
    )
    connection = op.get_bind()
    for day, partner in connection.execute(sa.select(_days.c.day, _days.c.partner)).all():
        this = (_days.c.day == day) & (_days.c.partner == partner)
        met = _par(connection.scalar(sa.select(_days.c.hands).where(this))) + _tried(day, partner)
        standing = dict(reversed(met))
        if any(standing[position] != action for position, action in met):
            connection.execute(_days.update().where(this).values(bots_changed=True))
        if rows := [
            {"day": day, "partner": partner, "position": position, "action": action, "asked": 0}
            for position, action in standing.items()
        ]:
            connection.execute(answers.insert(), rows)


def _par(records: Any) -> list[tuple[str, str]]:
    return [
        (_position(record["dealer"], record["actions"][:place]), action)
        for record in records
        for place, action in enumerate(record["actions"])
    ]


def _tried(day: str, partner: str) -> list[tuple[str, str]]:
    """The bots' moves in the day's tries, finished or not, with the earliest try first."""
    connection, met = op.get_bind(), []
    tries = (
        sa.select(_tables.c.id)
        .join(_tries, _tries.c.table_id == _tables.c.id)
        .where(_tries.c.day == day, _tries.c.partner == partner)
        .order_by(_tables.c.created_at)
    )
    for table_id in connection.scalars(tries).all():
        log = sa.select(_entries.c.kind, _entries.c.payload).where(_entries.c.table_id == table_id)
        dealer, actions = 0, list[str]()
        for kind, payload in connection.execute(log.order_by(_entries.c.version)):
            if kind == "dealt":
                dealer, actions = payload["record"]["dealer"], []
            elif kind == "acted":
                if payload["seat"] != _PLAYER:
                    met.append((_position(dealer, actions), payload["action"]))
                actions.append(payload["action"])
    return met


def _position(dealer: int, actions: list[str]) -> str:
    return sha256(",".join([str(dealer), *actions]).encode()).hexdigest()[:32]
