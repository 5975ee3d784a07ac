"""Follows one table for one socket. Events come only from the log, so none is missed or invented,
and a slow reader holds nothing but its place in it."""

import asyncio
import time
from collections.abc import AsyncGenerator
from contextlib import suppress

from sheepshead.game.model.entries import Configured, GroupChanged, Seated
from sheepshead.game.model.steps import Step
from sheepshead.game.model.waiting import has_waited
from sheepshead.game.views.fields import Event
from sheepshead.game.views.table_view import event_of
from sheepshead.server.context import Services
from sheepshead.server.tables.scheduler import Watch
from sheepshead.server.tables.service import EVENTS_AT_ONCE

SECONDS_BETWEEN_VISITS = 10
"""An open socket keeps its guest present."""
SECONDS_OF_SILENCE = 90
"""The socket of a sleeping page can stay open, so the page must speak this often. A hidden tab's
timers may run only once a minute."""
EVENTS_IN_A_RUN = 12
_ABOUT_PEOPLE = (Configured, Seated, GroupChanged)
"""After these, names may have changed, and this guest may be away or gone."""


class Feed:
    def __init__(self, services: Services, table_id: str, guest_id: str, since: int) -> None:
        self.table_id, self.guest_id, self.version = table_id, guest_id, since
        self.heard_at: float | None = None
        """When the page last spoke. Other programs need not."""
        self._services = services
        self._names: dict[str, str] = {}
        self._visited_at = 0.0

    async def runs(self) -> AsyncGenerator[list[Event], None]:
        """The events that have come together, a few at a time."""
        with self._services.scheduler.watching(self.table_id) as watch:
            while not self._is_asleep():
                watch.changed.clear()
                steps = await self._next_steps(watch)
                for start in range(0, len(steps), EVENTS_IN_A_RUN):
                    run = steps[start : start + EVENTS_IN_A_RUN]
                    yield [event_of(step, self.guest_id, self._names) for step in run]
                    self.version = run[-1].table.version
                    await asyncio.sleep(0)
                if len(steps) == EVENTS_AT_ONCE:
                    watch.elsewhere = True
                    continue
                with suppress(TimeoutError):
                    async with asyncio.timeout(SECONDS_BETWEEN_VISITS):
                        await watch.changed.wait()

    def hear(self) -> None:
        """Call it whenever the page speaks."""
        self.heard_at = self._services.database.now()

    def _is_asleep(self) -> bool:
        heard_at, now = self.heard_at, self._services.database.now()
        return heard_at is not None and has_waited(SECONDS_OF_SILENCE, heard_at, now)

    async def _next_steps(self, watch: Watch) -> list[Step]:
        """What this process has just stored needs no reading back."""
        steps = self._services.tables.cache.after(self.table_id, self.version)
        lately = time.monotonic() < self._visited_at + SECONDS_BETWEEN_VISITS
        plain = steps and self._names and not watch.elsewhere and not _about_people(steps)
        if plain and (lately or not steps[-1].table.kind.bots_step_in):
            return steps
        watch.elsewhere, self._visited_at = False, time.monotonic()
        return await asyncio.to_thread(self._read)

    def _read(self) -> list[Step]:
        steps = self._services.steps(self.table_id, self.guest_id, self.version)
        if not self._names or _about_people(steps):
            self._names = self._services.names_in(steps)
        return steps


def _about_people(steps: list[Step]) -> bool:
    return any(isinstance(step.entry, _ABOUT_PEOPLE) for step in steps)
