"""A season's standings and nights. Neither reads a hand, so they take as long at any size.

A season that was played here is numbered from 1. One that was imported has its year as its number,
which is above all of those."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from datetime import date
from itertools import groupby, islice
from typing import Any, Literal, TypeAlias

from sqlalchemy import ColumnElement, Connection, Row, Table, and_, select

from sheepshead.features.clubs import past
from sheepshead.features.clubs.club import Club, Member
from sheepshead.features.clubs.schema import nights, seasons, standings
from sheepshead.features.clubs.standings import Tally
from sheepshead.game.names import as_read
from sheepshead.game.refusals import NotFound
from sheepshead.game.views.fields import Sent
from sheepshead.server.store.database import Database
from sheepshead.server.workers.slices import Slices

NIGHTS_AT_ONCE = 52

Span: TypeAlias = int | Literal["all"]
"""A season's number, or all time."""


class Standing(Sent):
    name: str
    total: int
    hands: int | None
    """This and the picks are None where every score was imported, since those have no count."""
    picks: int | None
    picks_won: int | None
    key: str


class Night(Sent):
    night: str
    """The date on which it began."""
    scores: list[Standing]


class Season(Sent):
    number: int
    name: str


class NightByNight:
    """One member's scores. They are in arrays, as a club can have millions."""

    def __init__(self) -> None:
        self.days = array("i")
        """Each is a date's ordinal, and may come more than once."""
        self._scores = array("q")

    def add(self, night: str, score: int) -> None:
        self.days.append(date.fromisoformat(night).toordinal())
        self._scores.append(score)

    def by_day(self) -> Counter[int]:
        sums: Counter[int] = Counter()
        for day, score in zip(self.days, self._scores, strict=True):
            sums[day] += score
        return sums


class Seasons:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self, club: Club) -> list[Season]:
        """Those played here and then the imported years, each newest first."""
        query = select(seasons).where(seasons.c.club_id == club.id)
        with self._database.reading() as connection:
            rows = connection.execute(query.order_by(seasons.c.number.desc()))
            played = [Season(number=row.number, name=row.name) for row in rows]
            years = past.years(connection, club)
        return played + [Season(number=year, name=str(year)) for year in years]

    def standings(self, club: Club, season: Span | None = None) -> list[Standing]:
        """Best first: the present members for this season, all who played in a past one, or both
        for all time."""
        imported: Mapping[str, int] = {}
        with self._database.reading() as connection:
            span, years = _checked(connection, club, season)
            rows = connection.execute(select(standings).where(_within(standings, club, span)))
            tallies = _by_member(club, rows)
            if years:
                imported = past.totals(connection, club, None if span == "all" else span)
        played = [
            member
            for member in club.everyone
            if member.id in tallies or member.id in imported or (member.active and span == "all")
        ]
        return _best_first(club.members if span == club.season else played, tallies, imported)

    def nights(self, club: Club, season: Span | None = None, before: str = "9") -> list[Night]:
        """Newest first."""
        imported: dict[str, Counter[str]] = {}
        with self._database.reading() as connection:
            span, years = _checked(connection, club, season)
            for year in years:
                if str(year) <= before and len(imported) < NIGHTS_AT_ONCE:
                    earlier = (
                        one for one in past.nights(connection, club, year) if one[0] < before
                    )
                    imported.update(islice(earlier, NIGHTS_AT_ONCE - len(imported)))
            within = (_within(nights, club, span), nights.c.night < before)
            dates = select(nights.c.night).where(*within).distinct().order_by(nights.c.night.desc())
            here = connection.scalars(dates.limit(NIGHTS_AT_ONCE))
            latest = sorted({*here, *imported}, reverse=True)[:NIGHTS_AT_ONCE]
            query = select(nights).where(*within, nights.c.night >= min(latest, default=before))
            lines = defaultdict(list)
            for row in connection.execute(query):
                lines[row.night].append(row)
        listed = []
        for night in latest:
            tallies, more = _by_member(club, lines[night]), imported.get(night, Counter())
            played = (one for one in club.everyone if one.id in tallies or one.id in more)
            listed.append(Night(night=night, scores=_best_first(played, tallies, more)))
        return listed

    def by_night(self, club: Club, season: Span | None) -> Slices[dict[str, NightByNight]]:
        """Each member's score on every night, by the member's id."""
        scores: dict[str, NightByNight] = defaultdict(NightByNight)
        with self._database.reading() as connection:
            span, years = _checked(connection, club, season)
            played = select(standings.c.member_id).where(_within(standings, club, span))
            record_ids = set(connection.scalars(played))
        query = select(nights.c.night, nights.c.total).where(_within(nights, club, span))
        for record_id in record_ids & club.owners.keys():
            with self._database.reading() as connection:
                for night, total in connection.execute(
                    query.where(nights.c.member_id == record_id)
                ):
                    scores[club.owners[record_id].id].add(night, total)
            yield
        for year in years:
            with self._database.reading() as connection:
                imported = past.nights(connection, club, year)
            for night, totals in imported:
                for member_id, total in totals.items():
                    scores[member_id].add(night, total)
                yield
        return scores

    def own(self, club: Club, member: Member) -> dict[int, Standing]:
        """One member's standing in each season that they played in, by its number."""
        own = standings.c.member_id.in_([record.id for record in member.records])
        with self._database.reading() as connection:
            rows = connection.execute(select(standings).where(own).order_by(standings.c.season))
            found = {
                season: _best_first([member], _by_member(club, lines), {})[0]
                for season, lines in groupby(rows, lambda row: row.season)
            }
            for year in past.years(connection, club):
                if member.id in (totals := past.totals(connection, club, year)):
                    found[year] = _best_first([member], {}, totals)[0]
        return found


def _checked(connection: Connection, club: Club, season: Span | None) -> tuple[Span, list[int]]:
    """The span, which is this season by default, and the imported years that are in it."""
    if season == "all":
        return season, past.years(connection, club)
    if season is None or 1 <= season <= club.season:
        return season or club.season, []
    if season in past.years(connection, club):
        return season, [season]
    raise NotFound(f"There is no such season. The club is in season {club.season}.")


def _within(sums: Table, club: Club, span: Span) -> ColumnElement[bool]:
    ours = sums.c.club_id == club.id
    return ours if span == "all" else and_(ours, sums.c.season == span)


def _by_member(club: Club, rows: Iterable[Row[Any]]) -> dict[str, Tally]:
    tallies: dict[str, Tally] = {}
    for row in rows:
        # A record may have been added since the club was read.
        if (member := club.owners.get(row.member_id)) and not member.visitor:
            more = Tally(row.total, row.hands, row.picks, row.picks_won)
            tallies[member.id] = more.plus(tallies.get(member.id, Tally()))
    return tallies


def _best_first(
    members: Iterable[Member], tallies: Mapping[str, Tally], imported: Mapping[str, int]
) -> list[Standing]:
    def standing(member: Member) -> Standing:
        tally = tallies.get(member.id, Tally())
        is_counted = tally.hands or member.id not in imported
        hands, picks, won = tally[1:] if is_counted else (None, None, None)
        total = tally.total + imported.get(member.id, 0)
        return Standing(
            name=member.name, total=total, hands=hands, picks=picks, picks_won=won, key=member.id
        )

    return sorted(
        map(standing, members),
        key=lambda one: (one["hands"] == 0, -one["total"], as_read(one["name"])),
    )
