"""The stored links that give members their places back. The caller of a write holds the club."""

import secrets
from hashlib import sha256
from typing import NamedTuple

from sqlalchemy import Connection, select

from sheepshead.features.clubs.club import Club, Member, Record, read_club
from sheepshead.features.clubs.schema import place_links

LINK_HOURS = 24

_links = place_links.c


class Link(NamedTuple):
    hash: str
    member_id: str
    maker_id: str | None
    """A record of whoever made it, or None for the site's host."""
    runs: bool
    made_at: float
    used: bool

    def has_run_out(self, now: float) -> bool:
        """Also when the clock has been set far back."""
        return abs(now - self.made_at) >= LINK_HOURS * 60 * 60


_COLUMNS = [_links[name] for name in Link._fields]


def make(
    connection: Connection, club: Club, member: Member, maker: Record | None, runs: bool, now: float
) -> str:
    """Gives the link's path. It replaces the member's earlier links, but only the host can replace
    the host's, or whoever stole a phone that runs the club could keep its owner out."""
    earlier = place_links.delete().where(_links.member_id.in_(member.record_ids))
    connection.execute(earlier.where(_links.maker_id.is_not(None)) if maker else earlier)
    key = secrets.token_hex(20)
    link = Link(_hash(key), member.id, maker.id if maker else None, runs, now, used=False)
    connection.execute(place_links.insert(), {**link._asdict(), "club_id": club.id})
    return f"/clubs/{club.id}/back#{key}"


def find(connection: Connection, club: Club, key: str) -> Link | None:
    query = select(*_COLUMNS).where(_links.club_id == club.id, _links.hash == _hash(key))
    row = connection.execute(query).first()
    return Link(*row) if row else None


def use_up(connection: Connection, link: Link, record_ids: list[str]) -> None:
    """Every other link for these records goes too, and every link that their phones made."""
    theirs = _links.member_id.in_(record_ids) | _links.maker_id.in_(record_ids)
    connection.execute(place_links.delete().where(theirs, _links.hash != link.hash))
    connection.execute(place_links.update().where(_links.hash == link.hash), {"used": True})


def drop_the_dead(connection: Connection, club_id: str) -> None:
    """Deletes each link whose member has gone, or whose maker no longer runs the club."""
    unused = select(*_COLUMNS).where(_links.club_id == club_id, ~_links.used)
    if waiting := [Link(*row) for row in connection.execute(unused)]:
        club = read_club(connection, club_id)
        makers = {None, *(phone.id for member in club.runners for phone in member.phones)}
        dead = [
            link.hash
            for link in waiting
            if link.maker_id not in makers or not club.owners[link.member_id].active
        ]
        connection.execute(place_links.delete().where(_links.hash.in_(dead)))


def _hash(key: str) -> str:
    return sha256(key.strip().lower().encode(errors="replace")).hexdigest()
