"""Follows one table for one socket. Events come only from the log, so none is missed or invented,
and a slow reader holds nothing but its place in it."""

import asyncio
from collections.abc import AsyncGenerator

from sheepshead.game.model.entries import Configured, Seated
from sheepshead.game.model.steps import Step
from sheepshead.game.model.waiting import has_waited
from sheepshead.game.refusals import NoSuchTable
from sheepshead.game.session import EVENTS_AT_ONCE
from sheepshead.server.guests.directory import Directory
from sheepshead.server.tables.scheduler import Scheduler, Watch

SECONDS_BETWEEN_VISITS = 10
"""At a quiet table. An open socket keeps its guest present, and finds any entry whose notice from
another server was lost."""
SECONDS_OF_SILENCE = 90
"""The socket of a sleeping page can stay open, so the page must speak this often. A hidden tab's
timers may run only once a minute."""
EVENTS_IN_A_RUN = 12


class Feed:
    def __init__(
        self,
        scheduler: Scheduler,
        guests: Directory,
        table_id: str,
        guest_id: str,
        cookie: str,
        since: int,
    ) -> None:
        self.table_id, self.guest_id, self.version = table_id, guest_id, since
        self._scheduler, self._tables, self._guests = scheduler, scheduler.tables, guests
        self._cookie = cookie
        self._heard_at: float | None = None
        self.names: dict[str, str] = {}
        self.faces: dict[str, str] = {}
        """Each by guest, for the steps that have been given."""

    def hear(self) -> None:
        """Call it whenever the page speaks. Other programs need not."""
        self._heard_at = self._tables.now()

    async def runs(self) -> AsyncGenerator[list[Step], None]:
        """The steps that have come together, a few at a time, until the page falls silent. Raises
        `NoSuchTable` once the guest is no longer at the table, or the cookie is signed out."""
        loop = asyncio.get_running_loop()
        with self._scheduler.watching(self.table_id) as watch:
            while not self._is_asleep():
                watch.changed.clear()
                steps = await self._next_steps(watch)
                if len(steps) >= EVENTS_AT_ONCE:
                    watch.read_the_log()
                while steps:
                    yield steps[:EVENTS_IN_A_RUN]
                    self.version = steps[:EVENTS_IN_A_RUN][-1].table.version
                    self._scheduler.has_sent(self.table_id, watch, self.version)
                    if steps := steps[EVENTS_IN_A_RUN:]:
                        await asyncio.sleep(0)
                visit = loop.call_later(SECONDS_BETWEEN_VISITS, watch.read_the_log)
                try:
                    await watch.changed.wait()
                finally:
                    visit.cancel()

    async def rings(self) -> AsyncGenerator[None, None]:
        """Yields whenever the table's talk may have changed."""
        with self._tables.bell.listening(self.table_id) as rung:
            while await rung.wait():
                rung.clear()
                yield

    def _is_asleep(self) -> bool:
        heard_at = self._heard_at
        return heard_at is not None and has_waited(SECONDS_OF_SILENCE, heard_at, self._tables.now())

    async def _next_steps(self, watch: Watch) -> list[Step]:
        """What this process has just stored needs no reading back."""
        steps = self._tables.stored.cache.after(self.table_id, self.version)
        known = steps and not watch.elsewhere and not _may_change_names(steps)
        if known and self._scheduler.admits_from_memory(steps[-1].table, self.guest_id):
            return steps
        watch.elsewhere = False
        return await asyncio.to_thread(self._read)

    def _read(self) -> list[Step]:
        if self._guests.find(self._cookie) != self.guest_id:
            raise NoSuchTable
        table = self._tables.visit(self.table_id, self.guest_id)
        steps = self._tables.steps_after(table, self.version)
        everyone = {*table.known, *(guest for step in steps for guest in step.table.known)}
        # Always, since a name or a face that is changed away from the table makes no entry.
        self.names, self.faces = self._guests.names_and_faces(everyone)
        return steps


def _may_change_names(steps: list[Step]) -> bool:
    return any(type(step.entry) in (Configured, Seated) for step in steps)
