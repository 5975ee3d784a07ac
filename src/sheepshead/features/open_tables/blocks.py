"""Who will not sit with whom. A block is one guest's, and keeps both apart."""

import secrets
from collections import Counter
from collections.abc import Collection

from sqlalchemy import bindparam, exists, func, select

from sheepshead.features.open_tables.schema import blocks
from sheepshead.game.refusals import TooMany
from sheepshead.game.views.fields import Sent
from sheepshead.server.store.database import Database

MAX_BLOCKS = 200

_b, _OTHERS = blocks.c, bindparam("others", expanding=True, type_=blocks.c.guest_id.type)
_BLOCKED = select(_b.blocked_id).where(_b.guest_id == bindparam("one"), _b.blocked_id.in_(_OTHERS))
_EITHER_WAY = _BLOCKED.union_all(
    select(_b.guest_id).where(_b.blocked_id == bindparam("one"), _b.guest_id.in_(_OTHERS))
)


class Block(Sent):
    key: str
    name: str
    """As it was when they were blocked."""
    since: float


class Blocks:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, guest_id: str) -> list[Block]:
        """The newest first."""
        own = select(_b.key, _b.name, _b.since).where(_b.guest_id == guest_id)
        with self._database.reading() as connection:
            rows = connection.execute(own.order_by(_b.since.desc(), _b.key))
            return [Block(key=key, name=name, since=since) for key, name, since in rows]

    def add(self, guest_id: str, other: str, name: str) -> Block:
        """Gives the block that is there already, if any. Raises `TooMany`."""
        own = _b.guest_id == guest_id
        with self._database.writing() as connection:
            same = select(_b.key, _b.name, _b.since).where(own, _b.blocked_id == other)
            if row := connection.execute(same).first():
                return Block(key=row.key, name=row.name, since=row.since)
            if connection.execute(select(func.count()).where(own)).scalar_one() >= MAX_BLOCKS:
                raise TooMany(
                    f"You have blocked {MAX_BLOCKS} players, which is the limit. Unblock one first."
                )
            block = Block(key=secrets.token_hex(6), name=name, since=self._database.now())
            connection.execute(blocks.insert(), {"guest_id": guest_id, "blocked_id": other} | block)
        return block

    def remove(self, guest_id: str, key: str) -> None:
        with self._database.writing() as connection:
            connection.execute(blocks.delete().where(_b.guest_id == guest_id, _b.key == key))

    def kept_from(self, guest_id: str, others: Collection[str]) -> set[str]:
        """Those of the others who have blocked the guest, or whom the guest has."""
        with self._database.reading() as connection:
            return set(connection.scalars(_EITHER_WAY, {"one": guest_id, "others": list(others)}))

    def times_blocked(self) -> Counter[str]:
        """By guest, how many others have blocked them. It reads every block."""
        counts = select(_b.blocked_id, func.count()).group_by(_b.blocked_id)
        with self._database.reading() as connection:
            return Counter(dict(connection.execute(counts).all()))

    def merge(self, old: str, new: str) -> None:
        """Blocks by and of the old guest pass to the new one, even beyond the limit."""
        held = blocks.alias()
        with self._database.writing() as connection:
            both = (old, new)
            between = blocks.delete().where(_b.guest_id.in_(both), _b.blocked_id.in_(both))
            connection.execute(between)
            for side, far in (("guest_id", "blocked_id"), ("blocked_id", "guest_id")):
                twice = exists().where(held.c[side] == new, held.c[far] == _b[far])
                connection.execute(blocks.update().where(_b[side] == old, ~twice), {side: new})
