"""What reaches all that a guest has: carrying it to another guest, erasing, and the download.

A merge or an erasing does its bulky part in slices, and ends with one short transaction. The guest
lasts until that commits, so one that is cut off loses nothing, and asking again finishes it."""

import secrets
from collections.abc import Callable, Generator, Sequence, Set
from functools import partial

from sheepshead.game.failures import Conflict
from sheepshead.server.guests import own_tables
from sheepshead.server.guests.directory import NewGuest
from sheepshead.server.guests.kept import Kept, Stores, delete_rows, hand_rows_on
from sheepshead.server.streaming import json_object
from sheepshead.server.workers.slices import Slices, all_at_once


class GuestData:
    def __init__(
        self,
        stores: Stores,
        by_features: Sequence[Kept],
        hear: Callable[[str], None] = lambda _: None,
    ) -> None:
        """A feature comes after those that it builds on. `hear` wakes a table's sockets."""
        self._hear = hear
        self._stores, self._database, self._guests = stores, stores.database, stores.guests
        self._kept = [own_tables.OWN_TABLES, *by_features]
        self.tables = [table for kept in self._kept for table in kept.tables]
        self.worth_keeping = [
            table
            for kept in self._kept
            for table in kept.tables
            if table not in kept.not_worth_keeping
        ]

    def open_link(self, key: str, cookie: str | None) -> Slices[NewGuest | None]:
        return self.carry(lambda: self._guests.guest_of_link(key), cookie)

    def carry(self, whose: Callable[[], str | None], cookie: str | None) -> Slices[NewGuest | None]:
        """The guest that `whose` gives, with a new cookie, who now has the old cookie's games too.
        It is asked again at the last step, as a link or a passkey may have been stopped by then."""

        def both() -> tuple[str | None, str | None]:
            return cookie and self._guests.find(cookie), whose()

        done = {}
        old, new = both()
        if old and new and old != new:
            yield from self._before_merging(old)
            done[old, new] = yield from own_tables.hand_most_on(self._stores, old, new)

        def finish() -> NewGuest | None:
            old, new = both()
            if cookie and old and new and old != new:
                self._keep_shut_out(old, new, cookie)
                self._merge(old, new, done.get((old, new), set()))
            return self._guests.new_cookie(new) if new else None

        return self._database.atomically(finish)

    def sign_out_others(self, guest_id: str, cookie: str) -> None:
        """Only this cookie is left to the guest, or none if it is another guest's. The caller holds
        the guest."""
        with self._database.writing() as connection:
            own = self._guests.find(cookie) == guest_id
            self._guests.keep_only_cookie(guest_id, cookie if own else secrets.token_hex())
            for kept in self._kept:
                if kept.sign_out:
                    kept.sign_out(self._stores, guest_id, cookie)
            # A socket looks at its cookie again whenever it is told to read the log.
            table_ids = self._stores.tables.seats.tables_of(guest_id, practice=True)
            self._database.notify(connection, table_ids)
            for table_id in table_ids:
                self._database.once_committed(partial(self._hear, table_id))

    def erase(self, guest_id: str) -> Slices[None]:
        done = yield from own_tables.leave_most(self._stores, guest_id)
        for kept in reversed(self._kept):
            if kept.before_erasing:
                yield from kept.before_erasing(self._stores, guest_id)

        def erase_the_rest() -> None:
            if not self._guests.hold({guest_id}):
                return
            # Tables are held before clubs, as in a move. Then a feature goes before its base.
            own_tables.leave_the_rest(self._stores, guest_id, done)
            for kept in reversed(self._kept):
                if kept.erase:
                    kept.erase(self._stores, guest_id)
            with self._database.writing() as connection:
                for table in self.tables:
                    delete_rows(connection, table, guest_id)
            self._guests.erase(guest_id)

        self._database.atomically(erase_the_rest)
        self._database.wipe_old_pages()

    def download(self, guest_id: str | None) -> Generator[bytes, None, None]:
        """One JSON object, in pieces."""
        sections: dict[str, object] = {"profile": self._guests.profile(guest_id)}
        for kept in self._kept:
            sections |= kept.sections(self._stores, guest_id or "")
        yield from json_object(sections)

    def _keep_shut_out(self, old: str, new: str, cookie: str) -> None:
        if not self._guests.hold({old, new}):
            raise Conflict
        for one, other in ((old, new), (new, old)):
            checks = (kept.shuts_out for kept in self._kept if kept.shuts_out)
            if any(shuts_out(self._stores, one, other) for shuts_out in checks):
                self.sign_out_others(one, cookie)

    def _before_merging(self, old: str) -> Slices[None]:
        for kept in self._kept:
            if kept.before_merging:
                yield from kept.before_merging(self._stores, old)

    def _merge(self, old: str, new: str, tables_done: Set[str]) -> None:
        if not self._guests.hold({old, new}):
            raise Conflict
        all_at_once(self._before_merging(old))
        own_tables.hand_the_rest_on(self._stores, old, new, tables_done)
        for kept in self._kept:
            if kept.merge:
                kept.merge(self._stores, old, new)
        with self._database.writing() as connection:
            for table in self.tables:
                hand_rows_on(connection, table, old, new)
        self._guests.merge(old, new)
