"""A club and its members, as read from the database.

Scores are added to a record: one for each guest, and one for each name with no phone. A member is
one person, who has several records once they have been joined. Joining moves no score, so it can
be undone."""

import re
import secrets
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from sqlalchemy import Connection, select

from sheepshead.features.clubs.schema import clubs, members, old_phones
from sheepshead.features.clubs.standings import hold_club
from sheepshead.game.names import as_read, told_apart
from sheepshead.game.refusals import Illegal, NotFound, NotHost, WrongInvite
from sheepshead.rules.options import Rules
from sheepshead.server.guests.profile import MAX_NAME_LENGTH
from sheepshead.server.store.schema import guests

FORMER_MEMBER = "Former member"
ID = re.compile(r"[0-9a-f]{20}")
_MOVED = (
    "Your place in this club has moved to another device. "
    "To have it here again, ask someone who runs the club to give it back."
)


class NoSuchClub(NotFound):
    def __init__(self, detail: str = "You are not a member of such a club.") -> None:
        super().__init__(detail)


class Record(NamedTuple):
    id: str
    guest_id: str | None
    name: str
    """Empty once it is erased."""
    active: bool
    runs: bool
    barred_from: str | None
    joined_to: str | None
    visitor: bool
    imported: bool


class Member(NamedTuple):
    name: str
    """With a number added, if another in the club has the same name."""
    records: tuple[Record, ...]
    """The first is joined to no other, and gives the name."""

    @property
    def id(self) -> str:
        return self.records[0].id

    @property
    def record_ids(self) -> list[str]:
        return [record.id for record in self.records]

    @property
    def active(self) -> bool:
        return any(record.active for record in self.records)

    @property
    def runs(self) -> bool:
        return any(record.runs for record in self.records)

    @property
    def phones(self) -> list[Record]:
        """The records whose guests may come in."""
        return [record for record in self.records if record.guest_id and record.active]

    @property
    def visitor(self) -> bool:
        """Whether this person was only ever a name on the score pads, and so is in no standings."""
        return all(record.visitor for record in self.records)

    @property
    def imported(self) -> bool:
        """Whether this person is only a name in the club's past scores."""
        return all(record.imported and not record.active for record in self.records)

    def other_guests_than(self, own: Record) -> list[Record]:
        return [record for record in self.records if record.guest_id and record != own]


