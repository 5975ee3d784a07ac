"""Short codes, which are shown on one device and typed on another. Only their hashes are kept."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from cachetools import TTLCache
from sqlalchemy import select

from sheepshead.features.keeping.expiry import has_run_out
from sheepshead.features.keeping.schema import codes
from sheepshead.game.failures import Unavailable
from sheepshead.game.refusals import TooMany
from sheepshead.server.guests.directory import hash_of
from sheepshead.server.limits import MAX_KEYS
from sheepshead.server.store.database import Database

ALPHABET = "23456789ACDEFGHJKMNPQRTVWXY"
"""No two are easily taken for each other."""
LENGTH = 8
MAX_CODES = 5
"""For a guest. An earlier one stays good, so a request that is sent twice spoils neither."""
MAX_WRONG_CODES = 20
WRONG_CODES_SECONDS = 10 * 60
_MISREADINGS = str.maketrans("BSZ", "852")


class Codes:
    def __init__(self, database: Database) -> None:
        self._database = database

    def make(self, guest_id: str) -> str:
        def store() -> str:
            code = "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))
            now = self._database.now()
            own = select(codes.c.hash).where(codes.c.guest_id == guest_id)
            surplus = own.order_by(codes.c.made_at.desc()).offset(MAX_CODES - 1)
            with self._database.writing() as connection:
                connection.execute(codes.delete().where(has_run_out(codes, now)))
                connection.execute(codes.delete().where(codes.c.hash.in_(surplus)))
                row = {"hash": _hash_of_code(code), "guest_id": guest_id, "made_at": now}
                connection.execute(codes.insert(), row)
            return f"{code[: LENGTH // 2]}-{code[LENGTH // 2 :]}"

        return self._database.atomically(store)

    def take(self, typed: str, caller: str | None, marks: Sequence[str]) -> bool:
        """Uses the code up, and says whether it was good. `marks` are secrets of the caller's, by
        any of which it may ask again. A guest's own code is good, and is not used up."""
        this = (codes.c.hash == _hash_of_code(typed)) & ~has_run_out(codes, self._database.now())
        hashes = [hash_of(mark) for mark in marks] or [secrets.token_hex()]
        if (owner := self.guest_of(typed)) is None:
            return False
        if owner == caller:
            with self._database.reading() as connection:
                return connection.scalar(select(codes.c.hash).where(this)) is not None
        free = codes.c.taker_hash.is_(None) | codes.c.taker_hash.in_(hashes)
        with self._database.writing() as connection:
            taking = codes.update().where(this, free).values(taker_hash=hashes[0])
            return bool(connection.execute(taking).rowcount)

    def would_open(self, typed: str, caller: str, marks: Sequence[str]) -> str | None:
        """The guest, if `take` would now find the code good. It uses nothing up."""
        query = select(codes.c.guest_id).where(
            codes.c.hash == _hash_of_code(typed),
            ~has_run_out(codes, self._database.now()),
            codes.c.taker_hash.is_(None)
            | codes.c.taker_hash.in_([hash_of(mark) for mark in marks])
            | (codes.c.guest_id == caller),
        )
        with self._database.reading() as connection:
            guest_id: str | None = connection.scalar(query)
        return guest_id

    def guest_of(self, typed: str) -> str | None:
        """Whether or not the code is still good."""
        query = select(codes.c.guest_id).where(codes.c.hash == _hash_of_code(typed))
        with self._database.reading() as connection:
            guest_id: str | None = connection.scalar(query)
        return guest_id

    def cancel(self, guest_id: str, cookie: str) -> None:
        """One that this cookie has used is left, so that its request can be sent again."""
        others = codes.c.taker_hash.is_distinct_from(hash_of(cookie))
        with self._database.writing() as connection:
            connection.execute(codes.delete().where(codes.c.guest_id == guest_id, others))


class WrongCodes:
    """The limit on guessing, for each address at this server. Use it only in the event loop."""

    def __init__(self, timer: Callable[[], float]) -> None:
        # A count is changed in place, so that its ten minutes run from the first try.
        self._counts: TTLCache[str, list[int]] = TTLCache(MAX_KEYS, WRONG_CODES_SECONDS, timer)

    @contextmanager
    def trying(self, address: str) -> Iterator[None]:
        """The try counts as wrong until the block ends well, so many at once gain nothing."""
        count = self._counts.setdefault(address, [0])
        if count[0] >= MAX_WRONG_CODES:
            raise TooMany(
                f"{MAX_WRONG_CODES} wrong codes have been typed from this address. "
                "Wait ten minutes, and then use a new code."
            )
        count[0] += 1
        try:
            yield
        except Unavailable:
            count[0] -= 1
            raise
        count[0] -= 1


def _hash_of_code(typed: str) -> str:
    return hash_of("".join(filter(str.isalnum, typed)).upper().translate(_MISREADINGS))
