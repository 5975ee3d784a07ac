"""Each table's log: entries are appended, and never rewritten."""

import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, exc, func, select

from sheepshead.store import schema
from sheepshead.store.database import Database


class Entry(NamedTuple):
    version: int
    kind: str
    payload: dict[str, Any]
    actor: str | None = None
    """The guest who caused it, if any."""


class FinishedHand(NamedTuple):
    number: int
    record: dict[str, Any]


class LostRace(Exception):
    """Another entry already has this version."""


_e = schema.entries.c
_of_table = _e.table_id == bindparam("table_id")
_last_deal = (
    select(_e.version)
    .where(_of_table, _e.kind == "dealt", _e.version <= bindparam("version"))
    .order_by(_e.version.desc())
    .limit(1)
    .scalar_subquery()
)
_SINCE_DEAL = (
    select(_e.version, _e.kind, _e.payload, _e.actor)
    .where(_of_table, _e.version >= func.coalesce(_last_deal, 1), _e.version <= bindparam("until"))
    .order_by(_e.version)
)
_SET_DUE = schema.tables.update().where(schema.tables.c.id == bindparam("table_id"))
LATEST = 2**31 - 1


class Log:
    def __init__(self, database: Database) -> None:
        self._database = database

    def start(
        self,
        table_id: str,
        guest_id: str,
        entries: Sequence[Entry],
        due_at: float | None,
        finished: FinishedHand | None,
        practice: bool,
    ) -> None:
        row = {"id": table_id, "created_at": time.time(), "practice": practice}
        with self._database.writing() as connection:
            connection.execute(schema.tables.insert(), row)
            connection.execute(schema.seats.insert(), {"table_id": table_id, "guest_id": guest_id})
            _append(connection, table_id, entries, due_at, finished)

    def append(
        self,
        table_id: str,
        entries: Sequence[Entry],
        due_at: float | None,
        finished: FinishedHand | None,
    ) -> None:
        try:
            with self._database.writing() as connection:
                _append(connection, table_id, entries, due_at, finished)
        except exc.IntegrityError:
            raise LostRace from None

    def since_deal(self, table_id: str, version: int = LATEST, until: int = LATEST) -> list[Entry]:
        """The entries from the last deal at or before `version`, as far as `until`."""
        values = {
            "table_id": table_id,
            "version": min(version, LATEST),
            "until": min(until, LATEST),
        }
        with self._database.reading() as connection:
            return [Entry(*row) for row in connection.execute(_SINCE_DEAL, values)]

    def tables_of(self, guest_id: str, limit: int | None) -> list[str]:
        """Its games, newest first. Practice tables are left out."""
        query = (
            select(schema.tables.c.id)
            .join(schema.seats)
            .where(schema.seats.c.guest_id == guest_id, ~schema.tables.c.practice)
            .order_by(schema.tables.c.created_at.desc())
            .limit(limit)
        )
        with self._database.reading() as connection:
            return list(connection.scalars(query))

    def tables_due(self) -> list[str]:
        query = select(schema.tables.c.id).where(schema.tables.c.due_at <= time.time())
        with self._database.reading() as connection:
            return list(connection.scalars(query))

    def finished_hands(self, table_id: str) -> list[FinishedHand]:
        hands = schema.hands.c
        query = select(hands.number, hands.record).where(hands.table_id == table_id)
        with self._database.reading() as connection:
            return [FinishedHand(*row) for row in connection.execute(query.order_by(hands.number))]


def _append(
    connection: Connection,
    table_id: str,
    entries: Sequence[Entry],
    due_at: float | None,
    finished: FinishedHand | None,
) -> None:
    now = time.time()
    rows = [{"table_id": table_id, "at": now, **entry._asdict()} for entry in entries]
    connection.execute(schema.entries.insert(), rows)
    connection.execute(_SET_DUE, {"table_id": table_id, "due_at": due_at})
    if finished:
        row = {"table_id": table_id, "finished_at": now, **finished._asdict()}
        connection.execute(schema.hands.insert(), row)
