"""Makes days in the job queue: today's and tomorrow's ahead of time, and any other on request."""

import asyncio
import logging
import random
from datetime import timedelta
from functools import partial
from itertools import product
from typing import get_args

from sheepshead.features.daily.bot_scores import BotScores
from sheepshead.features.daily.calendar import day_at
from sheepshead.features.daily.days import DayKey, Days, StoredDay
from sheepshead.features.daily.making import Draft, step
from sheepshead.game.failures import Conflict, Unavailable
from sheepshead.rules.options import PartnerRule
from sheepshead.server.store.database import Database
from sheepshead.server.workers.jobs import Jobs, Priority
from sheepshead.server.workers.worker import WorkerFailed

SECONDS_BETWEEN_LOOKS = 60
"""Also before the first, so that a server which is only started and stopped makes nothing."""
MOVES_WHEN_BUSY = 200
"""Jobs for the bots between two looks. Making a day then would slow the games."""
LAST_CALL_SECONDS = 3600
"""This near midnight, tomorrow is made however busy the server is."""

logger = logging.getLogger(__name__)


class DayMaker:
    """Use it from one event loop."""

    def __init__(self, database: Database, jobs: Jobs, par_effort: float = 1.0) -> None:
        self._days, self._now, self._jobs = Days(database), database.now, jobs
        self._par_effort = par_effort
        self.bot_scores = BotScores(database, jobs)
        self._drafts: dict[DayKey, Draft] = {}

    async def day(self, key: DayKey, owner: str, priority: Priority = Priority.ASKED) -> StoredDay:
        """The stored day, made first if need be. All who want it work on one draft. If a worker
        fails, this raises `WorkerFailed`, and the next call goes on from the same step."""
        while not (stored := await asyncio.to_thread(self._days.day, key)):
            draft = self._drafts.setdefault(key, Draft.blank(key.partner, random.SystemRandom()))
            if made := draft.day:
                await asyncio.to_thread(self._days.add_day, key, made)
                continue
            work = partial(_unforeseen_step, draft, self._par_effort)
            further = await self._jobs.think(work, priority, owner, key=(key, draft))
            if self._drafts.get(key) is draft:
                self._drafts[key] = further
        self._drafts.pop(key, None)
        return stored

    async def make_ahead(self) -> None:
        """Makes today and tomorrow under each rule, with the bots' scores, in idle time."""
        today = day_at(self._now())
        for day, partner in product((today, today + timedelta(days=1)), get_args(PartnerRule)):
            key = DayKey(day.isoformat(), partner)
            made = await self.day(key, "", Priority.IDLE)
            await self.bot_scores.complete(key, made, "", Priority.IDLE)

    async def keep_ahead(self) -> None:
        """Makes ahead whenever it `is_a_good_time`, until it is cancelled."""
        while True:
            before = self._jobs.asked[Priority.MOVE]
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
            if not is_a_good_time(self._now(), self._jobs.asked[Priority.MOVE] - before):
                continue
            try:
                await self.make_ahead()
            except (WorkerFailed, Unavailable, Conflict) as error:
                logger.warning("Making the daily deals must wait: %s.", type(error).__name__)


def is_a_good_time(now: float, moves_lately: int) -> bool:
    return moves_lately < MOVES_WHEN_BUSY or day_at(now + LAST_CALL_SECONDS) != day_at(now)


def _unforeseen_step(draft: Draft, par_effort: float) -> Draft:
    return step(draft, random.SystemRandom(), par_effort)
