"""Guests in the database. Only a hash of each cookie token is kept."""

import hashlib
import secrets
from collections.abc import Callable, Iterable, Set
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, select

from sheepshead.game.failures import Conflict
from sheepshead.server.guests.faces import NO_FACE
from sheepshead.server.guests.profile import Profile, ProfileChanges
from sheepshead.server.store.database import Database
from sheepshead.server.store.schema import guests, tokens

_HASHES = bindparam("hashes", expanding=True, type_=tokens.c.hash.type)
_BY_TOKENS = (
    select(guests.c.token_hash, guests.c.id)
    .where(guests.c.token_hash.in_(_HASHES))
    .union_all(
        select(tokens.c.hash, tokens.c.guest_id).where(
            tokens.c.hash.in_(_HASHES), tokens.c.kind == "cookie"
        )
    )
)
_NAMES = select(guests.c.id, guests.c.name).where(guests.c.id.in_(bindparam("ids", expanding=True)))
_NAMES_AND_FACES = _NAMES.add_columns(guests.c.settings["face"].as_string().label("face"))
_PROFILE = select(guests.c.name, guests.c.settings).where(guests.c.id == bindparam("guest_id"))


class NewGuest(NamedTuple):
    id: str
    token: str


class Directory:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.after_renaming: list[Callable[[str], object]] = []
        """Each is given the guest, in the transaction that changes a name."""

    def create(self) -> NewGuest:
        guest = NewGuest(secrets.token_hex(12), secrets.token_hex(32))
        row = {
            "id": guest.id,
            "token_hash": hash_of(guest.token),
            "created_at": self._database.now(),
        }
        with self._database.writing() as connection:
            connection.execute(guests.insert(), {**row, "name": "", "settings": {}})
        return guest

    def find(self, token: str) -> str | None:
        return self.find_any([token]).get(token)

    def find_any(self, offered: Iterable[str]) -> dict[str, str]:
        """The guest of each of these cookie tokens that has one."""
        by_hash = {hash_of(token): token for token in offered}
        with self._database.reading() as connection:
            found = connection.execute(_BY_TOKENS, {"hashes": list(by_hash)})
            return {by_hash[hashed]: guest_id for hashed, guest_id in found}

    def names(self, guest_ids: Iterable[str]) -> dict[str, str]:
        with self._database.reading() as connection:
            return {
                row.id: row.name for row in connection.execute(_NAMES, {"ids": list(guest_ids)})
            }

    def names_and_faces(self, guest_ids: Iterable[str]) -> tuple[dict[str, str], dict[str, str]]:
        """Each by guest. Only those who have chosen a face are among the faces."""
        with self._database.reading() as connection:
            rows = connection.execute(_NAMES_AND_FACES, {"ids": list(guest_ids)}).all()
        faces = {row.id: row.face for row in rows if row.face not in (None, NO_FACE)}
        return {row.id: row.name for row in rows}, faces

    def profile(self, guest_id: str | None) -> Profile:
        """Someone with no cookie has the defaults."""
        if guest_id is None:
            return Profile()
        with self._database.reading() as connection:
            name, settings = _stored_profile(connection, guest_id)
        return Profile(name=name, **settings)

    def update(self, guest_id: str, changes: ProfileChanges) -> Profile:
        """Stores only the fields that were given, so the rest keep following the defaults."""
        with self._database.writing() as connection:
            # Takes the row's lock, so that two changes at once both last.
            connection.execute(
                guests.update().where(guests.c.id == guest_id).values(name=guests.c.name)
            )
            before, settings = _stored_profile(connection, guest_id)
            settings |= changes.applied_to(Profile(**settings))
            name = settings.pop("name", before)
            update = guests.update().where(guests.c.id == guest_id)
            connection.execute(update, {"name": name, "settings": settings})
            for call in self.after_renaming if name != before else ():
                call(guest_id)
        return Profile(name=name, **settings)

    def new_link_key(self, guest_id: str) -> str:
        """A key that gives another browser this guest. Any earlier key stops working."""
        earlier = tokens.delete().where(tokens.c.guest_id == guest_id, tokens.c.kind == "link")
        with self._database.writing() as connection:
            connection.execute(earlier)
            return _new_token(connection, guest_id, "link")

    def has_link_key(self, guest_id: str) -> bool:
        query = select(tokens.c.hash).where(tokens.c.guest_id == guest_id, tokens.c.kind == "link")
        with self._database.reading() as connection:
            return connection.scalar(query) is not None

    def guest_of_link(self, key: str) -> str | None:
        query = select(tokens.c.guest_id).where(
            tokens.c.hash == hash_of(key), tokens.c.kind == "link"
        )
        with self._database.reading() as connection:
            guest_id: str | None = connection.scalar(query)
        return guest_id

    def new_cookie(self, guest_id: str) -> NewGuest:
        with self._database.writing() as connection:
            return NewGuest(guest_id, _new_token(connection, guest_id, "cookie"))

    def keep_only_cookie(self, guest_id: str, token: str) -> None:
        """The guest's other cookies stop working."""
        later = tokens.delete().where(tokens.c.guest_id == guest_id, tokens.c.kind == "cookie")
        with self._database.writing() as connection:
            connection.execute(later)
            first = guests.update().where(guests.c.id == guest_id)
            connection.execute(first, {"token_hash": hash_of(token)})

    def hold(self, guest_ids: Set[str]) -> bool:
        """Until the transaction ends, nobody else can merge, erase or seat these guests. False
        if one has just gone."""
        query = select(guests.c.id).where(guests.c.id.in_(guest_ids)).order_by(guests.c.id)
        with self._database.writing() as connection:
            return set(connection.scalars(query.with_for_update())) == guest_ids

    def merge(self, old: str, new: str) -> None:
        """The old guest's cookies and private link become the new one's, as do its finished
        lessons, and its name and face if the new one has none. Then it goes."""
        with self._database.writing() as connection:
            self._take_name_face_and_lessons(old, new)
            connection.execute(tokens.update().where(tokens.c.guest_id == old), {"guest_id": new})
            if first := connection.scalar(select(guests.c.token_hash).where(guests.c.id == old)):
                connection.execute(
                    tokens.insert(), {"hash": first, "guest_id": new, "kind": "cookie"}
                )
            connection.execute(guests.delete().where(guests.c.id == old))

    def erase(self, guest_id: str) -> None:
        with self._database.writing() as connection:
            connection.execute(guests.delete().where(guests.c.id == guest_id))

    def _take_name_face_and_lessons(self, old: str, new: str) -> None:
        before, after = self.profile(old), self.profile(new)
        if before.name and not after.name:
            self.update(new, ProfileChanges(name=before.name))
        if before.face != NO_FACE and after.face == NO_FACE:
            self.update(new, ProfileChanges(face=before.face))
        for lesson in before.lessons_done:
            self.update(new, ProfileChanges(lesson_done=lesson))


def _stored_profile(connection: Connection, guest_id: str) -> tuple[str, dict[str, Any]]:
    row = connection.execute(_PROFILE, {"guest_id": guest_id}).first()
    if row is None:
        raise Conflict("The guest has just been erased.")
    return row.name, row.settings


def _new_token(connection: Connection, guest_id: str, kind: str) -> str:
    token = secrets.token_hex(20)
    connection.execute(
        tokens.insert(), {"hash": hash_of(token), "guest_id": guest_id, "kind": kind}
    )
    return token


def hash_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
