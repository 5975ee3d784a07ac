"""Runs the coach's thinking in worker processes. Hints share the bots' workers, behind their moves.
Reviews have a worker of their own, just above the bots in priority, so a busy server still finishes
them. Grading that nobody is reading yet has another, which gets only the time that is left."""

import asyncio
from functools import partial
from typing import TypeAlias

from cachetools import LRUCache

from sheepshead.coach.grading import Decision, grade
from sheepshead.coach.hints import Hint, hint_for
from sheepshead.rules.actions import Action
from sheepshead.rules.view import View
from sheepshead.server.workers.bot_players import BotPlayers
from sheepshead.server.workers.shared_jobs import SharedJobs
from sheepshead.server.workers.worker_pool import WorkerFailed, WorkerPool

MAX_WAITING_GRADES = 100
GRADES_REMEMBERED = 5000
SECONDS_PER_GRADE = 30.0
IDLE_NICENESS = 19
_AFTER_MOVES = 1
_BEFORE_GRADES = -1

Choice: TypeAlias = tuple[View, Action]


class CoachService:
    """Use it from one event loop."""

    def __init__(self, bot_players: BotPlayers) -> None:
        self._bot_players = bot_players
        self.reviewer = WorkerPool(1, SECONDS_PER_GRADE, niceness=3)
        self._idler = WorkerPool(1, SECONDS_PER_GRADE, niceness=IDLE_NICENESS)
        self._graded: LRUCache[Choice, Decision] = LRUCache(GRADES_REMEMBERED)
        self._grading = SharedJobs(partial(self._grade_in, self.reviewer))

    async def hint(self, view: View, about: Action | None = None) -> Hint:
        """Always the full search, which is what a review grades against. If it fails or overruns
        among the bots, the reviewer has longer for it."""
        work = partial(hint_for, view, about=about)
        try:
            return await asyncio.wrap_future(self._bot_players.workers.submit(work, _AFTER_MOVES))
        except WorkerFailed:
            return await asyncio.wrap_future(self.reviewer.submit(work, _BEFORE_GRADES))

    async def grade(self, choice: Choice) -> Decision:
        """Once, however many ask. It goes on if a reader gives up, and is there for the next."""
        if graded := self._graded.get(choice):
            return graded
        waiting = self._grading.under_way
        if choice not in waiting and len(waiting) >= MAX_WAITING_GRADES:
            raise WorkerFailed("Too many reviews are waiting.")
        return await self._grading.answer(choice)

    async def grade_when_idle(self, choice: Choice) -> Decision:
        return self._graded.get(choice) or await self._grade_in(self._idler, choice)

    async def _grade_in(self, pool: WorkerPool, choice: Choice) -> Decision:
        graded = await asyncio.wrap_future(pool.submit(partial(grade, *choice)))
        self._graded[choice] = graded
        return graded

    def close(self) -> None:
        self.reviewer.close()
        self._idler.close()
