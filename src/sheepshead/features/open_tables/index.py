"""An index of the open tables, so that listing and seating read a few rows however many there are.

It is written in the transaction that changes a table's people, and never by a card."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, select

from sheepshead.features.open_tables.schema import open_seats, open_tables
from sheepshead.game.model.entries import Acted, Seated
from sheepshead.game.model.steps import Step
from sheepshead.game.model.table import Table
from sheepshead.game.wire import RulesJson
from sheepshead.rules.variant import MOST_PLAYERS
from sheepshead.server.store.database import Database
from sheepshead.server.store.log import Consequence, Log

_PLAYING, _NOT_STARTED, _FULL, _UNLISTED = 0, 10, 20, 30
"""Ranks begin at these. Within each, more people come first."""

_t, _s = open_tables.c, open_seats.c
_FIRST = (
    select(_t.table_id, _t.free, _t.started, _t.rules)
    .order_by(_t.rank, _t.table_id)
    .limit(bindparam("most"))
)
_LISTED = _FIRST.where(_t.rank < _UNLISTED)
_WITH_ROOM = _FIRST.where(_t.partner == bindparam("partner"), _t.rank < _FULL)
_PEOPLE = select(_s.table_id, _s.guest_id, _s.playing, _s.arrival).where(
    _s.table_id.in_(bindparam("ids", expanding=True))
)
_TABLES_OF = select(_s.table_id).where(_s.guest_id == bindparam("guest_id"))
_FORGET = open_tables.delete().where(_t.table_id == bindparam("id"))
_ADD_TABLE, _ADD_SEATS = open_tables.insert(), open_seats.insert()


class Indexed(NamedTuple):
    id: str
    free: int
    started: bool
    rules: RulesJson
    guests: list[str]
    """Everyone at it, in the order that they came."""
    playing: list[str]
    """Those of them who have a seat, and whom the table has not yet missed."""


class Index:
    def __init__(self, database: Database) -> None:
        self._database = database

    def listed(self, most: int) -> list[Indexed]:
        """Open tables with someone playing: games with room, then lobbies, then full tables."""
        with self._database.reading() as connection:
            return _with_people(connection, connection.execute(_LISTED, {"most": most}).all())

    def with_room(self, partner: str, most: int) -> list[Indexed]:
        """Those of the listed tables that play this partner rule and have a free seat."""
        with self._database.reading() as connection:
            rows = connection.execute(_WITH_ROOM, {"partner": partner, "most": most}).all()
            return _with_people(connection, rows)

    def tables_of(self, guest_id: str) -> list[str]:
        """Where the guest is, among the tables that are open or have a stranger."""
        with self._database.reading() as connection:
            return sorted(connection.scalars(_TABLES_OF, {"guest_id": guest_id}))

    def everyone(self) -> dict[str, dict[str, bool]]:
        """By table and then by guest, whether they are playing. It reads the whole index."""
        query = select(_s.table_id, _s.guest_id, _s.playing).order_by(_s.table_id, _s.arrival)
        tables: dict[str, dict[str, bool]] = {}
        with self._database.reading() as connection:
            for table_id, guest_id, playing in connection.execute(query):
                tables.setdefault(table_id, {})[guest_id] = playing
        return tables


def hear(_log: Log, step: Step) -> Consequence | None:
    """Only a `Seated` entry makes a table private, so no other costs a private table anything."""
    table, entry = step.table, step.entry
    if isinstance(entry, Acted) or not table.kind.shared:
        return None
    if not (table.group.runs_itself or isinstance(entry, Seated)):
        return None
    return Consequence(("open", table.id), partial(_write, table=table))


def _write(connection: Connection, table: Table) -> None:
    connection.execute(_FORGET, {"id": table.id})
    if not (table.group.runs_itself and table.admitted):
        return
    rules, playing = table.next_rules, table.playing_now
    row = {
        "table_id": table.id,
        "rank": _rank(table),
        "partner": rules.partner_in_play,
        "free": len(table.free_chairs),
        "started": table.deal is not None,
        "rules": rules.to_json(),
    }
    connection.execute(_ADD_TABLE, row)
    in_order = dict.fromkeys([*table.group.arrivals, *table.admitted])
    seats = [
        {"table_id": table.id, "guest_id": guest, "arrival": place, "playing": guest in playing}
        for place, guest in enumerate(in_order)
    ]
    connection.execute(_ADD_SEATS, seats)


def _rank(table: Table) -> int | None:
    if not (table.group.open and table.playing_now):
        return None
    first = _FULL if not table.free_chairs else _PLAYING if table.deal else _NOT_STARTED
    return first + MOST_PLAYERS - len(table.playing_now)


def _with_people(connection: Connection, rows: Sequence[Sequence[Any]]) -> list[Indexed]:
    tables = {
        table_id: Indexed(table_id, free, started, rules, [], [])
        for table_id, free, started, rules in rows
    }
    people = connection.execute(_PEOPLE, {"ids": list(tables)}).all()
    for table_id, guest_id, playing, _ in sorted(people, key=lambda row: row.arrival):
        tables[table_id].guests.append(guest_id)
        if playing:
            tables[table_id].playing.append(guest_id)
    return list(tables.values())
