"""Which guests are at which tables, and who is present."""

from collections.abc import Sequence

from sqlalchemy import Connection, exists, select

from sheepshead.game.model.waiting import SKEW_SECONDS
from sheepshead.server.store.database import Database
from sheepshead.server.store.schema import seats, tables

PRESENT_SECONDS = 30
NOTICE_SECONDS = 5
"""Presence is written this often at most, and so lasts this much longer."""


class Seats:
    def __init__(self, database: Database) -> None:
        self._database = database

    def tables_of(
        self,
        guest_id: str,
        limit: int | None = None,
        stages: Sequence[str] = (),
        practice: bool = False,
    ) -> list[str]:
        """Newest first, and at any stage unless some are named."""
        query = (
            select(tables.c.id)
            .join(seats)
            .where(seats.c.guest_id == guest_id, seats.c.active)
            .order_by(tables.c.created_at.desc())
            .limit(limit)
        )
        query = query.where(tables.c.stage.in_(stages)) if stages else query
        with self._database.reading() as connection:
            return list(connection.scalars(query if practice else query.where(~tables.c.practice)))

    def shared_by(self, guest_id: str) -> list[str]:
        """The guest's tables at which anyone else has been."""
        other = seats.alias()
        query = select(seats.c.table_id).where(
            seats.c.guest_id == guest_id,
            exists().where(other.c.table_id == seats.c.table_id, other.c.guest_id != guest_id),
        )
        with self._database.reading() as connection:
            return list(connection.scalars(query))

    def delete_tables_of_one(self, guest_id: str) -> None:
        """Those at which nobody but this guest has been."""
        own = select(seats.c.table_id).where(seats.c.guest_id == guest_id)
        shared = exists().where(seats.c.table_id == tables.c.id, seats.c.guest_id != guest_id)
        with self._database.writing() as connection:
            connection.execute(tables.delete().where(tables.c.id.in_(own), ~shared))

    def put_away(self, table_id: str, guest_id: str) -> None:
        self._update(table_id, guest_id, active=False)

    def take_out(self, table_id: str, guest_id: str) -> None:
        self._update(table_id, guest_id, active=True)

    def notice(self, table_id: str, guest_id: str) -> None:
        self._update(table_id, guest_id, present_until=_present_until(self._database.now()))

    def present(self, table_id: str) -> set[str]:
        now = self._database.now()
        query = select(seats.c.guest_id).where(
            seats.c.table_id == table_id,
            seats.c.present_until > now,
            seats.c.present_until < _present_until(now) + SKEW_SECONDS,
        )
        with self._database.reading() as connection:
            return set(connection.scalars(query))

    def _update(self, table_id: str, guest_id: str, **values: object) -> None:
        row = seats.update().where(seats.c.table_id == table_id, seats.c.guest_id == guest_id)
        with self._database.writing() as connection:
            connection.execute(row, values)


def admit_only(connection: Connection, table_id: str, guest_ids: Sequence[str], now: float) -> None:
    here = seats.c.table_id == table_id
    known = set(connection.scalars(select(seats.c.guest_id).where(here)))
    if known:
        connection.execute(
            seats.update().where(here).values(active=seats.c.guest_id.in_(guest_ids))
        )
    for guest_id in set(guest_ids) - known:
        row = {"table_id": table_id, "guest_id": guest_id, "present_until": _present_until(now)}
        connection.execute(seats.insert(), row)


def _present_until(now: float) -> float:
    return now + PRESENT_SECONDS + NOTICE_SECONDS
