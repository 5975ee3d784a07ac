"""Load a table, decide, append. No process owns a table: the log's key settles every race."""

import re
import secrets
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeAlias

from cachetools import TTLCache

from sheepshead.formats.records import to_record
from sheepshead.game.commands import playing, timeouts
from sheepshead.game.failures import Conflict, Unavailable
from sheepshead.game.model.entries import MOVES, Acted, Entry, Seated, read_entry
from sheepshead.game.model.rows import FinishedHand
from sheepshead.game.model.steps import Step, first_steps, step_from, unfold
from sheepshead.game.model.table import Table
from sheepshead.game.refusals import NoSuchTable, Stale
from sheepshead.server.store.database import Database
from sheepshead.server.store.log import Append, Consequence, Log
from sheepshead.server.store.seats import NOTICE_SECONDS, Seats
from sheepshead.server.tables.table_cache import TableCache

Decide: TypeAlias = Callable[[Table], Entry | None]
Listener: TypeAlias = Callable[[Log, Step], Consequence | None]
"""It is given each step that ends a hand or changes who is seated, before that is stored."""

EVENTS_AT_ONCE = 100
LEASE_SECONDS = 3.0
"""How long the process that last wrote to a table has to move it on, before any other does."""
_TRIES = 30
_MAX_NOTICED = 10_000
_TABLE_ID = re.compile(r"[0-9a-f]{20}")


