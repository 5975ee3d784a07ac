"""The tables as the event loop has them: it stores moves, does what falls due, and wakes whoever
is watching."""

import asyncio
import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import aclosing, contextmanager, suppress
from functools import partial, reduce

from sheepshead.game.commands import playing
from sheepshead.game.commands.timeouts import RANDOMNESS_SECONDS, awaits_randomness, next_due
from sheepshead.game.failures import Conflict, Unavailable
from sheepshead.game.model.table import Table
from sheepshead.game.refusals import NoSuchTable, Stale
from sheepshead.game.regulars import styles_matter
from sheepshead.game.session import TRIES, Decide, Plan, run_at
from sheepshead.rules.hand import Hand
from sheepshead.server.guests.directory import Directory
from sheepshead.server.store.database import Database
from sheepshead.server.tables.bot_timing import BotTiming, OwnBots
from sheepshead.server.tables.group_commit import GroupCommit
from sheepshead.server.tables.pace import Pace
from sheepshead.server.tables.service import Tables
from sheepshead.server.tables.stored_tables import LEASE_SECONDS, Listener
from sheepshead.server.workers.bot_players import BotPlayers
from sheepshead.server.workers.worker import WorkerFailed

logger = logging.getLogger(__name__)


class Watch:
    """One socket's interest in a table."""

    def __init__(self) -> None:
        self.version = 0
        """The last that it has sent."""
        self.changed = asyncio.Event()
        self.elsewhere = True
        """The log may have entries that this process has not read."""

    def read_the_log(self) -> None:
        self.elsewhere = True
        self.changed.set()


