"""Whom a guest has muted. It holds at every table, and the other is never told."""

import secrets

from sqlalchemy import Select, select

from sheepshead.features.talk.schema import mutes
from sheepshead.server.store.database import Database

MAX_MUTED = 500
"""Beyond this, the earliest is forgotten."""
_own = mutes.alias()


def muted_by(database: Database, guest_id: str) -> set[str]:
    others = select(mutes.c.guest_id).where(mutes.c.is_muted, mutes.c.id.in_(_made_by(guest_id)))
    with database.reading() as connection:
        # A merge can make the two one guest.
        return set(connection.scalars(others)) - {guest_id}


def set_muted(database: Database, guest_id: str, other: str, muted: bool) -> None:
    own = _made_by(guest_id)
    same = select(mutes.c.id).where(mutes.c.is_muted, mutes.c.guest_id == other)
    with database.writing() as connection:
        gone = list(connection.scalars(same.where(mutes.c.id.in_(own))))
        if muted:
            row = {"id": secrets.token_hex(10), "made_at": database.now()}
            pair = [
                {**row, "guest_id": each, "is_muted": each == other} for each in (guest_id, other)
            ]
            connection.execute(mutes.insert(), pair)
        connection.execute(mutes.delete().where(mutes.c.id.in_(gone)))
        earliest = own.order_by(_own.c.made_at.desc()).offset(MAX_MUTED)
        connection.execute(mutes.delete().where(mutes.c.id.in_(earliest)))


def erase(database: Database, guest_id: str) -> None:
    """Both rows of each pair that the guest is in."""
    either = select(_own.c.id).where(_own.c.guest_id == guest_id)
    with database.writing() as connection:
        connection.execute(mutes.delete().where(mutes.c.id.in_(either)))


def _made_by(guest_id: str) -> Select[tuple[str]]:
    return select(_own.c.id).where(_own.c.guest_id == guest_id, ~_own.c.is_muted)
