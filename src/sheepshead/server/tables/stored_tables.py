"""The log that the server's session is given: the database, behind a memory of busy tables."""

import re
from collections.abc import Callable, Sequence, Set
from functools import partial
from typing import TypeAlias

from sheepshead.game.commands import timeouts
from sheepshead.game.model.entries import Configured, Dealt, GroupChanged, Opened, Seated
from sheepshead.game.model.steps import Step, unfold
from sheepshead.game.model.table import Table
from sheepshead.game.refusals import NoSuchTable
from sheepshead.server.store.database import Database
from sheepshead.server.store.log import Append, Consequence, Log
from sheepshead.server.store.seats import Seats
from sheepshead.server.tables.attendance import Attendance
from sheepshead.server.tables.table_cache import TableCache

Listener: TypeAlias = Callable[[Log, Step], Consequence | None]
"""It is given each step that deals or ends a hand, or changes the people or the rules, before
that is stored."""

LEASE_SECONDS = 3.0
"""How long the process that last wrote to a table has to move it on, before any other does."""
_MOST_BEHIND = 100
"""A remembered table that is further behind is loaded afresh, from its last deal."""
_HEARD = frozenset({Opened, Dealt, Configured, Seated, GroupChanged})
_TABLE_ID = re.compile(r"[0-9a-f]{20}")


class StoredTables:
    """A `game.session.Log`. Nothing is remembered or announced until its transaction commits."""

    def __init__(
        self, database: Database, listeners: Sequence[Listener], announce: Callable[[Table], None]
    ) -> None:
        self._database, self._listeners, self._announce = database, listeners, announce
        self._log, self._seats = Log(database), Seats(database)
        self.cache, self.attendance = TableCache(), Attendance(self._seats, database.now)

    def start(self, steps: Sequence[Step]) -> None:
        first = steps[0].table
        append = append_of(steps, self._database.now(), self._heard(steps[:1]))
        self._log.start(append._replace(admitted=first.admitted), practice=not first.kind.counts)
        self._database.once_committed(partial(self._stored, steps))

    def append(self, steps: Sequence[Step]) -> None:
        self.write([steps])
        self._database.once_committed(partial(self._stored, steps))

    def write(self, by_table: Sequence[Sequence[Step]]) -> None:
        """Stores several tables' steps, or raises `Conflict` and stores none. Unlike `append`, it
        leaves remembering and announcing them to the caller."""
        due_at = self._database.now() + LEASE_SECONDS
        self._log.append([append_of(steps, due_at, self._heard(steps)) for steps in by_table])

    def load(self, table_id: str) -> Table:
        if known := self.cache.table(table_id):
            rows = self._log.between(table_id, known.version, known.version + _MOST_BEHIND)
            if len(rows) == 1:
                return known
            if 1 < len(rows) <= _MOST_BEHIND:
                return self._remember(list(unfold(table_id, rows[1:], known)))
            self.cache.forget(table_id)
        if not _TABLE_ID.fullmatch(table_id) or not (rows := self._log.since_deal(table_id)):
            raise NoSuchTable
        return self._remember(list(unfold(table_id, rows)))

    def steps(self, table_id: str, first: int, last: int) -> list[Step]:
        steps = self.cache.after(table_id, first - 1)
        if not steps or steps[-1].table.version < last:
            steps = list(unfold(table_id, self._log.since_deal(table_id, first, last)))
        return [step for step in steps if first <= step.table.version <= last]

    def notice(self, table: Table, guest_id: str) -> None:
        self.attendance.note(table.id, guest_id)
        if guest_id in table.group.away:
            # At once, or another server would find the guest away again.
            self._seats.notice(table.id, guest_id)

    def present(self, table_id: str) -> Set[str]:
        return self.attendance.present([table_id])[table_id]

    def _heard(self, steps: Sequence[Step]) -> list[Consequence]:
        heard = (
            hear(self._log, step)
            for step in steps
            if step.ends_a_hand or type(step.entry) in _HEARD
            for hear in self._listeners
        )
        return [each for each in heard if each]

    def _stored(self, steps: Sequence[Step]) -> None:
        self.cache.add(steps)
        self._announce(steps[-1].table)

    def _remember(self, steps: Sequence[Step]) -> Table:
        self._database.once_committed(partial(self.cache.add, steps))
        return steps[-1].table


def append_of(
    steps: Sequence[Step], due_at: float, consequences: Sequence[Consequence] = ()
) -> Append:
    """What to store for one table's steps. If the table may need moving on, any server will look
    in on it at `due_at`."""
    table = steps[-1].table
    return Append(
        table.id,
        [step.row() for step in steps],
        table.stage,
        due_at if timeouts.needs_watching(table) else None,
        [step.finished_hand() for step in steps if step.ends_a_hand],
        table.admitted if any(isinstance(step.entry, Seated) for step in steps) else None,
        consequences,
    )
