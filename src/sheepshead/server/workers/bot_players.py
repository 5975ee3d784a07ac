"""The expert's thinking, as jobs. If a worker fails, `club` makes the move."""

import logging
import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from prometheus_client import Counter, Gauge

from sheepshead.bots.levels import bot_for
from sheepshead.rules.actions import Action
from sheepshead.rules.view import View
from sheepshead.server.workers.jobs import FOR_THE_BOTS, Jobs, Priority
from sheepshead.server.workers.search_budget import SearchBudget
from sheepshead.server.workers.worker import WorkerFailed

Answer = TypeVar("Answer")

_FALLBACKS = Counter("sheepshead_expert_fallbacks", "Jobs that a worker failed.")
_WAITING = Gauge("sheepshead_expert_waiting", "Moves and hints that wait for a worker.")

logger = logging.getLogger(__name__)


class BotPlayers:
    """Use it from one event loop."""

    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self._budget = SearchBudget(jobs.bot_workers)
        _WAITING.set_function(partial(jobs.waiting, FOR_THE_BOTS))

    def effort(self) -> float:
        """The share of the full search that the workers have time for just now."""
        return self._budget.effort(self._jobs.waiting(FOR_THE_BOTS), time.monotonic())

    async def instinct(self, view: View) -> Action:
        """The network's choice. A forced move waits for a worker like any other."""
        action = await self.in_a_worker(partial(_think, view, 0, 0), Priority.MOVE)
        return action or bot_for("club")(view, 0)

    async def search(self, view: View, seed: int, effort: float) -> Action | None:
        """None if the worker fails."""
        return await self.in_a_worker(partial(_think, view, seed, effort))

    async def in_a_worker(
        self, work: Callable[[], Answer], priority: Priority = Priority.SEARCH
    ) -> Answer | None:
        """None if the worker fails."""
        try:
            return await self._jobs.think(work, priority)
        except WorkerFailed as error:
            _FALLBACKS.inc()
            logger.warning("The expert failed, and a simpler bot moves for it. %s", error)
            return None


def _think(view: View, seed: int, effort: float) -> Action:
    from sheepshead.bots.search import expert

    return expert.choose(view, seed, effort)
