"""Making a club, running it and leaving it. Each change is one transaction."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, select

from sheepshead.features.clubs import links, parting, records
from sheepshead.features.clubs.club import Club, Member, Record, new_id, read_club
from sheepshead.features.clubs.schema import club_tables, clubs, members, seasons
from sheepshead.features.clubs.views import MOST_TABLES
from sheepshead.game.refusals import Illegal, TooMany
from sheepshead.rules.options import Rules
from sheepshead.server.store.database import Database

MAX_CLUBS = 100
"""For one guest."""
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

    def all_names(self) -> dict[str, str]:
        """Every club on the site, by id."""
        query = select(clubs.c.id, clubs.c.name).order_by(clubs.c.name, clubs.c.id)
        with self._database.reading() as connection:
            return {row.id: row.name for row in connection.execute(query)}

    def create(self, guest_id: str, name: str, rules: Rules, own_name: str = "") -> Club:
        self.check_room_for(guest_id)
        club_id = new_id()
        row = {"id": club_id, "name": name, "rules": rules.to_json(), "invite": new_id()}
        with self._database.writing() as connection:
            connection.execute(clubs.insert(), {**row, "season": 1})
            _add_season(connection, club_id, 1, "")
            club = read_club(connection, club_id)
            records.add(
                connection, club, own_name, self._database.now(), guest_id=guest_id, runs=True
            )
            return read_club(connection, club_id)

    def leave(self, club_id: str, guest_id: str) -> None:
        with self.changing(club_id) as (connection, club):
            _leave(connection, club, club.member(guest_id))

    def remove(self, club_id: str, guest_id: str, key: str) -> None:
        with self.changing_as_runner(club_id, guest_id) as (connection, club):
            if (member := club.with_key(key)) == club.member(guest_id):
                raise Illegal("You run the club. To go, leave it.")
            gone = {"active": False, "runs": False, "barred_from": club.invite}
            records.update(connection, *member.record_ids, **gone)

    def set_runs(self, club_id: str, guest_id: str, key: str, runs: bool) -> None:
        """Says whether that member is one of those who run the club."""
        with self.changing(club_id) as (connection, club):
            member = club.member(guest_id)
            # Someone who has stepped down may say so again.
            if runs or key not in member.record_ids:
                club.runner(guest_id)
                member = club.with_key(key)
            if runs and not member.runs:
                _put_in_charge(connection, member)
            elif not runs:
                if club.runners == [member]:
                    raise Illegal("Nobody else runs the club. Put someone in charge first.")
                records.update(connection, *member.record_ids, runs=False)

    def hand_on(self, club_id: str, guest_id: str, key: str) -> None:
        with self.changing_as_runner(club_id, guest_id) as (connection, club):
            records.update(connection, *club.runner(guest_id).record_ids, runs=False)
            _put_in_charge(connection, club.with_key(key))

    def separate(self, club_id: str, guest_id: str, key: str) -> None:
        """Undoes the joining of this record. Each of the two has the hands that it played."""
        with self.changing_as_runner(club_id, guest_id) as (connection, club):
            parting.part(connection, club, key)
            after = read_club(connection, club_id)
            # Anyone with an invitation can claim a name that has no phone, so it runs nothing.
            for member in after.everyone:
                if member.runs and not member.phones:
                    records.update(connection, *member.record_ids, runs=False)
            if not any(member.phones for member in after.runners):
                _put_in_charge(connection, after.member(guest_id))

    def replace_invite(self, club_id: str, guest_id: str) -> None:
        with self.changing_as_runner(club_id, guest_id) as (connection, club):
            _change(connection, club, invite=new_id())

    def configure(self, club_id: str, guest_id: str, name: str | None, rules: Rules | None) -> None:
        with self.changing_as_runner(club_id, guest_id) as (connection, club):
            _change(connection, club, name=name or club.name, rules=(rules or club.rules).to_json())

    def hold_call(self, club_id: str, guest_id: str, address: str) -> list[str]:
        """An empty address takes it away. Gives the club's latest tables."""
        listed = select(club_tables.c.table_id).where(club_tables.c.club_id == club_id)
        latest = listed.order_by(club_tables.c.opened_at.desc()).limit(MOST_TABLES)
        with self.changing_as_runner(club_id, guest_id) as (connection, club):
            _change(connection, club, call=address or None)
            return list(connection.scalars(latest))

    def start_season(self, club_id: str, guest_id: str, name: str) -> None:
        with self.changing_as_runner(club_id, guest_id) as (connection, club):
            if club.season >= MAX_SEASONS:
                raise TooMany(f"The club has had {MAX_SEASONS:,} seasons, which is the limit.")
            _add_season(connection, club_id, club.season + 1, name)
            _change(connection, club, season=club.season + 1)

    def list_table(self, club_id: str, table_id: str) -> None:
        row = {"table_id": table_id, "club_id": club_id, "opened_at": self._database.now()}
        with self._database.writing() as connection:
            connection.execute(club_tables.insert(), row)

    def merge(self, old: str, new: str) -> None:
        """Gives the old guest's places in clubs to the new. Where both have one, they add up."""
        for club_id in self._ever_joined(old):
            with self.changing(club_id) as (connection, club):
                before, after = club.record_of(old), club.record_of(new)
                if before and after:
                    records.fold(connection, club, before, into=after)
                elif before:
                    records.update(connection, before.id, guest_id=new)

    def erase(self, guest_id: str) -> None:
        """Takes the guest out of every club. Past seasons keep the totals, under no name."""
        for club_id in self._ever_joined(guest_id):
            with self.changing(club_id) as (connection, club):
                if own := club.record_of(guest_id):
                    _erase(connection, club, own)

    def if_erased(self, guest_id: str) -> list[str]:
        """A sentence for each club that `erase` would delete, or hand to someone else."""
        said = []
        for club in map(self.read, self.names_for(guest_id)):
            member = club.member(guest_id)
            if club.runners == [member] and len(member.phones) == 1:
                said.append(
                    f"Only you run {club.name}, so {heir.name} will be put in charge of it."
                    if (heir := club.heir_of(member))
                    else f"{club.name} will be deleted with all its scores, "
                    "because no other member has a phone."
                )
        return said

    def ever_joined(self, guest_id: str) -> list[Club]:
        return [self.read(club_id) for club_id in self._ever_joined(guest_id)]

    def _ever_joined(self, guest_id: str) -> list[str]:
        query = select(members.c.club_id).where(members.c.guest_id == guest_id)
        with self._database.reading() as connection:
            return sorted(connection.scalars(query))

    def check_room_for(self, guest_id: str) -> None:
        if len(self.names_for(guest_id)) >= MAX_CLUBS:
            raise TooMany(f"You are in {MAX_CLUBS} clubs, which is the limit. Leave one.")

    @contextmanager
    def changing(self, club_id: str) -> Iterator[tuple[Connection, Club]]:
        """A transaction in which nobody else can change the club."""
        with self._database.writing() as connection:
            yield connection, read_club(connection, club_id, hold=True)
            links.drop_the_dead(connection, club_id)

    @contextmanager
    def changing_as_runner(self, club_id: str, guest_id: str) -> Iterator[tuple[Connection, Club]]:
        """Like `changing`, and refused to anyone who does not run the club."""
        with self.changing(club_id) as (connection, club):
            club.runner(guest_id)
            yield connection, club


