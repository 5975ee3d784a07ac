"""A club and its members, as read from the database."""

import re
import secrets
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Connection, select

from sheepshead.guests.names import as_read, told_apart
from sheepshead.guests.profile import MAX_NAME_LENGTH
from sheepshead.rules.options import Rules
from sheepshead.store.schema import clubs, guests, members
from sheepshead.store.standings import hold_club
from sheepshead.tables.refusals import Illegal, NotFound, NotHost, WrongInvite

FORMER_MEMBER = "Former member"
ID = re.compile(r"[0-9a-f]{20}")


class NoSuchClub(NotFound):
    def __init__(self, detail: str = "You are not a member of such a club.") -> None:
        super().__init__(detail)


class Member(NamedTuple):
    id: str
    guest_id: str | None
    name: str
    """Told apart from the others'."""
    active: bool
    runs: bool
    barred_from: str | None


@dataclass(frozen=True)
class Club:
    id: str
    name: str
    rules: Rules
    invite: str
    season: int
    everyone: list[Member]
    """Former members too, in the order that they first joined."""

    @property
    def members(self) -> list[Member]:
        return [member for member in self.everyone if member.active]

    def record_of(self, guest_id: str | None) -> Member | None:
        return next((one for one in self.everyone if guest_id and one.guest_id == guest_id), None)

    def member(self, guest_id: str | None) -> Member:
        own = self.record_of(guest_id)
        if own and own.active:
            return own
        if own and own.barred_from:
            raise NoSuchClub("You were removed from this club. Ask for a new link to rejoin it.")
        raise NoSuchClub

    def runner(self, guest_id: str | None) -> Member:
        if not (own := self.member(guest_id)).runs:
            raise NotHost("Only whoever runs the club may do that.")
        return own

    def with_key(self, key: str) -> Member:
        for member in self.members:
            if member.id == key:
                return member
        raise Illegal("That person is no longer in the club.")

    def called(self, name: str) -> Member | None:
        return next((one for one in self.members if as_read(one.name) == as_read(name)), None)

    def check_invite(self, guest_id: str | None, invite: str) -> None:
        own, shown = self.record_of(guest_id), invite.strip().lower().encode(errors="replace")
        if own and own.barred_from == self.invite:
            raise WrongInvite("You were removed from this club. Ask for a new link to rejoin it.")
        if not (own and own.active) and not secrets.compare_digest(shown, self.invite.encode()):
            raise WrongInvite


def new_id() -> str:
    return secrets.token_hex(10)


def read_club(connection: Connection, club_id: str, hold: bool = False) -> Club:
    """With `hold`, nobody else can change it until the transaction ends."""
    if not ID.fullmatch(club_id) or (hold and not hold_club(connection, club_id)):
        raise NoSuchClub
    club = connection.execute(select(clubs).where(clubs.c.id == club_id)).first()
    if club is None:
        raise NoSuchClub
    rows = connection.execute(
        select(members, guests.c.name.label("guest_name"))
        .outerjoin(guests)
        .where(members.c.club_id == club_id)
        .order_by(members.c.joined_at, members.c.id)
    ).all()
    # A member has a better right to a name than someone who has left.
    by_right = sorted(rows, key=lambda row: not row.active)
    typed = (
        row.name or row.guest_name or ("Member" if row.guest_id else FORMER_MEMBER)
        for row in by_right
    )
    apart = told_apart(typed, letters=MAX_NAME_LENGTH)
    names = {row.id: name for row, name in zip(by_right, apart, strict=True)}
    everyone = [
        Member(row.id, row.guest_id, names[row.id], row.active, row.runs, row.barred_from)
        for row in rows
    ]
    return Club(club.id, club.name, Rules.from_json(club.rules), club.invite, club.season, everyone)
