"""The tries that a club asks about, and the clubmates that a result shows."""

from collections.abc import Collection, Iterator
from itertools import islice

from sqlalchemy import and_, select

from sheepshead.features.clubs.club import NoSuchClub
from sheepshead.features.clubs.daily_deals import ClubDay, GuestTry, club_day
from sheepshead.features.clubs.service import Clubs
from sheepshead.features.daily.calendar import day_at
from sheepshead.features.daily.making import HANDS
from sheepshead.features.daily.schema import day_tries, days
from sheepshead.server.store.database import Database
from sheepshead.server.store.schema import hands

CLUBS_SHOWN = 5


class ClubTries:
    """`clubs.daily_deals.DailyTries` states each contract."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def today(self) -> str:
        return day_at(self._database.now()).isoformat()

    def on(self, day: str, guest_ids: Collection[str]) -> list[GuestTry]:
        own = day_tries.c
        query = (
            select(own.guest_id, own.partner, own.score, days.c.par)
            .join(days, and_(days.c.day == own.day, days.c.partner == own.partner))
            .outerjoin(hands, and_(hands.c.table_id == own.table_id, hands.c.number == HANDS))
            .where(own.guest_id.in_(list(guest_ids)), own.day == day)
            # The older of two games is the first to be cleared away.
            .order_by(hands.c.finished_at.nulls_first(), own.guest_id)
        )
        with self._database.reading() as connection:
            return [GuestTry(*row) for row in connection.execute(query)]


def clubmates(database: Database, guest_id: str, day: str) -> list[ClubDay]:
    """For the first `CLUBS_SHOWN` of the guest's clubs in which someone else has a phone."""
    return list(islice(_in_each_club(database, guest_id, day), CLUBS_SHOWN))


def _in_each_club(database: Database, guest_id: str, day: str) -> Iterator[ClubDay]:
    clubs = Clubs(database)
    for club_id in clubs.names_for(guest_id):
        try:
            club = clubs.for_member(club_id, guest_id)
        except NoSuchClub:  # The guest was removed just now.
            continue
        if club.heir_of(club.member(guest_id)):
            yield club_day(ClubTries(database), club, guest_id, day)
