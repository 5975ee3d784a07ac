"""Does what falls due at tables, and wakes whoever is watching them."""

import asyncio
import logging
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import aclosing, contextmanager, suppress

from sheepshead.game.commands import playing
from sheepshead.game.commands.timeouts import RANDOMNESS_SECONDS, awaits_randomness
from sheepshead.game.failures import Conflict, Unavailable
from sheepshead.game.model.entries import Acted
from sheepshead.game.model.steps import Step, step_from
from sheepshead.game.model.table import Table
from sheepshead.game.playing_on import Run
from sheepshead.game.refusals import Illegal, NoSuchTable
from sheepshead.rules.actions import Action
from sheepshead.rules.errors import IllegalAction
from sheepshead.server.store.database import Database
from sheepshead.server.tables.bot_timing import BotTiming
from sheepshead.server.tables.group_commit import GroupCommit
from sheepshead.server.tables.pace import Pace
from sheepshead.server.tables.service import LEASE_SECONDS, Listener, Tables
from sheepshead.server.workers.bot_players import BotPlayers
from sheepshead.server.workers.worker_pool import WorkerFailed

logger = logging.getLogger(__name__)


class Watch:
    def __init__(self) -> None:
        self.changed = asyncio.Event()
        self.elsewhere = True
        """The log may have entries that this process has not read."""


class Scheduler:
    """Create it inside the event loop."""

    def __init__(
        self,
        database: Database,
        bot_players: BotPlayers,
        listeners: Sequence[Listener] = (),
        pace: Pace | None = None,
    ) -> None:
        self._pace = pace = pace or Pace()
        self.tables = Tables(database, listeners, self._announce)
        self._commits = GroupCommit(self.tables, pace.most_seconds_between_commits)
        self._bots = BotTiming(bot_players, pace.bots_keep_the_beat)
        self._loop = asyncio.get_running_loop()
        self._advancing: dict[str, asyncio.Task[None]] = {}
        self._nudged: dict[str, Table | None] = {}
        self._watches: dict[str, set[Watch]] = {}
        self._sweeper = asyncio.create_task(self._sweep())

    @contextmanager
    def watching(self, table_id: str) -> Iterator[Watch]:
        watch = Watch()
        watches = self._watches.setdefault(table_id, set())
        watches.add(watch)
        try:
            yield watch
        finally:
            watches.discard(watch)
            if not watches:
                del self._watches[table_id]

    async def move(self, table_id: str, guest_id: str, version: int, action: playing.Move) -> Table:
        """The usual move needs no read: if the table is not as remembered, the log's key says so.
        Any other move, and any refusal, is judged by the log."""
        known = self.tables.cache.table(table_id)
        if known and known.version == version and not known.kind.shared:
            with suppress(Conflict, Illegal, IllegalAction):
                if entry := playing.move(known, guest_id, action, time.time()):
                    return await self._commits.store([step_from(known, entry, guest_id)])
        return await asyncio.to_thread(self.tables.move, table_id, guest_id, version, action)

    async def stop(self) -> None:
        tasks = [self._sweeper, *self._advancing.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def hear(self, table_id: str | None) -> None:
        """From any thread: another server has changed this table, or with None perhaps any."""
        self._in_the_loop(lambda: self._changed_elsewhere(table_id))

    def _announce(self, table: Table) -> None:
        self._in_the_loop(lambda: self._changed(table))

    def _in_the_loop(self, call: Callable[[], None]) -> None:
        # A request that outlasts the shutdown has stored its move, and has nobody left to tell.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(call)

    def _changed_elsewhere(self, table_id: str | None) -> None:
        if not table_id:
            # The database that comes back may be a replica, or a restored one.
            self.tables.cache.forget_all()
        for changed in [table_id] if table_id else self._watches:
            for watch in self._watches.get(changed, ()):
                watch.elsewhere = True
                watch.changed.set()

    def _changed(self, table: Table) -> None:
        for watch in self._watches.get(table.id, ()):
            watch.changed.set()
        if table.bot_to_move or awaits_randomness(table):
            self._nudge(table.id, table if table.bot_to_move else None)

    def _nudge(self, table_id: str, just_stored: Table | None = None) -> None:
        """A table that has just been stored need not be read again."""
        self._nudged[table_id] = None if table_id in self._advancing else just_stored
        if table_id not in self._advancing:
            self._advancing[table_id] = asyncio.create_task(self._advance(table_id))

    async def _sweep(self) -> None:
        """Keeps time at tables of friends, and picks up after a restart or a failed write."""
        while True:
            try:
                for table_id in await asyncio.to_thread(self.tables.log.claim_due, LEASE_SECONDS):
                    self._nudge(table_id)
            except Unavailable as error:
                logger.warning("%s", error.for_the_log)
            await asyncio.sleep(self._pace.seconds_between_sweeps)

    async def _advance(self, table_id: str) -> None:
        try:
            while table_id in self._nudged:
                table = self._nudged.pop(table_id)
                table = table or await asyncio.to_thread(self.tables.attend, table_id)
                if awaits_randomness(table):
                    waited = max(0, time.time() - table.moved_at)
                    self._loop.call_later(RANDOMNESS_SECONDS - waited, self._nudge, table_id)
                while table.bot_to_move:
                    table = await self._play_for_bots(table)
        except Unavailable as error:
            logger.warning("A move was not stored, and will be tried again. %s", error.for_the_log)
        except WorkerFailed as error:
            logger.warning("The bots did not answer, and will be asked again. %s", error)
        except NoSuchTable:
            logger.info("A table was erased while its bots were moving.")
        finally:
            del self._advancing[table_id]

    async def _play_for_bots(self, table: Table) -> Table:
        # The seed is made of public facts, so it cannot carry a hidden card.
        seed = zlib.crc32(f"{table.id} {table.number}".encode())
        run = Run(table.hand, table.seats_of_bots, seed)
        bots = self._bots
        moves = bots.steady_moves(run) if table.kind.same_for_all else bots.moves(table.bots, run)
        async with aclosing(moves):
            async for actions in moves:
                steps = _steps_of(table, actions)
                table = await self._store_for_bots(table, steps)
                if table.deal != steps[-1].table.deal or not table.bot_to_move:
                    break
        return table

    async def _store_for_bots(self, seen: Table, steps: list[Step]) -> Table:
        with suppress(Conflict):
            return await self._commits.store(steps)
        moves = [step.entry for step in steps]
        return await asyncio.to_thread(self.tables.play_for_bots, seen, moves)


def _steps_of(table: Table, actions: list[Action]) -> list[Step]:
    steps = []
    for action in actions:
        steps.append(step_from(table, Acted(seat=table.turn, action=action)))
        table = steps[-1].table
    return steps
