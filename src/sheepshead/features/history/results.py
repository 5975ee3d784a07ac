"""Each guest's finished hands, with a summary of what each meant for that guest."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from sqlalchemy import Select, and_, exists, select

from sheepshead.features.daily.schema import day_tries
from sheepshead.features.history.schema import results
from sheepshead.game.failures import Conflict
from sheepshead.server.store.database import Database
from sheepshead.server.store.schema import hands, seats, tables

_SAME_HAND = and_(results.c.table_id == hands.c.table_id, results.c.number == hands.c.number)
# A merge drops one of two tries at a day, and the same five deals must not count twice.
_COUNTS = results.c.summary["day"].as_string().is_(None) | exists().where(
    day_tries.c.table_id == results.c.table_id
)


class StoredHand(NamedTuple):
    finished_at: float
    summary: dict[str, Any]
    record: dict[str, Any]
    table_id: str
    number: int
    grades: list[dict[str, Any]] | None


class Results:
    def __init__(self, database: Database) -> None:
        self._database = database

    def unsummarised(self, guest_id: str) -> dict[str, int]:
        """The guest's games with new hands, each with the last hand that has been gone through."""
        newer = exists().where(
            hands.c.table_id == seats.c.table_id, hands.c.number > seats.c.summarised
        )
        query = (
            select(seats.c.table_id, seats.c.summarised)
            .join(tables)
            .where(seats.c.guest_id == guest_id, ~tables.c.practice, newer)
        )
        with self._database.reading() as connection:
            return {row[0]: row[1] for row in connection.execute(query)}

    def add(
        self, guest_id: str, table_id: str, summaries: Mapping[int, dict[str, Any]], through: int
    ) -> None:
        seat = seats.update().where(seats.c.table_id == table_id, seats.c.guest_id == guest_id)
        # If another request got there first, or erased the table, there is nothing left to do.
        with suppress(Conflict), self._database.writing() as connection:
            connection.execute(seat, {"summarised": through})
            for number, summary in summaries.items():
                row = {"guest_id": guest_id, "table_id": table_id, "number": number}
                connection.execute(results.insert(), {**row, "summary": summary})

    def summaries(self, guest_id: str) -> list[dict[str, Any]]:
        """Oldest first."""
        own = results.c.guest_id == guest_id
        query = select(results.c.summary).join(hands, _SAME_HAND).where(own, _COUNTS)
        with self._database.reading() as connection:
            return list(connection.scalars(query.order_by(hands.c.finished_at)))

    def hands(self, guest_id: str, limit: int | None, skip: int) -> list[StoredHand]:
        """Newest first."""
        query = _hands_of(guest_id).where(_COUNTS).order_by(hands.c.finished_at.desc())
        with self._database.reading() as connection:
            return [StoredHand(*row) for row in connection.execute(query.limit(limit).offset(skip))]

    def every_hand(self, guest_id: str) -> list[StoredHand]:
        """Newest first, with those of a dropped try."""
        query = _hands_of(guest_id).order_by(hands.c.finished_at.desc())
        with self._database.reading() as connection:
            return [StoredHand(*row) for row in connection.execute(query)]

    def hands_at(self, guest_id: str, table_id: str, first: int) -> list[StoredHand]:
        """Oldest first, from the hand with that number."""
        query = _hands_of(guest_id).where(results.c.table_id == table_id, results.c.number >= first)
        with self._database.reading() as connection:
            rows = connection.execute(query.order_by(results.c.number))
            return [StoredHand(*row) for row in rows]

    def add_grades(self, guest_id: str, hand: StoredHand, grades: Sequence[dict[str, Any]]) -> None:
        row = results.update().where(
            results.c.guest_id == guest_id,
            results.c.table_id == hand.table_id,
            results.c.number == hand.number,
        )
        with self._database.writing() as connection:
            connection.execute(row, {"grades": grades})


def _hands_of(guest_id: str) -> Select[float, Any, Any, str, int, Any]:
    own = results.c
    columns = hands.c.finished_at, own.summary, hands.c.record, own.table_id, own.number, own.grades
    return select(*columns).join(hands, _SAME_HAND).where(own.guest_id == guest_id)