class Scheduler:
    """Create it inside the event loop."""

    def __init__(
        self,
        database: Database,
        bot_players: BotPlayers,
        listeners: Sequence[Listener] = (),
        pace: Pace | None = None,
        own_bots: OwnBots | None = None,
    ) -> None:
        self._pace = pace = pace or Pace()
        self.tables = Tables(database, listeners, self._announce)
        self._guests, self._read_briefly = Directory(database), database.read_briefly
        self._commits = GroupCommit(
            self.tables.stored, self._changed, pace.most_seconds_between_commits
        )
        self._bots = BotTiming(bot_players, pace.bots_keep_the_beat, own_bots)
        self._loop = asyncio.get_running_loop()
        self._advancing: dict[str, asyncio.Task[None]] = {}
        self._nudged: dict[str, Table | None] = {}
        self._watches: dict[str, set[Watch]] = {}
        self._busy: dict[str, Table] = {}
        """The tables of friends that have changed here since the last sweep."""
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

    def has_sent(self, table_id: str, watch: Watch, version: int) -> None:
        watch.version = version
        if all(other.version >= version for other in self._watches[table_id]):
            self.tables.stored.cache.forget_up_to(table_id, version)

    async def move(self, table_id: str, guest_id: str, version: int, action: playing.Move) -> Table:
        """`Session.move`, in a commit that it shares with other tables."""
        moving = self.tables.moving(guest_id, version, action)
        try:
            return await self.request(table_id, guest_id, moving)
        except Stale:
            find_repeat = self.tables.find_repeat
            return await asyncio.to_thread(find_repeat, table_id, guest_id, version, action)

    async def request(self, table_id: str, guest_id: str, decide: Decide) -> Table:
        """`Session.request`, in a commit that it shares with other tables. `decide` is called in
        the event loop, and must itself refuse a guest who has just lost its place."""
        known = self.tables.stored.cache.table(table_id)
        return await self._store(
            known if known and self.admits_from_memory(known, guest_id) else None,
            partial(self.tables.visit, table_id, guest_id),
            self.tables.plan(decide, guest_id),
        )

    def admits_from_memory(self, table: Table, guest_id: str) -> bool:
        """Does what `Session.visit` would, if that needs no database, and says whether it did."""
        if guest_id in table.group.away or guest_id not in table.admitted:
            return False
        if table.kind.bots_step_in:
            self.tables.stored.attendance.note(table.id, guest_id)
        return True

    async def stop(self) -> None:
        tasks = [self._sweeper, *self._advancing.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def hear(self, table_id: str | None) -> None:
        """From any thread: another server has changed this table, or with None perhaps any."""
        if not self.tables.bell.hear(table_id):
            self._in_the_loop(lambda: self._changed_elsewhere(table_id))

    async def _store(self, known: Table | None, load: Callable[[], Table], plan: Plan) -> Table:
        """The usual move needs no read: if the table is not as known, the log's key says so. Any
        other, and any refusal, is judged by the log."""
        for _ in range(TRIES):
            if known:
                with suppress(Conflict):
                    return await self._commits.store(known, plan)
            known = await asyncio.to_thread(load)
            if not plan(known):
                return known
        raise Conflict

    def _announce(self, table: Table) -> None:
        self._in_the_loop(lambda: self._changed(table))

    def _in_the_loop(self, call: Callable[[], None]) -> None:
        # A request that outlasts the shutdown has stored its move, and has nobody left to tell.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(call)

    def _changed_elsewhere(self, table_id: str | None) -> None:
        if not table_id:
            # The database that comes back may be a replica, or a restored one.
            self.tables.stored.cache.forget_all()
        elif table_id not in self._watches:
            # A move on the old table would lose its race, and hold up all that share its commit.
            self.tables.stored.cache.forget(table_id)
        for changed in [table_id] if table_id else self._watches:
            for watch in self._watches.get(changed, ()):
                watch.read_the_log()

    def _changed(self, table: Table) -> None:
        for watch in self._watches.get(table.id, ()):
            watch.changed.set()
        if table.kind.bots_step_in:
            self._busy[table.id] = table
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
            busy, self._busy = self._busy, {}
            try:
                for table_id in await asyncio.to_thread(self._find_due, busy):
                    self._nudge(table_id)
            except Unavailable as error:
                logger.warning("%s", error.for_the_log)
            await asyncio.sleep(self._pace.seconds_between_sweeps)

    def _find_due(self, busy: Mapping[str, Table]) -> set[str]:
        """Each move renews a table's lease, so the busy ones are never claimed, and are looked in
        on from memory."""
        tables, attendance = self.tables, self.tables.stored.attendance
        attendance.write()
        claimed = tables.log.claim_due(LEASE_SECONDS)
        quiet = self._waiting_for_people(claimed)
        known = {**busy, **quiet}
        present, now = attendance.present(known) if known else {}, tables.now()
        due = {each for each in known if next_due(known[each], present[each], now, tables.rng)}
        return due.union(claimed - quiet.keys())

    def _waiting_for_people(self, table_ids: Sequence[str]) -> dict[str, Table]:
        """Those that this process remembers as they stand, and that only time can move on. One
        read serves for them all, where each would otherwise be loaded every few seconds."""
        remembered = filter(None, map(self.tables.stored.cache.table, table_ids))
        waiting = {
            table.id: table
            for table in remembered
            if table.kind.bots_step_in and not table.bot_to_move
        }
        versions = self.tables.log.versions(waiting.keys()) if waiting else {}
        return {each: waiting[each] for each in versions if versions[each] == waiting[each].version}

    async def _advance(self, table_id: str) -> None:
        try:
            while table_id in self._nudged:
                table = self._nudged.pop(table_id)
                table = table or await asyncio.to_thread(self.tables.attend, table_id)
                if awaits_randomness(table):
                    waited = max(0, self.tables.now() - table.moved_at)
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
        load = partial(self.tables.load, table.id)
        names = {}
        if styles_matter(table):
            names = await self._read_briefly(partial(self._guests.names, table.members))
        moves = self._bots.moves_at(table, run_at(table, names))
        async with aclosing(moves):
            async for actions in moves:
                seen = table
                table = await self._store(seen, load, self.tables.plan_for_bots(seen, actions))
                if not table.bot_to_move or table.hand != reduce(Hand.apply, actions, seen.hand):
                    break
        return table
