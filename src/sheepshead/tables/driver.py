"""Makes the bot moves that are due, and wakes whoever is watching a table."""

import asyncio
import logging
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from sheepshead.bots.thinkers import Thinkers
from sheepshead.store.database import Unavailable
from sheepshead.store.log import Log
from sheepshead.tables.refusals import NoSuchTable
from sheepshead.tables.service import Tables
from sheepshead.tables.state import Table

SWEEP_SECONDS = 2.0
CRACK_SECONDS = {"novice": 0.02, "club": 0.02, "expert": 0.5}
"""Every answer to "crack?" takes this long, as the partner's forced pass would be quicker."""

logger = logging.getLogger(__name__)


class Driver:
    """Create it inside the event loop."""

    def __init__(self, log: Log, thinkers: Thinkers) -> None:
        self.tables = Tables(log, self._announce)
        self._thinkers = thinkers
        self._loop = asyncio.get_running_loop()
        self._advancing: dict[str, asyncio.Task[None]] = {}
        self._nudged: set[str] = set()
        self._watchers: dict[str, set[asyncio.Event]] = {}
        self._sweeper = asyncio.create_task(self._sweep())

    @contextmanager
    def watching(self, table_id: str) -> Iterator[asyncio.Event]:
        """An event that is set whenever the table's log may have grown."""
        changed = asyncio.Event()
        watchers = self._watchers.setdefault(table_id, set())
        watchers.add(changed)
        try:
            yield changed
        finally:
            watchers.discard(changed)
            if not watchers:
                del self._watchers[table_id]

    async def stop(self) -> None:
        tasks = [self._sweeper, *self._advancing.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _announce(self, table: Table) -> None:
        self._loop.call_soon_threadsafe(self._changed, table.id, table.bot_to_move)

    def _changed(self, table_id: str, due: bool) -> None:
        for changed in self._watchers.get(table_id, ()):
            changed.set()
        if due:
            self._nudge(table_id)

    def _nudge(self, table_id: str) -> None:
        self._nudged.add(table_id)
        if table_id not in self._advancing:
            self._advancing[table_id] = asyncio.create_task(self._advance(table_id))

    async def _sweep(self) -> None:
        """Picks up after a restart or a failed write."""
        while True:
            try:
                for table_id in await asyncio.to_thread(self.tables.log.tables_due):
                    self._nudge(table_id)
            except Unavailable as error:
                logger.warning("The database is unavailable: %s", error)
            await asyncio.sleep(SWEEP_SECONDS)

    async def _advance(self, table_id: str) -> None:
        try:
            while table_id in self._nudged:
                self._nudged.discard(table_id)
                table = await asyncio.to_thread(self.tables.load, table_id)
                while table.bot_to_move:
                    action = await self._bot_action(table)
                    table = await asyncio.to_thread(self.tables.play_for_bot, table, action)
        except Unavailable as error:
            logger.warning("A bot's move was not stored, and will be tried again: %s", error)
        except NoSuchTable:
            logger.info("A table was erased while its bots were moving.")
        finally:
            del self._advancing[table_id]

    async def _bot_action(self, table: Table) -> str:
        hand, started = table.hand, time.monotonic()
        # The seed is made of public facts, so it cannot carry a hidden card.
        seed = zlib.crc32(f"{table.id} {table.number}".encode())
        action = await self._thinkers.choose(table.bots, hand.view(hand.turn), seed)
        if hand.progress.phase == "crack":
            await asyncio.sleep(started + CRACK_SECONDS[table.bots] - time.monotonic())
        return action
