"""Guests in the database. Only a hash of each cookie token is kept."""

import hashlib
import secrets
import time
from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import bindparam, select

from sheepshead.guests.profile import Profile
from sheepshead.store.database import Database
from sheepshead.store.schema import guests, seats, tables

_BY_TOKEN = select(guests.c.id).where(guests.c.token_hash == bindparam("token_hash"))
_PROFILE = select(guests.c.name, guests.c.settings).where(guests.c.id == bindparam("guest_id"))


class NewGuest(NamedTuple):
    id: str
    token: str


class Directory:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(self) -> NewGuest:
        guest = NewGuest(secrets.token_hex(12), secrets.token_hex(32))
        row = {"id": guest.id, "token_hash": _hash(guest.token), "created_at": time.time()}
        with self._database.writing() as connection:
            connection.execute(guests.insert(), {**row, "name": "", "settings": {}})
        return guest

    def find(self, token: str) -> str | None:
        with self._database.reading() as connection:
            guest_id: str | None = connection.scalar(_BY_TOKEN, {"token_hash": _hash(token)})
        return guest_id

    def names(self, guest_ids: Iterable[str]) -> dict[str, str]:
        query = select(guests.c.id, guests.c.name).where(guests.c.id.in_(guest_ids))
        with self._database.reading() as connection:
            return {row.id: row.name for row in connection.execute(query)}

    def profile(self, guest_id: str) -> Profile:
        with self._database.reading() as connection:
            name, settings = connection.execute(_PROFILE, {"guest_id": guest_id}).one()
        return Profile(name=name, **settings)

    def update(self, guest_id: str, changes: Profile) -> Profile:
        """Stores only the fields that were given, so the rest keep following the defaults."""
        with self._database.writing() as connection:
            name, settings = connection.execute(_PROFILE, {"guest_id": guest_id}).one()
            settings |= changes.model_dump(exclude_unset=True)
            name = settings.pop("name", name)
            update = guests.update().where(guests.c.id == guest_id)
            connection.execute(update, {"name": name, "settings": settings})
        return Profile(name=name, **settings)

    def erase(self, guest_id: str) -> None:
        """Removes the guest, with its tables and all that hangs from them."""
        own = select(seats.c.table_id).where(seats.c.guest_id == guest_id)
        with self._database.writing() as connection:
            connection.execute(tables.delete().where(tables.c.id.in_(own)))
            connection.execute(guests.delete().where(guests.c.id == guest_id))


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
