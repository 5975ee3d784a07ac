"""Giving a member their place back on a new device.

A link moves the place from one guest to another. The two guests stay apart, so it gives nothing
outside the club."""

from sqlalchemy import Connection, select

from sheepshead.features.clubs import links, records
from sheepshead.features.clubs.club import Club, Member, Record, read_club
from sheepshead.features.clubs.links import LINK_HOURS, Link
from sheepshead.features.clubs.schema import clubs, members, old_phones
from sheepshead.features.clubs.service import Clubs
from sheepshead.game.refusals import Illegal, WrongInvite
from sheepshead.game.views.fields import Sent
from sheepshead.server.store.database import Database

_ASK_AGAIN = "Ask whoever sent it for a new one."


class Place(Sent):
    """What a link would give the caller."""

    club: str
    name: str
    runs: bool
    joins: str | None
    """Another member whom the caller is or was, and whose score would be added."""
    shuts_out: bool
    """Whether another device has the place now."""
    signs_out: bool
    """Whether the caller's other devices would be signed out, as the old phone may be one."""
    taken: bool
    """Whether the link has been used, and the place is the caller's."""


class Places:
    def __init__(self, database: Database) -> None:
        self._database, self._clubs = database, Clubs(database)

    def make_link(self, club_id: str, guest_id: str, key: str) -> str:
        """Gives the link's path."""
        with self._clubs.changing_as_runner(club_id, guest_id) as (connection, club):
            member, maker = club.with_key(key), club.record_of(guest_id)
            return links.make(connection, club, member, maker, False, self._database.now())

    def make_hosts_link(self, club_id: str, key: str, runs: bool) -> str:
        """With `runs`, using the link also makes the member one who runs the club."""
        with self._clubs.changing(club_id) as (connection, club):
            member = club.with_key(key)
            return links.make(connection, club, member, None, runs, self._database.now())

    def look(self, club_id: str, guest_id: str | None, key: str) -> Place:
        """Changes nothing. It is refused whenever `take` would refuse the link."""
        with self._database.reading() as connection:
            club = read_club(connection, club_id)
            link, member = self._checked(connection, club, guest_id, key)
        own = club.record_of(guest_id)
        other = club.owners[own.id] if own and own not in member.records else None
        return Place(
            club=club.name,
            name=member.name,
            runs=member.runs or link.runs,
            joins=other.name if other else None,
            shuts_out=any(phone != own for phone in member.phones),
            signs_out=own in member.phones or guest_id in club.old_phones,
            taken=link.used,
        )

    def take(self, club_id: str, guest_id: str, key: str) -> None:
        """Makes this guest the member's only one. Asking again changes nothing."""
        with self._clubs.changing(club_id) as (connection, club):
            link, member = self._checked(connection, club, guest_id, key)
            if link.used:
                return
            own = club.record_of(guest_id)
            if not (own and own.active):
                self._clubs.check_room_for(guest_id)
            joins = club.owners[own.id] if own and own not in member.records else None
            theirs = (*member.records, *(joins.records if joins else ()))
            for record in theirs:
                if record.guest_id not in (None, guest_id):
                    _shut_out(connection, club, record)
            if joins:
                records.update(connection, joins.id, joined_to=member.id)
            held = own or next(record for record in member.records if record.active)
            records.update(connection, held.id, guest_id=guest_id, active=True, barred_from=None)
            records.update(connection, member.id, name=member.name)
            if link.runs:
                records.update(connection, member.id, runs=True)
            links.use_up(connection, link, [record.id for record in theirs])

    def shut_out_of(self, guest_id: str) -> list[dict[str, object]]:
        """For the guest's download. The invitation that bars them would admit anyone else."""
        query = select(clubs.c.name.label("club"), old_phones.c.joined_at).join(old_phones)
        query = query.where(old_phones.c.guest_id == guest_id).order_by(clubs.c.id)
        with self._database.reading() as connection:
            return [dict(row) for row in connection.execute(query).mappings()]

    def is_shut_out(self, guest_id: str, other: str) -> bool:
        """Whether the guest was ever shut out of a club in which the other has a record."""
        theirs = select(members.c.club_id).where(members.c.guest_id == other)
        query = select(old_phones).where(
            old_phones.c.guest_id == guest_id, old_phones.c.club_id.in_(theirs)
        )
        with self._database.reading() as connection:
            return connection.execute(query).first() is not None

    def _checked(
        self, connection: Connection, club: Club, guest_id: str | None, key: str
    ) -> tuple[Link, Member]:
        """A used link passes only for the guest who has its place."""
        link, own = links.find(connection, club, key), club.record_of(guest_id)
        if not (link and (member := club.owners.get(link.member_id))):
            raise WrongInvite(f"This link is not right, or no longer works. {_ASK_AGAIN}")
        if link.used:
            if own not in member.phones:
                raise WrongInvite(f"This link has been used on another device. {_ASK_AGAIN}")
        elif link.has_run_out(self._database.now()):
            raise WrongInvite(f"This link lasted {LINK_HOURS} hours, and has run out. {_ASK_AGAIN}")
        elif own and own not in member.records and link.maker_id in club.owners[own.id].record_ids:
            raise Illegal(f"You made this link. Open it on the new device of {member.name}.")
        return link, member


def _shut_out(connection: Connection, club: Club, record: Record) -> None:
    """Takes the record from its guest, who can then do nothing to its name or its scores."""
    joined_at = connection.scalar(select(members.c.joined_at).where(members.c.id == record.id))
    whose = {"club_id": club.id, "guest_id": record.guest_id}
    connection.execute(old_phones.delete().filter_by(**whose))
    connection.execute(
        old_phones.insert(), {**whose, "barred_from": club.invite, "joined_at": joined_at}
    )
    records.update(connection, record.id, guest_id=None, name=record.name, barred_from=None)
