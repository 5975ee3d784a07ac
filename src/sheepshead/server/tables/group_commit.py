"""Stores many tables' moves in one transaction, since most of a commit's cost is fixed."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sheepshead.game.failures import Conflict
from sheepshead.game.model.steps import Step
from sheepshead.game.model.table import Table
from sheepshead.game.refusals import Refusal
from sheepshead.game.session import Plan
from sheepshead.rules.errors import IllegalAction
from sheepshead.server.tables.stored_tables import StoredTables

SECONDS_FOR_EACH_TABLE = 0.025
"""The more tables shared a commit, the longer the next waits for company. A table that has the
server to itself never waits."""


class _Waiting(NamedTuple):
    table: Table
    plan: Plan
    outcome: asyncio.Future[Table | Exception]

    def answer(self, outcome: Table | Exception) -> None:
        if not self.outcome.cancelled():
            self.outcome.set_result(outcome)


@dataclass(slots=True)
class _Share:
    """One table's part of a commit. Each request builds on the last, so they fail together."""

    steps: list[Step] = field(default_factory=list)
    answers: list[tuple[_Waiting, Table]] = field(default_factory=list)


class GroupCommit:
    """Use it from one event loop, in which it calls `announce` with each table that it stores."""

    def __init__(
        self, stored: StoredTables, announce: Callable[[Table], None], most_seconds_between: float
    ) -> None:
        self._stored, self._announce = stored, announce
        self._most_seconds_between = most_seconds_between
        self._waiting: list[_Waiting] = []
        self._writing: asyncio.Task[None] | None = None
        self._last_table, self._next_due = "", 0.0

    async def store(self, table: Table, plan: Plan) -> Table:
        """Follows the plan from this table, or a later one that this process knows, and gives the
        table once the steps are on disk. It reads nothing, so it raises `Conflict` both if the log
        has moved on and if the plan refuses or has no steps: that is for the log to judge."""
        waiting = _Waiting(table, plan, asyncio.get_running_loop().create_future())
        self._waiting.append(waiting)
        self._writing = self._writing or asyncio.create_task(self._write_all())
        outcome = await waiting.outcome
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    async def _write_all(self) -> None:
        now = asyncio.get_running_loop().time
        while self._waiting:
            if self._waiting[0].table.id != self._last_table and now() < self._next_due:
                await asyncio.sleep(self._next_due - now())
            group, self._waiting = self._waiting, []
            if shares := self._planned(group):
                gap = min(SECONDS_FOR_EACH_TABLE * len(shares), self._most_seconds_between)
                self._last_table, self._next_due = group[-1].table.id, now() + gap
                await self._write(shares)
        self._writing = None

    def _planned(self, group: Sequence[_Waiting]) -> list[_Share]:
        shares: dict[str, _Share] = {}
        for waiting in group:
            share = shares.get(waiting.table.id) or _Share()
            try:
                steps = waiting.plan(
                    share.steps[-1].table if share.steps else self._latest(waiting)
                )
            except (Refusal, IllegalAction):
                steps = []
            except Exception as error:
                waiting.answer(error)
                continue
            if steps:
                share.steps += steps
                share.answers.append((waiting, steps[-1].table))
                shares[waiting.table.id] = share
            else:
                waiting.answer(Conflict())
        return list(shares.values())

    def _latest(self, waiting: _Waiting) -> Table:
        known = self._stored.cache.table(waiting.table.id)
        return known if known and known.version > waiting.table.version else waiting.table

    async def _write(self, shares: Sequence[_Share]) -> None:
        failure = None
        try:
            await asyncio.to_thread(self._stored.write, [share.steps for share in shares])
        except Exception as error:
            failure = error
        # One table's lost race must not fail the others.
        if isinstance(failure, Conflict) and len(shares) > 1:
            await self._write(shares[: len(shares) // 2])
            await self._write(shares[len(shares) // 2 :])
            return
        for share in shares:
            for waiting, table in share.answers:
                waiting.answer(failure or table)
            if not failure:
                self._stored.cache.add(share.steps)
                self._announce(share.steps[-1].table)
