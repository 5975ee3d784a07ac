"""A season's standings and nights. Neither reads a hand, so they take as long at any size."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any

from sqlalchemy import Row, select

from sheepshead.features.clubs.club import Club, Member
from sheepshead.features.clubs.schema import nights, seasons, standings
from sheepshead.features.clubs.standings import Tally
from sheepshead.game.names import as_read
from sheepshead.game.refusals import NotFound
from sheepshead.game.views.fields import Sent
from sheepshead.server.store.database import Database

NIGHTS_AT_ONCE = 52


class Standing(Sent):
    name: str
    total: int
    hands: int
    picks: int
    picks_won: int
    key: str


class Night(Sent):
    night: str
    """The date on which it began."""
    scores: list[Standing]


class Season(Sent):
    number: int
    name: str


class Seasons:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self, club: Club) -> list[Season]:
        """Newest first."""
        query = select(seasons).where(seasons.c.club_id == club.id)
        with self._database.reading() as connection:
            rows = connection.execute(query.order_by(seasons.c.number.desc()))
            return [Season(number=row.number, name=row.name) for row in rows]

    def standings(self, club: Club, season: int | None = None) -> list[Standing]:
        """Best first: the present members for this season, or all who played in a past one."""
        season = _checked(club, season)
        query = select(standings).where(
            standings.c.club_id == club.id, standings.c.season == season
        )
        with self._database.reading() as connection:
            tallies = _by_member(club, connection.execute(query))
        played = [member for member in club.everyone if member.id in tallies]
        return _best_first(club.members if season == club.season else played, tallies)

    def nights(self, club: Club, season: int | None = None, before: str = "9") -> list[Night]:
        """Newest first."""
        season = _checked(club, season)
        within = (nights.c.club_id == club.id, nights.c.season == season, nights.c.night < before)
        newest_first = nights.c.night.desc()
        dates = select(nights.c.night).where(*within).distinct().order_by(newest_first)
        with self._database.reading() as connection:
            first = min(connection.scalars(dates.limit(NIGHTS_AT_ONCE)), default=before)
            query = select(nights).where(*within, nights.c.night >= first).order_by(newest_first)
            rows = connection.execute(query).all()
        listed = []
        for night, lines in groupby(rows, lambda row: row.night):
            tallies = _by_member(club, lines)
            played = (member for member in club.everyone if member.id in tallies)
            listed.append(Night(night=night, scores=_best_first(played, tallies)))
        return listed

    def own(self, club: Club, member: Member) -> dict[int, Standing]:
        """One member's standing in each season that they played in, by its number."""
        own = standings.c.member_id.in_([record.id for record in member.records])
        with self._database.reading() as connection:
            rows = connection.execute(select(standings).where(own).order_by(standings.c.season))
            return {
                season: _best_first([member], _by_member(club, lines))[0]
                for season, lines in groupby(rows, lambda row: row.season)
            }


def _checked(club: Club, season: int | None) -> int:
    if season is not None and not 1 <= season <= club.season:
        raise NotFound(f"There is no such season. The club is in season {club.season}.")
    return season or club.season


def _by_member(club: Club, rows: Iterable[Row[Any]]) -> dict[str, Tally]:
    tallies: dict[str, Tally] = {}
    for row in rows:
        # A record may have been added since the club was read.
        if (member := club.owners.get(row.member_id)) and not member.visitor:
            more = Tally(row.total, row.hands, row.picks, row.picks_won)
            tallies[member.id] = more.plus(tallies.get(member.id, Tally()))
    return tallies


def _best_first(members: Iterable[Member], tallies: Mapping[str, Tally]) -> list[Standing]:
    def standing(member: Member) -> Standing:
        total, hands, picks, won = tallies.get(member.id, Tally())
        return Standing(
            name=member.name, total=total, hands=hands, picks=picks, picks_won=won, key=member.id
        )

    return sorted(
        map(standing, members),
        key=lambda one: (not one["hands"], -one["total"], as_read(one["name"])),
    )