class Tables:
    def __init__(
        self,
        database: Database,
        listeners: Sequence[Listener] = (),
        announce: Callable[[Table], None] = lambda table: None,
    ) -> None:
        """`announce` is called after each commit."""
        self.log, self.seats, self.cache = Log(database), Seats(database), TableCache()
        self._database, self._listeners, self._announce = database, listeners, announce
        self._noticed: TTLCache[tuple[str, str], bool] = TTLCache(
            _MAX_NOTICED, NOTICE_SECONDS, time.time
        )
        self._noticed_lock = threading.Lock()

    def open(self, guest_id: str, *entries: Entry) -> Table:
        """A new table, with these as the first entries of its log."""
        steps = first_steps(secrets.token_hex(10), entries, guest_id)
        first = steps[0].table
        append = append_of(steps, lease=0)._replace(admitted=first.admitted)
        self.log.start(append, practice=not first.kind.counts)
        return self.stored(steps)

    def load(self, table_id: str) -> Table:
        if known := self.cache.table(table_id):
            rows = self.log.between(table_id, known.version, known.version + EVENTS_AT_ONCE)
            if len(rows) == 1:
                return known
            if 1 < len(rows) <= EVENTS_AT_ONCE:
                return self._remember(list(unfold(table_id, rows[1:], known)))
            self.cache.forget(table_id)
        if not _TABLE_ID.fullmatch(table_id) or not (rows := self.log.since_deal(table_id)):
            raise NoSuchTable
        return self._remember(list(unfold(table_id, rows)))

    def visit(self, table_id: str, guest_id: str) -> Table:
        """The table, for a guest who is admitted to it, and who now counts as present."""
        table = self.load(table_id)
        if guest_id in table.group.removed and guest_id not in table.admitted:
            raise NoSuchTable("The host removed you from the table.")
        if guest_id not in table.admitted:
            raise NoSuchTable
        if not table.kind.bots_step_in:
            return table
        was_away = guest_id in table.group.away
        with self._noticed_lock:
            lately = (table_id, guest_id) in self._noticed
        # A database that takes no writes must not stop people from looking.
        with suppress(Unavailable):
            if was_away or not lately:
                self.seats.notice(table_id, guest_id)
                with self._noticed_lock:
                    self._noticed[table_id, guest_id] = True
            if was_away:
                return self.attend(table_id)
        return table

    def request(self, table_id: str, guest_id: str, decide: Decide) -> Table:
        """Carries out a request by a guest who is at the table, and whatever it makes due."""
        table = self._settle(lambda: self.visit(table_id, guest_id), decide, guest_id)
        if table.kind.shared or table.deal is None:
            with suppress(Unavailable):
                return self.attend(table_id)
        return table

    def change(self, table_id: str, decide: Decide, actor: str | None = None) -> Table:
        """Like `request`, for an actor who need not be at the table."""
        return self._settle(lambda: self.load(table_id), decide, actor)

    def move(self, table_id: str, guest_id: str, version: int, action: playing.Move) -> Table:
        def decide(table: Table) -> Entry | None:
            if version > table.version:
                raise Stale
            if later := self._first_move_after(table, version):
                if playing.is_repeat(later, table.chair_of(guest_id), action):
                    return None
                raise Stale
            return playing.move(table, guest_id, action, time.time())

        return self.request(table_id, guest_id, decide)

    def attend(self, table_id: str) -> Table:
        """Does all that is due, but for the bots' moves."""
        while True:
            table = self.load(table_id)
            present = self.seats.present(table_id) if table.kind.bots_step_in else set()
            if not (entry := timeouts.next_due(table, present, time.time())):
                return table
            # Whoever got there first has either done this, or will be asked to by the sweep.
            try:
                self._commit([step_from(table, entry)])
            except Conflict:
                return self.load(table_id)

    def play_for_bots(self, seen: Table, moves: Sequence[Entry]) -> Table:
        """Stores the moves, as far as nothing else has moved and it is still a bot's turn."""
        for _ in range(_TRIES):
            table = ahead = self.load(seen.id)
            steps: list[Step] = []
            for move in moves:
                if table.deal != seen.deal or not ahead.bot_to_move:
                    break
                steps.append(step_from(ahead, move))
                ahead = steps[-1].table
            with suppress(Conflict):
                return self._commit(steps) if steps else table
        raise Conflict

    def steps_after(self, table: Table, version: int) -> list[Step]:
        """Some of the steps after a version, up to this table's."""
        if table.version <= version:
            return []
        until = min(table.version, version + EVENTS_AT_ONCE)
        steps = self.cache.after(table.id, version) or unfold(
            table.id, self.log.since_deal(table.id, version + 1, until)
        )
        return [step for step in steps if version < step.table.version <= until]

    def append_for(self, steps: Sequence[Step]) -> Append:
        """What to store for these steps, with all that follows from them."""
        append, last = append_of(steps), steps[-1]
        if append.finished or isinstance(last.entry, Seated):
            heard = (hear(self.log, last) for hear in self._listeners)
            return append._replace(consequences=[each for each in heard if each])
        return append

    def stored(self, steps: Sequence[Step]) -> Table:
        """To be called once these steps are in the log."""
        table = self._remember(steps)
        self._database.once_committed(lambda: self._announce(table))
        return table

    def _settle(self, load: Callable[[], Table], decide: Decide, actor: str | None) -> Table:
        for _ in range(_TRIES):
            table = load()
            with suppress(Conflict):
                entry = decide(table)
                return self._commit([step_from(table, entry, actor)]) if entry else table
        raise Conflict

    def _commit(self, steps: Sequence[Step]) -> Table:
        self.log.append([self.append_for(steps)])
        return self.stored(steps)

    def _remember(self, steps: Sequence[Step]) -> Table:
        self._database.once_committed(lambda: self.cache.add(steps))
        return steps[-1].table

    def _first_move_after(self, table: Table, version: int) -> Entry | None:
        moves = [move.stored_as for move in MOVES]
        for first in range(version + 1, table.version + 1, EVENTS_AT_ONCE):
            for row in self.log.between(table.id, first, first + EVENTS_AT_ONCE - 1):
                if row.kind in moves:
                    return read_entry(row.kind, row.payload)
        return None


def append_of(steps: Sequence[Step], lease: float = LEASE_SECONDS) -> Append:
    entry, table, finished = steps[-1].entry, steps[-1].table, None
    if isinstance(entry, Acted) and table.result:
        record = {**to_record(table.hand), "assisted": table.assisted}
        proof = {"proof": table.proof.to_json()} if table.proof else {}
        chairs = {"chairs": list(table.chairs.by_seat)} if table.chairs.sitting_out else {}
        finished = FinishedHand(table.number, record | proof | chairs)
    return Append(
        table.id,
        [step.row() for step in steps],
        table.stage,
        time.time() + lease if timeouts.needs_watching(table) else None,
        finished,
        table.admitted if isinstance(entry, Seated) else None,
    )
