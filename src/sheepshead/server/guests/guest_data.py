"""What reaches all that a guest has: carrying it to another guest, erasing, and the download. A
change is one transaction, kept short since it holds up other writes."""

from collections.abc import Sequence

from sheepshead.game.failures import Conflict
from sheepshead.server.guests.directory import NewGuest
from sheepshead.server.guests.kept import Kept, Stores, delete_rows, hand_rows_on
from sheepshead.server.guests.own_tables import OWN_TABLES


class GuestData:
    def __init__(self, stores: Stores, by_features: Sequence[Kept]) -> None:
        """A feature comes after those that it builds on."""
        self._stores, self._database, self._guests = stores, stores.database, stores.guests
        self._kept = [OWN_TABLES, *by_features]
        self.tables = [table for kept in self._kept for table in kept.tables]
        self.worth_keeping = [
            table
            for kept in self._kept
            for table in kept.tables
            if table not in kept.not_worth_keeping
        ]

    def open_link(self, key: str, cookie: str | None) -> NewGuest | None:
        """The link's guest, with a new cookie, who now has the old cookie's games too."""
        guests = self._guests
        if guests.guest_of_link(key) and cookie and (caller := guests.find(cookie)):
            self._prepare(caller)

        def carry() -> NewGuest | None:
            new, old = guests.guest_of_link(key), cookie and guests.find(cookie)
            if new and old and old != new:
                self._merge(old, new)
            return guests.new_cookie(new) if new else None

        return self._database.atomically(carry)

    def erase(self, guest_id: str) -> None:
        def erase_all() -> None:
            if not self._guests.hold({guest_id}):
                return
            # Tables are held before clubs, as in a move. Then a feature goes before its base.
            for kept in (OWN_TABLES, *reversed(self._kept[1:])):
                if kept.erase:
                    kept.erase(self._stores, guest_id)
            with self._database.writing() as connection:
                for table in self.tables:
                    delete_rows(connection, table, guest_id)
            self._guests.erase(guest_id)

        self._database.atomically(erase_all)
        self._database.wipe_old_pages()

    def download(self, guest_id: str | None) -> dict[str, object]:
        data: dict[str, object] = {"profile": self._guests.profile(guest_id)}
        for kept in self._kept:
            data |= kept.sections(self._stores, guest_id or "")
        return data

    def _prepare(self, old: str) -> None:
        for kept in self._kept:
            if kept.before_merging:
                kept.before_merging(self._stores, old)

    def _merge(self, old: str, new: str) -> None:
        if not self._guests.hold({old, new}):
            raise Conflict
        for kept in self._kept[1:]:
            if kept.before_merging:
                kept.before_merging(self._stores, old)
        for kept in self._kept:
            if kept.merge:
                kept.merge(self._stores, old, new)
        with self._database.writing() as connection:
            for table in self.tables:
                hand_rows_on(connection, table, old, new)
        self._guests.merge(old, new)
