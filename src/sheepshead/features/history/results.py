"""Each guest's finished hands, with a summary of what each meant for that guest."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, Text, and_, bindparam, cast, exists, select, true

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

    def unsummarised(self, guest_id: str, table_id: str | None = None) -> dict[str, int]:
        """The guest's tables with new hands, or just this one if it has any. Each is given with
        the last hand that has been gone through."""
        newer = exists().where(
            hands.c.table_id == seats.c.table_id, hands.c.number > seats.c.summarised
        )
        query = (
            select(seats.c.table_id, seats.c.summarised)
            .join(tables)
            .where(seats.c.guest_id == guest_id, ~tables.c.practice, newer)
        )
        query = query.where(seats.c.table_id == table_id) if table_id else query
        with self._database.reading() as connection:
            return {row[0]: row[1] for row in connection.execute(query)}

    def last_summary(
        self, guest_id: str, table_id: str, through: int
    ) -> tuple[int, dict[str, Any]] | None:
        """The guest's latest at this table up to the hand with that number, and its own number."""
        own = select(results.c.number, results.c.summary).where(_at(guest_id, table_id))
        query = own.where(results.c.number <= through).order_by(results.c.number.desc()).limit(1)
        with self._database.reading() as connection:
            row = connection.execute(query).first()
        return (row.number, row.summary) if row else None

    def add(
        self, guest_id: str, table_id: str, summaries: Mapping[int, dict[str, Any]], through: int
    ) -> None:
        """Stores those that the guest lacks, and notes the last hand that has been gone through."""
        seat = seats.update().where(seats.c.table_id == table_id, seats.c.guest_id == guest_id)
        held = select(results.c.number).where(
            _at(guest_id, table_id), results.c.number.in_(summaries)
        )
        # If another server got there first, or the table was erased, there is nothing left to do.
        with suppress(Conflict), self._database.writing() as connection:
            connection.execute(seat.where(seats.c.summarised < through), {"summarised": through})
            if lacking := sorted(summaries.keys() - set(connection.scalars(held))):
                connection.execute(
                    results.insert().values(guest_id=guest_id, table_id=table_id),
                    [{"number": number, "summary": summaries[number]} for number in lacking],
                )

    def tables_lacking(self, guest_id: str, fact: str) -> list[str]:
        """Those with a summary of the guest's that was made before it had this field."""
        query = select(results.c.table_id).where(results.c.guest_id == guest_id, _lacks(fact))
        with self._database.reading() as connection:
            return list(connection.scalars(query.distinct()))

    def summaries_lacking(
        self, guest_id: str, table_id: str, fact: str
    ) -> dict[int, dict[str, Any]]:
        """Such summaries at one table, by the hand's number."""
        query = select(results.c.number, results.c.summary)
        with self._database.reading() as connection:
            rows = connection.execute(query.where(_at(guest_id, table_id), _lacks(fact)))
            return {row.number: row.summary for row in rows}

    def rewrite(
        self, guest_id: str, table_id: str, summaries: Mapping[int, dict[str, Any]]
    ) -> None:
        """Replaces summaries, by the hand's number. Their grades stay."""
        row = results.update().where(_at(guest_id, table_id), results.c.number == bindparam("hand"))
        if rows := [{"hand": number, "summary": summaries[number]} for number in sorted(summaries)]:
            with self._database.writing() as connection:
                connection.execute(row, rows)

    def summaries(self, guest_id: str) -> list[str]:
        """Oldest first, as JSON text."""
        own = results.c.guest_id == guest_id
        query = select(cast(results.c.summary, Text)).join(hands, _SAME_HAND).where(own, _COUNTS)
        with self._database.reading() as connection:
            return list(connection.scalars(query.order_by(hands.c.finished_at)))

    def hands(self, guest_id: str, limit: int, skip: int) -> list[StoredHand]:
        """Newest first."""
        query = _hands_of(guest_id).where(_COUNTS).order_by(hands.c.finished_at.desc())
        with self._database.reading() as connection:
            return [StoredHand(*row) for row in connection.execute(query.limit(limit).offset(skip))]

    def every_hand(self, guest_id: str) -> Iterator[StoredHand]:
        """Newest first, read one at a time, with those of a dropped try."""
        return self._each(guest_id, true())

    def every_graded_hand(self, guest_id: str) -> Iterator[StoredHand]:
        """Newest first, read one at a time."""
        return self._each(guest_id, _COUNTS & results.c.grades.is_not(None))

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

    def _each(self, guest_id: str, which: ColumnElement[bool]) -> Iterator[StoredHand]:
        key = results.c.table_id, results.c.number
        keys = _hands_of(guest_id).with_only_columns(*key).where(which)
        one = _hands_of(guest_id).where(*(part == bindparam(part.name) for part in key))
        with self._database.reading() as connection:
            found = connection.execute(keys.order_by(hands.c.finished_at.desc())).all()
        for table_id, number in found:
            with self._database.reading() as connection:
                row = connection.execute(one, {"table_id": table_id, "number": number}).first()
            if row:
                yield StoredHand(*row)


def _at(guest_id: str, table_id: str) -> ColumnElement[bool]:
    return (results.c.guest_id == guest_id) & (results.c.table_id == table_id)


def _lacks(fact: str) -> ColumnElement[bool]:
    lacks: ColumnElement[bool] = results.c.summary[fact].as_string().is_(None)
    return lacks


def _hands_of(guest_id: str) -> Select[float, Any, Any, str, int, Any]:
    own = results.c
    columns = hands.c.finished_at, own.summary, hands.c.record, own.table_id, own.number, own.grades
    return select(*columns).join(hands, _SAME_HAND).where(own.guest_id == guest_id)
