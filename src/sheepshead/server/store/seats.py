"""Which guests are at which tables, and who is present."""

from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import Connection, Select, bindparam, exists, select

from sheepshead.game.model.waiting import SKEW_SECONDS, has_waited
from sheepshead.server.store.batches import Batch
from sheepshead.server.store.database import Database
from sheepshead.server.store.schema import seats, tables

PRESENT_SECONDS = 30
NOTICE_SECONDS = 5
"""Presence is written this often at most, and so lasts this much longer."""

_NOTICE = Batch(
    """UPDATE seats SET present_until = given.present_until FROM {rows}
    WHERE seats.table_id = given.table_id AND seats.guest_id = given.guest_id""",
    {"table_id": "text", "guest_id": "text", "present_until": "float8"},
)
_PRESENT = select(seats.c.table_id, seats.c.guest_id).where(
    seats.c.table_id.in_(bindparam("ids", expanding=True)),
    seats.c.present_until > bindparam("now"),
    seats.c.present_until < bindparam("latest"),
)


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
        query = _tables_of(guest_id, limit, stages)
        with self._database.reading() as connection:
            return list(connection.scalars(query if practice else query.where(~tables.c.practice)))

    def practice_of(self, guest_id: str, limit: int, stages: Sequence[str] = ()) -> list[str]:
        """Like `tables_of`, for the practice tables alone."""
        query = _tables_of(guest_id, limit, stages).where(tables.c.practice)
        with self._database.reading() as connection:
            return list(connection.scalars(query))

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

    def notice_all(self, seen_at: Mapping[tuple[str, str], float]) -> None:
        """Like `notice`, given by table and guest when each was seen."""
        rows = sorted((*place, _present_until(when)) for place, when in seen_at.items())
        with self._database.writing() as connection:
            _NOTICE.write(connection, rows)

    def present(self, table_ids: Collection[str]) -> dict[str, set[str]]:
        """By table, the guests who have been noticed lately."""
        now = self._database.now()
        asked = {"ids": list(table_ids), "now": now, "latest": _present_until(now) + SKEW_SECONDS}
        present: dict[str, set[str]] = {table_id: set() for table_id in table_ids}
        with self._database.reading() as connection:
            for table_id, guest_id in connection.execute(_PRESENT, asked).all():
                present[table_id].add(guest_id)
        return present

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


def is_recent(seen_at: float, now: float) -> bool:
    """Whether a guest who was seen then still counts as present."""
    return not has_waited(PRESENT_SECONDS + NOTICE_SECONDS, seen_at, now)


def _tables_of(guest_id: str, limit: int | None, stages: Sequence[str]) -> Select[tuple[str]]:
    query = (
        select(tables.c.id)
        .join(seats)
        .where(seats.c.guest_id == guest_id, seats.c.active)
        .order_by(tables.c.created_at.desc())
        .limit(limit)
    )
    return query.where(tables.c.stage.in_(stages)) if stages else query


def _present_until(now: float) -> float:
    return now + PRESENT_SECONDS + NOTICE_SECONDS
