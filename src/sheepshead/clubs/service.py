"""Making a club, joining it and running it. Each change is one transaction."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, select

from sheepshead.clubs.club import Club, Member, new_id, read_club
from sheepshead.rules.options import Rules
from sheepshead.store import standings
from sheepshead.store.database import Database
from sheepshead.store.schema import club_tables, clubs, members, nights, pad_players, seasons
from sheepshead.store.standings import Line, Tally
from sheepshead.tables.refusals import Illegal, TooMany

MAX_CLUBS = 100
"""For one guest."""
MAX_MEMBERS = 1000
"""With the former ones."""
MAX_SEASONS = 1000


class Clubs:
    def __init__(self, database: Database) -> None:
        self._database = database

    def read(self, club_id: str) -> Club:
        with self._database.reading() as connection:
            return read_club(connection, club_id)

    def for_member(self, club_id: str, guest_id: str | None) -> Club:
        club = self.read(club_id)
        club.member(guest_id)
        return club

    def names_for(self, guest_id: str) -> dict[str, str]:
        """The guest's clubs, by id."""
        query = (
            select(clubs.c.id, clubs.c.name)
            .join(members)
            .where(members.c.guest_id == guest_id, members.c.active)
            .order_by(members.c.joined_at)
        )
        with self._database.reading() as connection:
            return {row.id: row.name for row in connection.execute(query)}

    def create(self, guest_id: str, name: str, rules: Rules, own_name: str = "") -> Club:
        self._check_room_for(guest_id)
        club_id = new_id()
        row = {"id": club_id, "name": name, "rules": rules.to_json(), "invite": new_id()}
        with self._database.writing() as connection:
            connection.execute(clubs.insert(), {**row, "season": 1})
            _add_season(connection, club_id, 1, "")
            _add_member(connection, read_club(connection, club_id), guest_id, own_name, runs=True)
            return read_club(connection, club_id)

    def join(self, club_id: str, guest_id: str, invite: str, name: str) -> None:
        """A member who joins again changes name. Someone who was added by name alone takes over
        that standing."""
        with self._changing(club_id) as (connection, club):
            club.check_invite(guest_id, invite)
            own, namesake = club.record_of(guest_id), club.called(name)
            if not (own and own.active):
                self._check_room_for(guest_id)
            if own:
                named = {"name": name} if name else {}
                _update(connection, own, active=True, barred_from=None, **named)
            if namesake and namesake.guest_id is None:
                if own:
                    _fold(connection, club, namesake, into=own)
                else:
                    _update(connection, namesake, guest_id=guest_id)
            elif not own:
                _add_member(connection, club, guest_id, name)

    def leave(self, club_id: str, guest_id: str) -> None:
        with self._changing(club_id) as (connection, club):
            _leave(connection, club, club.member(guest_id))

    def add_name(self, club_id: str, guest_id: str, name: str) -> None:
        """For someone with no phone, whose hands come from score pads."""
        with self._running(club_id, guest_id) as (connection, club):
            if club.called(name):
                raise Illegal(f"The club already has a member called {name}. Add an initial.")
            _add_member(connection, club, None, name)

    def remove(self, club_id: str, guest_id: str, key: str) -> None:
        with self._running(club_id, guest_id) as (connection, club):
            if (member := club.with_key(key)).runs:
                raise Illegal("You run the club. To go, leave it.")
            _update(connection, member, active=False, barred_from=club.invite)

    def hand_on(self, club_id: str, guest_id: str, key: str) -> None:
        with self._running(club_id, guest_id) as (connection, club):
            if (heir := club.with_key(key)).guest_id is None:
                raise Illegal(f"{heir.name} must first join by the club’s link.")
            _update(connection, club.runner(guest_id), runs=False)
            _update(connection, heir, runs=True)

    def replace_invite(self, club_id: str, guest_id: str) -> None:
        with self._running(club_id, guest_id) as (connection, club):
            _change(connection, club, invite=new_id())

    def configure(self, club_id: str, guest_id: str, name: str | None, rules: Rules | None) -> None:
        with self._running(club_id, guest_id) as (connection, club):
            _change(connection, club, name=name or club.name, rules=(rules or club.rules).to_json())

    def start_season(self, club_id: str, guest_id: str, name: str) -> None:
        with self._running(club_id, guest_id) as (connection, club):
            if club.season >= MAX_SEASONS:
                raise TooMany(f"The club has had {MAX_SEASONS:,} seasons, which is the limit.")
            _add_season(connection, club_id, club.season + 1, name)
            _change(connection, club, season=club.season + 1)

    def list_table(self, club_id: str, table_id: str) -> None:
        row = {"table_id": table_id, "club_id": club_id, "opened_at": time.time()}
        with self._database.writing() as connection:
            connection.execute(club_tables.insert(), row)

    def merge(self, old: str, new: str) -> None:
        """If both are in one club, their standings add up."""
        for club_id in self._ever_joined(old):
            with self._changing(club_id) as (connection, club):
                before, after = club.record_of(old), club.record_of(new)
                if before and after:
                    _fold(connection, club, before, into=after)
                elif before:
                    _update(connection, before, guest_id=new)

    def erase(self, guest_id: str) -> None:
        """Past seasons keep the guest's totals, under no name."""
        for club_id in self._ever_joined(guest_id):
            with self._changing(club_id) as (connection, club):
                if own := club.record_of(guest_id):
                    on_pads = pad_players.update().where(pad_players.c.member_id == own.id)
                    connection.execute(on_pads, {"name": ""})
                    _update(connection, own, guest_id=None, name="", barred_from=None)
                    _leave(connection, club, own)

    def _ever_joined(self, guest_id: str) -> list[str]:
        query = select(members.c.club_id).where(members.c.guest_id == guest_id)
        with self._database.reading() as connection:
            return sorted(connection.scalars(query))

    def _check_room_for(self, guest_id: str) -> None:
        if len(self.names_for(guest_id)) >= MAX_CLUBS:
            raise TooMany(f"You are in {MAX_CLUBS} clubs, which is the limit. Leave one.")

    @contextmanager
    def _changing(self, club_id: str) -> Iterator[tuple[Connection, Club]]:
        with self._database.writing() as connection:
            yield connection, read_club(connection, club_id, hold=True)

    @contextmanager
    def _running(self, club_id: str, guest_id: str) -> Iterator[tuple[Connection, Club]]:
        with self._changing(club_id) as (connection, club):
            club.runner(guest_id)
            yield connection, club


