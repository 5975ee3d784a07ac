"""The daily deals, each guest's try at them, and the running count of scores."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, and_, select

from sheepshead.features.daily.schema import day_scores, day_tries, days
from sheepshead.game.failures import Conflict
from sheepshead.server.store.database import Database


class DayKey(NamedTuple):
    day: str
    partner: str


class StoredDay(NamedTuple):
    hands: list[dict[str, Any]]
    """As par played them."""
    par: int
    bots: str
    bots_changed: bool = False


class Try(NamedTuple):
    day: str
    partner: str
    table_id: str | None
    score: int | None
    par: int

    @property
    def key(self) -> DayKey:
        return DayKey(self.day, self.partner)


class FinishedTry(NamedTuple):
    key: DayKey
    table_id: str
    score: int
    bots: str


class Days:
    def __init__(self, database: Database) -> None:
        self._database = database

    def day(self, key: DayKey) -> StoredDay | None:
        query = select(*(days.c[name] for name in StoredDay._fields)).where(_is(days, key))
        with self._database.reading() as connection:
            row = connection.execute(query).first()
        return StoredDay(*row) if row else None

    def add_day(self, key: DayKey, day: StoredDay) -> None:
        """If another server got there first, its day stands."""
        with suppress(Conflict), self._database.writing() as connection:
            connection.execute(days.insert(), {**key._asdict(), **day._asdict()})

    def tries(self, guest_id: str) -> list[Try]:
        """Oldest first."""
        own = day_tries.c
        query = (
            select(own.day, own.partner, own.table_id, own.score, days.c.par)
            .join(days, and_(days.c.day == own.day, days.c.partner == own.partner))
            .where(own.guest_id == guest_id)
            .order_by(own.day, own.partner)
        )
        with self._database.reading() as connection:
            return [Try(*row) for row in connection.execute(query)]

    def add_try(self, guest_id: str, key: DayKey, table_id: str) -> None:
        """Raises `Conflict` if the guest has one."""
        row = {"guest_id": guest_id, **key._asdict(), "table_id": table_id}
        with self._database.writing() as connection:
            connection.execute(day_tries.insert(), row)

    def players_by_score(self, key: DayKey) -> dict[int, int]:
        query = select(day_scores.c.score, day_scores.c.players).where(_is(day_scores, key))
        with self._database.reading() as connection:
            rows = connection.execute(query.order_by(day_scores.c.score))
            return {score: players for score, players in rows if players}

    def drop(self, guest_id: str, keys: Sequence[DayKey]) -> None:
        with self._database.writing() as connection:
            for key in sorted(keys):
                this = day_tries.delete().where(
                    day_tries.c.guest_id == guest_id, _is(day_tries, key)
                )
                score = connection.scalar(this.returning(day_tries.c.score))
                if score is not None:
                    _count(connection, key, score, -1)


def count_try(connection: Connection, finished: FinishedTry) -> None:
    """A table that is nobody's try is not counted."""
    key, table_id, score, bots = finished
    own = day_tries.update().where(day_tries.c.table_id == table_id)
    if connection.execute(own, {"score": score}).rowcount:
        _count(connection, key, score, 1)
        other_bots = days.update().where(_is(days, key), days.c.bots != bots)
        connection.execute(other_bots, {"bots_changed": True})


def _count(connection: Connection, key: DayKey, score: int, more: int) -> None:
    # The day's row is held first, so that two servers cannot both start one score's count.
    connection.execute(select(days.c.par).where(_is(days, key)).with_for_update(key_share=True))
    this = day_scores.update().where(_is(day_scores, key), day_scores.c.score == score)
    if not connection.execute(this.values(players=day_scores.c.players + more)).rowcount:
        connection.execute(day_scores.insert(), {**key._asdict(), "score": score, "players": more})


def _is(table: Table, key: DayKey) -> ColumnElement[bool]:
    return and_(table.c.day == key.day, table.c.partner == key.partner)
