"""Each guest's finished hands, with a summary of what each meant for that guest."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from sqlalchemy import and_, exc, func, select

from sheepshead.store.database import Database
from sheepshead.store.schema import hands, results, seats, tables

_SAME_HAND = and_(results.c.table_id == hands.c.table_id, results.c.number == hands.c.number)


class StoredHand(NamedTuple):
    finished_at: float
    summary: dict[str, Any]
    record: dict[str, Any]


class Results:
    def __init__(self, database: Database) -> None:
        self._database = database

    def unsummarised(self, guest_id: str) -> dict[str, int]:
        """For each of the guest's games with hands that lack a summary, the first such hand."""
        query = (
            select(hands.c.table_id, func.min(hands.c.number))
            .select_from(seats.join(tables).join(hands))
            .outerjoin(results, and_(_SAME_HAND, results.c.guest_id == guest_id))
            .where(seats.c.guest_id == guest_id, ~tables.c.practice, results.c.number.is_(None))
            .group_by(hands.c.table_id)
        )
        with self._database.reading() as connection:
            return {row[0]: row[1] for row in connection.execute(query)}

    def add(self, guest_id: str, table_id: str, summaries: Mapping[int, dict[str, Any]]) -> None:
        rows = [
            {"guest_id": guest_id, "table_id": table_id, "number": number, "summary": summary}
            for number, summary in summaries.items()
        ]
        # If another request got there first, or erased the table, there is nothing left to do.
        with suppress(exc.IntegrityError), self._database.writing() as connection:
            connection.execute(results.insert(), rows)

    def summaries(self, guest_id: str) -> list[dict[str, Any]]:
        """Oldest first."""
        query = (
            select(results.c.summary).join(hands, _SAME_HAND).where(results.c.guest_id == guest_id)
        )
        with self._database.reading() as connection:
            return list(connection.scalars(query.order_by(hands.c.finished_at)))

    def hands(self, guest_id: str, limit: int | None, skip: int) -> list[StoredHand]:
        """Newest first."""
        query = (
            select(hands.c.finished_at, results.c.summary, hands.c.record)
            .join(hands, _SAME_HAND)
            .where(results.c.guest_id == guest_id)
            .order_by(hands.c.finished_at.desc())
        )
        with self._database.reading() as connection:
            return [StoredHand(*row) for row in connection.execute(query.limit(limit).offset(skip))]
