"""Telling a browser that its guest was erased. One that was only signed out, or whose guest is not
in a restored backup, must keep the games and scores that it has not sent yet."""

from collections.abc import Mapping

from sqlalchemy import literal, select

from sheepshead.features.privacy.schema import erased_cookies
from sheepshead.server.guests.cookies import COOKIE_SECONDS
from sheepshead.server.guests.directory import hash_of
from sheepshead.server.guests.kept import Stores
from sheepshead.server.store.database import Database
from sheepshead.server.store.schema import guests, tokens


def note_erasing(stores: Stores, guest_id: str) -> None:
    now = literal(stores.database.now())
    first = select(guests.c.token_hash, now).where(guests.c.id == guest_id)
    later = select(tokens.c.hash, now).where(
        tokens.c.guest_id == guest_id, tokens.c.kind == "cookie"
    )
    # Signing the others out can make a later cookie the first as well.
    noting = erased_cookies.insert().from_select(["hash", "erased_at"], first.union(later))
    with stores.database.writing() as connection:
        connection.execute(noting)


def clear_expired(database: Database) -> int:
    """No browser has these cookies any more."""
    expired = erased_cookies.c.erased_at < database.now() - COOKIE_SECONDS
    with database.writing() as connection:
        return connection.execute(erased_cookies.delete().where(expired)).rowcount


class ErasedCookies:
    def __init__(self, stores: Stores) -> None:
        self._database = stores.database

    def among(self, offered: Mapping[str, str]) -> list[str]:
        """Given tokens by their cookies' names, gives the names of erased guests' cookies."""
        hashes = {name: hash_of(token) for name, token in offered.items()}
        query = select(erased_cookies.c.hash).where(erased_cookies.c.hash.in_(hashes.values()))
        with self._database.reading() as connection:
            erased = set(connection.scalars(query))
        return [name for name, hashed in hashes.items() if hashed in erased]