def _add_member(
    connection: Connection, club: Club, guest_id: str | None, name: str, runs: bool = False
) -> None:
    if len(club.everyone) >= MAX_MEMBERS:
        raise TooMany(f"This club has had {MAX_MEMBERS:,} members, which is the limit.")
    row = {"id": new_id(), "club_id": club.id, "guest_id": guest_id, "name": name, "runs": runs}
    connection.execute(members.insert(), {**row, "active": True, "joined_at": time.time()})


def _add_season(connection: Connection, club_id: str, number: int, name: str) -> None:
    row = {"club_id": club_id, "number": number, "name": name or f"Season {number}"}
    connection.execute(seasons.insert(), row)


def _leave(connection: Connection, club: Club, member: Member) -> None:
    """The longest-standing member takes over from whoever ran it. With none, the club goes."""
    _update(connection, member, active=False, runs=False)
    if member.runs:
        if heirs := [other for other in club.members if other.guest_id and other != member]:
            _update(connection, heirs[0], runs=True)
        else:
            connection.execute(clubs.delete().where(clubs.c.id == club.id))


def _fold(connection: Connection, club: Club, member: Member, into: Member) -> None:
    for row in connection.execute(select(nights).where(nights.c.member_id == member.id)).all():
        tally = Tally(row.total, row.hands, row.picks, row.picks_won)
        standings.add(connection, club.id, Line(row.season, row.night, into.id), tally)
    on_pads = pad_players.update().where(pad_players.c.member_id == member.id)
    connection.execute(on_pads.values(member_id=into.id))
    connection.execute(members.delete().where(members.c.id == member.id))
    if member.active:
        _update(connection, into, active=True, barred_from=None, runs=member.runs or into.runs)


def _update(connection: Connection, member: Member, **values: object) -> None:
    connection.execute(members.update().where(members.c.id == member.id), values)


def _change(connection: Connection, club: Club, **values: object) -> None:
    connection.execute(clubs.update().where(clubs.c.id == club.id), values)
