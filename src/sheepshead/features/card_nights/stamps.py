"""Telling that a night has not changed, without working out its view."""

from hashlib import sha256

from sqlalchemy import Connection, select

from sheepshead.features.card_nights.night import Night
from sheepshead.features.card_nights.schema import kept_apart, night_people, night_tables
from sheepshead.features.clubs.schema import clubs, members
from sheepshead.features.pads.schema import pad_players, pads
from sheepshead.server.build import build
from sheepshead.server.store.schema import guests

_members, _chairs, _said = members.c, pad_players.c, night_people.c
_PADS = select(night_tables.c.pad_id)


def stamp_of(connection: Connection, night: Night, viewer: str | None, now: float) -> str:
    """A digest of the rows that the view is made from. Take it before the view, so that a change
    between the two is only sent twice, and never missed."""
    its_pads = _PADS.where(night_tables.c.night_id == night.id)
    queries = (
        select(clubs.c.name).where(clubs.c.id == night.club_id),
        select(_members.id, _members.guest_id, _members.name, guests.c.name)
        .add_columns(_members.active, _members.runs, _members.joined_to, _members.visitor)
        .outerjoin_from(members, guests)
        .where(_members.club_id == night.club_id)
        .order_by(_members.id),
        # These two kinds of row are replaced, and never edited.
        select(_said.id).where(_said.night_id == night.id).order_by(_said.id),
        select(kept_apart.c.id).where(kept_apart.c.club_id == night.club_id).order_by("id"),
        select(pads.c.id, pads.c.version).where(pads.c.id.in_(its_pads)).order_by(pads.c.id),
        # A name that is no member's can be erased or claimed with no new version of its pad.
        select(_chairs.pad_id, _chairs.chair, _chairs.name)
        .where(_chairs.pad_id.in_(its_pads), _chairs.member_id.is_(None))
        .order_by(_chairs.pad_id, _chairs.chair),
    )
    rows = [list(map(tuple, connection.execute(query).all())) for query in queries]
    facts = build(), viewer, night, night.is_tonight(now), rows
    return sha256(repr(facts).encode()).hexdigest()[:20]
