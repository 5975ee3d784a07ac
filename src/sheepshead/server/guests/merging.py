"""Changes that reach all that a guest has: carrying it to another guest, and erasing. Each is
one transaction, kept short since it holds up other writes."""

from dataclasses import dataclass
from functools import partial

from sheepshead.features.clubs.service import Clubs
from sheepshead.features.daily.days import Days
from sheepshead.features.daily.service import Daily
from sheepshead.features.history.past_hands import PastHands
from sheepshead.features.pads.service import Pads
from sheepshead.features.puzzles.service import Puzzles
from sheepshead.game.commands import seating
from sheepshead.server.guests.directory import Directory, NewGuest
from sheepshead.server.store.database import Database
from sheepshead.server.store.failures import Conflict
from sheepshead.server.tables.service import Tables


@dataclass(frozen=True)
class Merging:
    database: Database
    guests: Directory
    tables: Tables
    past: PastHands

    def open_link(self, key: str, cookie: str | None) -> NewGuest | None:
        """The link's guest, with a new cookie, who now has the old cookie's games too."""
        if self.guests.guest_of_link(key) and cookie and (caller := self.guests.find(cookie)):
            self._warm_up(caller)

        def carry() -> NewGuest | None:
            new, old = self.guests.guest_of_link(key), cookie and self.guests.find(cookie)
            if new and old and old != new:
                if not self.guests.hold({old, new}):
                    raise Conflict
                self.past.catch_up(old)
                for table_id in self._tables_of(old):
                    self.tables.change(table_id, partial(seating.merge, old=old, new=new), new)
                Clubs(self.database).merge(old, new)
                Pads(self.database).merge(old, new)
                Puzzles(self.database).merge(old, new)
                self._daily.merge(old, new)
                self.guests.merge(old, new)
            return self.guests.new_cookie(new) if new else None

        return self.database.atomically(carry)

    def erase(self, guest_id: str) -> None:
        """Friends keep the hands that they shared, with no name on them."""

        def leave_and_go() -> None:
            if not self.guests.hold({guest_id}):
                return
            name, clubs = self.guests.profile(guest_id).name, Clubs(self.database)
            for table_id in self.tables.seats.shared_by(guest_id):
                self.tables.change(table_id, partial(seating.leave, guest_id=guest_id), guest_id)
            Pads(self.database).erase(guest_id, name, clubs.ever_joined(guest_id))
            clubs.erase(guest_id)
            self._daily.erase(guest_id)
            self.guests.erase(guest_id)

        self.database.atomically(leave_and_go)
        self.database.wipe_old_pages()

    @property
    def _daily(self) -> Daily:
        return Daily(Days(self.database), self.tables)

    def _warm_up(self, guest_id: str) -> None:
        self.past.catch_up(guest_id)
        for table_id in self._tables_of(guest_id):
            self.tables.load(table_id)

    def _tables_of(self, guest_id: str) -> list[str]:
        seats = self.tables.seats
        return sorted({*seats.tables_of(guest_id, practice=True), *seats.shared_by(guest_id)})
