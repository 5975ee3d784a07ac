"""Who is present at tables of friends. A guest is noted in memory, and the notes of the whole
server are written together, so that being there costs a move nothing."""

import threading
from collections.abc import Collection

from cachetools import LRUCache

from sheepshead.game.clock import Clock
from sheepshead.game.model.waiting import has_waited
from sheepshead.server.store.seats import NOTICE_SECONDS, Seats, is_recent

_MAX_NOTED = 20_000


class Attendance:
    """Any thread may use it."""

    def __init__(self, seats: Seats, clock: Clock) -> None:
        self._seats, self._now = seats, clock
        self._noted_at: LRUCache[tuple[str, str], float] = LRUCache(_MAX_NOTED)
        self._unwritten: dict[tuple[str, str], float] = {}
        """By table and guest, when the guest was seen."""
        self._lock, self._writing = threading.Lock(), threading.Lock()

    def note(self, table_id: str, guest_id: str) -> None:
        """The guest is here now. Other servers know after the next `write`."""
        place, now = (table_id, guest_id), self._now()
        with self._lock:
            if has_waited(NOTICE_SECONDS, self._noted_at.get(place, 0), now):
                self._noted_at[place] = self._unwritten[place] = now

    def write(self) -> None:
        """Call it outside any transaction. If it raises `Unavailable`, the notes are kept."""
        with self._writing:
            if notes := self._notes():
                self._seats.notice_all(notes)
                with self._lock:
                    self._unwritten = dict(self._unwritten.items() - notes.items())

    def present(self, table_ids: Collection[str]) -> dict[str, set[str]]:
        """The guests at each of these tables whom any server has seen lately."""
        # The notes are taken first, since one that is written meanwhile is then in the database.
        notes = self._notes()
        present, now = self._seats.present(table_ids), self._now()
        for (table_id, guest_id), seen_at in notes.items():
            if table_id in present and is_recent(seen_at, now):
                present[table_id].add(guest_id)
        return present

    def _notes(self) -> dict[tuple[str, str], float]:
        with self._lock:
            return self._unwritten.copy()
