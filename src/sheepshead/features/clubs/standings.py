"""Adding hands to a club's running sums. Every change to a club first holds its row, so that a hand
falls in exactly one season."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import NamedTuple, Self

from sqlalchemy import Connection, Table, and_, select

from sheepshead.features.clubs.schema import clubs, members, nights, standings
from sheepshead.rules.scoring import Ending

NIGHT_BEGINS = timedelta(hours=12)
"""In UTC. It is early morning in Wisconsin, so a game that goes past midnight stays one night's."""


class Tally(NamedTuple):
    total: int = 0
    hands: int = 0
    picks: int = 0
    picks_won: int = 0

    @classmethod
    def of_hand(cls, ending: Ending, score: int, picked: bool) -> Self:
        return cls(score, int(ending != "thrown-in"), int(picked), int(picked and score > 0))

    def plus(self, other: "Tally", times: int = 1) -> Self:
        return type(self)(
            *(ours + times * theirs for ours, theirs in zip(self, other, strict=True))
        )


class Line(NamedTuple):
    """Names one member's running sum for one night."""

    season: int
    night: str
    member_id: str


class ClubHand(NamedTuple):
    club_id: str
    by_guest: Mapping[str, Tally]


def night_of(moment: float) -> str:
    return (datetime.fromtimestamp(moment, UTC) - NIGHT_BEGINS).date().isoformat()


def hold_club(connection: Connection, club_id: str) -> int | None:
    """Locks the club until the transaction ends. Gives its season, or None if it has gone."""
    query = select(clubs.c.season).where(clubs.c.id == club_id)
    season: int | None = connection.scalar(query.with_for_update(key_share=True))
    return season


def count_hand(connection: Connection, hand: ClubHand, now: float) -> None:
    """Adds a hand to the sums of those of its players who are members now."""
    if season := hold_club(connection, hand.club_id):
        query = select(members.c.id, members.c.guest_id).where(
            members.c.club_id == hand.club_id,
            members.c.guest_id.in_(hand.by_guest),
            members.c.active,
        )
        night = night_of(now)
        for member_id, guest_id in connection.execute(query).all():
            add(connection, hand.club_id, Line(season, night, member_id), hand.by_guest[guest_id])


def add(connection: Connection, club_id: str, line: Line, tally: Tally) -> None:
    """Adds the tally to the member's season and night. A correction adds a negative tally."""
    if any(tally):
        key = {"club_id": club_id, "season": line.season, "member_id": line.member_id}
        _add_to(connection, standings, key, tally)
        _add_to(connection, nights, {**key, "night": line.night}, tally)


def _add_to(connection: Connection, table: Table, key: Mapping[str, object], tally: Tally) -> None:
    this = and_(*(table.c[name] == value for name, value in key.items()))
    sums = {name: table.c[name] + more for name, more in tally._asdict().items()}
    if not connection.execute(table.update().where(this).values(sums)).rowcount:
        connection.execute(table.insert(), {**key, **tally._asdict()})
    elif tally.hands <= 0:
        # A penalty is a score with no hand.
        connection.execute(table.delete().where(this, table.c.hands == 0, table.c.total == 0))