@dataclass(frozen=True)
class Club:
    id: str
    name: str
    rules: Rules
    invite: str
    season: int
    everyone: list[Member]
    """Former members and visitors too, in the order that they first came."""
    old_phones: dict[str, str]
    """The guests whose places were moved, each with the invitation that the club then had."""
    call: str | None

    @property
    def members(self) -> list[Member]:
        return [member for member in self.everyone if member.active]

    @property
    def runners(self) -> list[Member]:
        """Those who run the club. There is always one, and each has a phone."""
        return [member for member in self.members if member.runs]

    @cached_property
    def records(self) -> dict[str, Record]:
        return {record.id: record for member in self.everyone for record in member.records}

    @cached_property
    def owners(self) -> dict[str, Member]:
        """The member that each record belongs to, by the record's id."""
        return {record.id: member for member in self.everyone for record in member.records}

    def record_of(self, guest_id: str | None) -> Record | None:
        own = (one for one in self.records.values() if guest_id and one.guest_id == guest_id)
        return next(own, None)

    def erased_with(self, own: Record) -> list[str]:
        """The ids of the records that lose their names when this one's guest is erased: all of its
        member's, unless that member has another guest."""
        member = self.owners[own.id]
        return [own.id] if member.other_guests_than(own) else member.record_ids

    def heir_of(self, member: Member) -> Member | None:
        """The longest-standing other member who has a phone."""
        return next((one for one in self.members if one.phones and one != member), None)

    def member(self, guest_id: str | None) -> Member:
        """Raises `NoSuchClub` unless the guest is a member now."""
        own = self.record_of(guest_id)
        if own and own.active:
            return self.owners[own.id]
        if own and own.barred_from:
            raise NoSuchClub("You were removed from this club. Ask for a new link to rejoin it.")
        if not own and guest_id in self.old_phones:
            raise NoSuchClub(_MOVED)
        raise NoSuchClub

    def runner(self, guest_id: str | None) -> Member:
        """Like `member`, and raises `NotHost` unless the guest runs the club."""
        if not (own := self.member(guest_id)).runs:
            raise NotHost("Only someone who runs the club may do that.")
        return own

    def with_key(self, key: str) -> Member:
        if not ((member := self.owners.get(key)) and member.active):
            raise Illegal("That person is no longer in the club.")
        return member

    def called(self, name: str) -> Member | None:
        return next((one for one in self.members if as_read(one.name) == as_read(name)), None)

    def record_called(self, name: str) -> Record | None:
        """The record for which this name counts on a pad. A joined record keeps its own name."""
        if member := self.called(name):
            return member.records[0]
        joined = (record for member in self.members for record in member.records[1:])
        return next((record for record in joined if as_read(record.name) == as_read(name)), None)

    def free_name(self, name: str, own: Member | None = None) -> str:
        """The name, with a number added if a member other than `own` has it already."""
        taken = (member.name for member in self.members if member != own)
        return told_apart([name], taken, MAX_NAME_LENGTH)[0] if name else ""

    def check_invite(self, guest_id: str | None, invite: str) -> None:
        """Raises `WrongInvite` unless the guest is a member, or this invitation admits them."""
        own, shown = self.record_of(guest_id), invite.strip().lower().encode(errors="replace")
        if own and own.barred_from == self.invite:
            raise WrongInvite("You were removed from this club. Ask for a new link to rejoin it.")
        if not own and self.old_phones.get(guest_id or "") == self.invite:
            raise WrongInvite(_MOVED)
        if not (own and own.active) and not secrets.compare_digest(shown, self.invite.encode()):
            raise WrongInvite


def new_id() -> str:
    return secrets.token_hex(10)


def read_club(connection: Connection, club_id: str, hold: bool = False) -> Club:
    """Raises `NoSuchClub`. With `hold`, nobody else can change it until the transaction ends."""
    if not ID.fullmatch(club_id) or (hold and not hold_club(connection, club_id)):
        raise NoSuchClub
    club = connection.execute(select(clubs).where(clubs.c.id == club_id)).first()
    if club is None:
        raise NoSuchClub
    rows = connection.execute(
        select(*(members.c[name] for name in Record._fields), guests.c.name.label("guest_name"))
        .outerjoin(guests)
        .where(members.c.club_id == club_id)
        .order_by(members.c.joined_at, members.c.id)
    ).all()
    unnamed = {row.id: row.guest_name or "Member" for row in rows if row.guest_id and not row.name}
    records = [Record(*row[:-1])._replace(name=unnamed.get(row.id, row.name)) for row in rows]
    people = by_person(records)
    # A member has a better right to a name than someone who has left, and a name given to the
    # club than one that follows a guest's settings.
    by_right = sorted(people, key=lambda one: (not one.active, one.visitor, one.id in unnamed))
    apart = told_apart((one.name for one in by_right), letters=MAX_NAME_LENGTH)
    names = {one.id: name for one, name in zip(by_right, apart, strict=True)}
    everyone = [one._replace(name=names[one.id]) for one in people]
    moved = connection.execute(select(old_phones).where(old_phones.c.club_id == club_id))
    barred = {row.guest_id: row.barred_from for row in moved}
    rules = Rules.from_json(club.rules)
    return Club(club.id, club.name, rules, club.invite, club.season, everyone, barred, club.call)


def by_person(records: list[Record]) -> list[Member]:
    joined: dict[str | None, list[Record]] = defaultdict(list)
    for record in records:
        joined[record.joined_to].append(record)
    people = []
    for first in joined[None]:
        own = [first]
        for record in own:
            own += joined[record.id]
        people.append(Member(first.name or FORMER_MEMBER, tuple(own)))
    return people