def _add_season(connection: Connection, club_id: str, number: int, name: str) -> None:
    row = {"club_id": club_id, "number": number, "name": name or f"Season {number}"}
    connection.execute(seasons.insert(), row)


def _put_in_charge(connection: Connection, member: Member) -> None:
    if not member.phones:
        raise Illegal(f"{member.name} must first join by the club’s link.")
    records.update(connection, member.phones[0].id, runs=True)


def _leave(connection: Connection, club: Club, member: Member) -> None:
    """If nobody else runs the club, the longest-standing member who has a phone takes over. With
    no such member, the club is deleted."""
    records.update(connection, *member.record_ids, active=False, runs=False)
    if club.runners == [member]:
        if heir := club.heir_of(member):
            _put_in_charge(connection, heir)
        else:
            connection.execute(clubs.delete().where(clubs.c.id == club.id))


def _erase(connection: Connection, club: Club, own: Record) -> None:
    """Takes the guest's name out of the club. A member who has another guest goes on as that."""
    member = club.owners[own.id]
    others, gone = member.other_guests_than(own), club.erased_with(own)
    nameless = {"guest_id": None, "name": "", "barred_from": None, "active": False, "runs": False}
    records.update(connection, *gone, **nameless)
    heir = max(others, key=lambda record: record.active, default=None)
    if heir and own.id == member.id:
        records.put_first(connection, club, heir)
    if not (heir and heir.active):
        _leave(connection, club, member)
    elif own.runs:
        records.update(connection, heir.id, runs=True)


def _change(connection: Connection, club: Club, **values: object) -> None:
    connection.execute(clubs.update().where(clubs.c.id == club.id), values)
