"""Who is who in a club: coming in under a name that already has a score, and joining two who are
one person."""

from collections.abc import Set
from typing import NamedTuple

from sqlalchemy import Connection

from sheepshead.features.clubs import records
from sheepshead.features.clubs.club import Club, Member
from sheepshead.features.clubs.score_pads import ScorePads, Visitor
from sheepshead.features.clubs.service import Clubs
from sheepshead.formats.figures import long_date
from sheepshead.game.names import as_read
from sheepshead.game.refusals import Illegal
from sheepshead.server.store.database import Database

_VISITOR = "visitor "
"""Begins the key of a visitor who has no record."""


class Namesake(NamedTuple):
    """What a club already has under a name, with no phone to claim it."""

    member: Member | None
    visitor: Visitor | None

    @property
    def words(self) -> str | None:
        if self.member and self.member.active:
            return f"The club has a member called {self.member.name}, who plays with real cards."
        if self.member and self.member.imported:
            return f"The club’s past scores have someone called {self.member.records[0].name}."
        if self.member and not self.member.visitor:
            return f"The club once had a member called {self.member.records[0].name}."
        if self.visitor:
            name, date = self.visitor.name, long_date(self.visitor.night)
            return f"A visitor called {name} is on the club’s score pads, most lately on {date}."
        if self.member:
            return f"A visitor called {self.member.records[0].name} is on the club’s score pads."
        return None


class Outsider(NamedTuple):
    key: str
    name: str
    visitor: bool
    imported: bool = False
    """Someone who is neither is a former member."""


class Admissions:
    def __init__(self, database: Database, pads: ScorePads) -> None:
        self._database, self._clubs, self._pads = database, Clubs(database), pads

    def namesake(self, club: Club, guest_id: str | None, name: str) -> Namesake:
        """Whom this caller should be asked about, before joining by a name or adding it."""
        own = club.record_of(guest_id)
        with self._database.reading() as connection:
            return self._namesake(
                connection, club, name, former_too=bool(own and club.owners[own.id].runs)
            )

    def outsiders(self, club: Club) -> list[Outsider]:
        """Those with a name and perhaps a score, who are not members."""
        with self._database.reading() as connection:
            visitors = self._pads.visitors(connection, club)
        return [
            *(Outsider(_VISITOR + read, one.name, True) for read, one in visitors.items()),
            *(
                Outsider(one.id, one.name, one.visitor, one.imported)
                for one in club.everyone
                if one.records[0].name and not one.active
            ),
        ]

    def join(
        self, club_id: str, guest_id: str, invite: str, name: str, same_person: bool | None
    ) -> None:
        """A member who joins again only changes name. A newcomer is the namesake, if there is one,
        unless they say not; someone who comes back under a new name, only if they say so."""
        with self._clubs.changing(club_id) as (connection, club):
            club.check_invite(guest_id, invite)
            own = club.record_of(guest_id)
            member = club.owners[own.id] if own else None
            if own and own.active:
                if name:
                    records.put_first(connection, club, own)
                    records.update(connection, own.id, name=club.free_name(name, member))
                return
            self._clubs.check_room_for(guest_id)
            namesake = self._namesake(connection, club, name, former_too=False)
            if namesake.member == member:
                namesake = namesake._replace(member=None)
            holder, earlier_name = club.called(name), member.records[0].name if member else ""
            if same_person is None:
                renamed = member and as_read(earlier_name) != as_read(name)
                same_person = not (renamed or (holder and holder.phones))
            gives_way = namesake.member if same_person and holder == namesake.member else member
            shown = club.free_name(name or earlier_name, gives_way)
            if own:
                record_id = own.id
                records.put_first(connection, club, own)
                records.update(connection, own.id, name=shown, active=True, barred_from=None)
            else:
                record_id = records.add(
                    connection, club, shown, self._database.now(), guest_id=guest_id
                )
            self._settle(connection, club, namesake, record_id if same_person else None, member)

    def add_name(self, club_id: str, guest_id: str, name: str, same_person: bool | None) -> None:
        """For someone with no phone. They are the namesake, if there is one, unless that is denied.
        A namesake who had a phone is taken to be someone else, unless that is affirmed."""
        with self._clubs.changing_as_runner(club_id, guest_id) as (connection, club):
            if club.called(name):
                raise Illegal(f"The club already has a member called {name}. Add an initial.")
            namesake = self._namesake(connection, club, name, former_too=True)
            former = namesake.member.records if namesake.member else ()
            if same_person is None:
                same_person = not any(record.guest_id for record in former)
            if same_person and former and not former[0].guest_id:
                record_id, namesake = former[0].id, namesake._replace(member=None)
                back = {"active": True, "visitor": False, "imported": False, "barred_from": None}
                records.update(connection, record_id, name=name, **back)
            else:
                record_id = records.add(connection, club, name, self._database.now())
            self._settle(connection, club, namesake, record_id if same_person else None)

    def night_on_one_pad(self, club: Club, key: str, kept: Member) -> str | None:
        """When the two whom `unite` would join were both on a score pad, if they ever were."""
        with self._database.reading() as connection:
            other = club.owners.get(key) or self._visitor(connection, club, key)
            return self._pads.night_on_one_pad(connection, other, kept) if other else None

    def unite(self, club_id: str, guest_id: str, key: str, into: str) -> None:
        """A member, a former member or a visitor counts as another member from now on."""
        with self._clubs.changing_as_runner(club_id, guest_id) as (connection, club):
            kept, other = club.with_key(into), club.owners.get(key)
            if other == kept:
                raise Illegal("Choose two different people.")
            if other:
                records.update(connection, other.id, joined_to=kept.id)
            elif visitor := self._visitor(connection, club, key):
                self._give_a_record(connection, club, visitor, kept.id, own=set())
            else:
                raise Illegal("That person is no longer in the club.")

    def _visitor(self, connection: Connection, club: Club, key: str) -> Visitor | None:
        return self._pads.visitors(connection, club).get(key.removeprefix(_VISITOR))

    def _namesake(
        self, connection: Connection, club: Club, name: str, former_too: bool
    ) -> Namesake:
        """It may be a former member only with `former_too`, which is for whoever runs the club."""
        read, holder = as_read(name), club.called(name)
        if not read:
            return Namesake(None, None)
        gone = [
            one
            for one in club.everyone
            if not one.active
            and (former_too or one.visitor or one.imported)
            and as_read(one.records[0].name) == read
        ]
        member = holder if holder and not holder.phones else gone[-1] if gone else None
        return Namesake(member, self._pads.visitors(connection, club).get(read))

    def _settle(
        self,
        connection: Connection,
        club: Club,
        namesake: Namesake,
        record_id: str | None,
        member: Member | None = None,
    ) -> None:
        """Joins the namesake to that record. With None they are someone else, and a visitor gets a
        record all the same, so that erasing the newcomer will not touch the visitor's name."""
        if namesake.member and record_id:
            records.update(connection, namesake.member.id, joined_to=record_id)
        if namesake.visitor:
            own = {record.id for record in member.records} if member and record_id else set()
            self._give_a_record(connection, club, namesake.visitor, record_id, own)

    def _give_a_record(
        self,
        connection: Connection,
        club: Club,
        visitor: Visitor,
        joined_to: str | None,
        own: Set[str],
    ) -> None:
        """The visitor's hands go to a new record, except on pads where an `own` record sits."""
        facts = {"active": False, "visitor": True, "joined_to": joined_to}
        record_id = records.add(connection, club, visitor.name, self._database.now(), **facts)
        self._pads.count_for(connection, club, visitor, record_id, own)
