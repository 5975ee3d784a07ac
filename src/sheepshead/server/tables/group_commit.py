"""Stores many tables' moves in one transaction, since most of a commit's cost is fixed."""

import asyncio
import time
from collections.abc import Sequence
from typing import NamedTuple

from sheepshead.game.failures import Conflict
from sheepshead.game.model.steps import Step
from sheepshead.game.model.table import Table
from sheepshead.server.tables.service import Tables

SECONDS_FOR_EACH_TABLE = 0.025
"""The more tables shared a commit, the longer the next waits for company. A table that has the
server to itself never waits."""


class _Waiting(NamedTuple):
    steps: Sequence[Step]
    outcome: asyncio.Future[Exception | None]


class GroupCommit:
    """Use it from one event loop."""

    def __init__(self, tables: Tables, most_seconds_between: float = 0) -> None:
        self._tables, self._most_seconds_between = tables, most_seconds_between
        self._waiting: list[_Waiting] = []
        self._writing: asyncio.Task[None] | None = None
        self._last_table, self._next_due = "", 0.0

    async def store(self, steps: Sequence[Step]) -> Table:
        """Returns once they are on disk. Raises `Conflict` unless they come next in their log."""
        waiting = _Waiting(steps, asyncio.get_running_loop().create_future())
        self._waiting.append(waiting)
        self._writing = self._writing or asyncio.create_task(self._write_all())
        if failure := await waiting.outcome:
            raise failure
        return steps[-1].table

    async def _write_all(self) -> None:
        while self._waiting:
            if self._waiting[0].steps[0].table.id != self._last_table:
                await asyncio.sleep(self._next_due - time.monotonic())
            group, self._waiting = self._waiting, []
            gap = min(SECONDS_FOR_EACH_TABLE * len(group), self._most_seconds_between)
            self._last_table, self._next_due = group[-1].steps[0].table.id, time.monotonic() + gap
            await self._write(group)
        self._writing = None

    async def _write(self, group: Sequence[_Waiting]) -> None:
        failure = None
        try:
            appends = [self._tables.append_for(waiting.steps) for waiting in group]
            await asyncio.to_thread(self._tables.log.append, appends)
        except Exception as error:
            failure = error
        # One table's lost race must not fail the others.
        if isinstance(failure, Conflict) and len(group) > 1:
            await self._write(group[: len(group) // 2])
            await self._write(group[len(group) // 2 :])
            return
        for steps, outcome in group:
            if not failure:
                self._tables.stored(steps)
            if not outcome.cancelled():
                outcome.set_result(failure)
