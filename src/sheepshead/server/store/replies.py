"""Doing a request once, however often it is sent."""

from collections.abc import Callable
from hashlib import sha256
from typing import NamedTuple, TypeVar, cast

from sqlalchemy import select

from sheepshead.rules.errors import MalformedInput
from sheepshead.server.store.database import Database
from sheepshead.server.store.schema import guests, replies

Reply = TypeVar("Reply")


class RequestKey(NamedTuple):
    key: str
    body: str
    """The same text for bodies that mean the same."""


def once(
    database: Database, guest_id: str, key: RequestKey | None, work: Callable[[], Reply]
) -> Reply:
    """Does the work in one transaction, unless this guest has used the key before. Either way it
    gives the first reply. That must be JSON, and name nobody else, since they may be erased."""
    guest = select(guests.c.id).where(guests.c.id == guest_id)

    def work_unless_done() -> Reply:
        with database.writing() as connection:
            # The guest is held before anything else, as when erasing, so the two cannot deadlock.
            exists = connection.scalar(guest.with_for_update(read=True, key_share=True))
            if not (key and exists):
                return work()
            key_hash, body_hash = map(_hash, key)
            this = (replies.c.guest_id == guest_id) & (replies.c.key_hash == key_hash)
            if earlier := connection.execute(select(replies).where(this)).first():
                if earlier.body_hash and earlier.body_hash != body_hash:
                    raise MalformedInput(
                        "That Idempotency-Key was used with another body. Send this with a new one."
                    )
                return cast(Reply, earlier.reply)
            # The key goes in first, so that the same request at another server waits here.
            row = {"guest_id": guest_id, "key_hash": key_hash, "body_hash": body_hash}
            connection.execute(replies.insert(), {**row, "created_at": database.now()})
            reply = work()
            connection.execute(replies.update().where(this), {"reply": reply})
            return reply

    return database.atomically(work_unless_done)


def _hash(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()
