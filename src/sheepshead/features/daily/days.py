"""The daily deals, each guest's try at them, and the running count of scores."""

from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, and_, select

from sheepshead.features.daily.schema import day_answers, day_scores, day_tries, days
from sheepshead.formats.records import from_record
from sheepshead.game.failures import Conflict
from sheepshead.rules.hand import Hand
from sheepshead.server.store.database import Database


class DayKey(NamedTuple):
    day: str
    partner: str


class StoredDay(NamedTuple):
    hands: list[dict[str, Any]]
    """As par played them."""
    par: int
    bots_changed: bool = False

    def deals(self) -> list[Hand]:
        """With nothing played."""
        return [from_record({**record, "actions": []}) for record in self.hands]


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


class Days:
    def __init__(self, database: Database) -> None:
        self._database = database

    def day(self, key: DayKey) -> StoredDay | None:
        query = select(*(days.c[name] for name in StoredDay._fields)).where(is_day(days, key))
        with self._database.reading() as connection:
            row = connection.execute(query).first()
        return StoredDay(*row) if row else None

    def add_day(self, key: DayKey, day: StoredDay) -> None:
        """With an answer for each position of par's. If another server got there first, its day
        stands."""
        answers = [
            {"position": position_of(hand["dealer"], hand["actions"][:place]), "action": action}
            for hand in day.hands
            for place, action in enumerate(hand["actions"])
        ]
        with suppress(Conflict), self._database.writing() as connection:
            connection.execute(days.insert(), {**key._asdict(), **day._asdict()})
            if answers:
                connection.execute(day_answers.insert().values(**key._asdict(), asked=0), answers)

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
        query = select(day_scores.c.score, day_scores.c.players).where(is_day(day_scores, key))
        with self._database.reading() as connection:
            rows = connection.execute(query.order_by(day_scores.c.score))
            return {score: players for score, players in rows if players}

    def drop(self, guest_id: str, keys: Sequence[DayKey]) -> None:
        with self._database.writing() as connection:
            for key in sorted(keys):
                this = day_tries.delete().where(
                    day_tries.c.guest_id == guest_id, is_day(day_tries, key)
                )
                score = connection.scalar(this.returning(day_tries.c.score))
                if score is not None:
                    _count(connection, key, score, -1)


def position_of(dealer: int, actions: Sequence[str]) -> str:
    """Names a moment in one of a day's deals, which each have a different dealer. The names are
    stored, so this must never change."""
    return sha256(",".join([str(dealer), *actions]).encode()).hexdigest()[:32]


def count_try(connection: Connection, finished: FinishedTry) -> None:
    """A table that is nobody's try is not counted."""
    key, table_id, score = finished
    own = day_tries.update().where(day_tries.c.table_id == table_id)
    if connection.execute(own, {"score": score}).rowcount:
        _count(connection, key, score, 1)


def _count(connection: Connection, key: DayKey, score: int, more: int) -> None:
    # The day's row is held first, so that two servers cannot both start one score's count.
    connection.execute(select(days.c.par).where(is_day(days, key)).with_for_update(key_share=True))
    this = day_scores.update().where(is_day(day_scores, key), day_scores.c.score == score)
    if not connection.execute(this.values(players=day_scores.c.players + more)).rowcount:
        connection.execute(day_scores.insert(), {**key._asdict(), "score": score, "players": more})


def is_day(table: Table, key: DayKey) -> ColumnElement[bool]:
    return and_(table.c.day == key.day, table.c.partner == key.partner)
