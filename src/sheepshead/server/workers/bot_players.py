"""The expert's worker processes, and bots that never fail to answer."""

import asyncio
import logging
import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar

import psutil
from prometheus_client import Counter, Gauge

from sheepshead.bots.levels import Level, bot_for
from sheepshead.rules.actions import Action
from sheepshead.rules.view import View
from sheepshead.server.workers.search_budget import SearchBudget
from sheepshead.server.workers.worker_pool import WorkerFailed, WorkerPool

Answer = TypeVar("Answer")

MAX_WORKERS = 4
SECONDS_PER_THOUGHT = 3.0
BEFORE_SEARCHES = -1

_FALLBACKS = Counter("sheepshead_expert_fallbacks", "Jobs that a worker failed.")
_WAITING = Gauge("sheepshead_expert_waiting", "Moves and hints that wait for a worker.")

logger = logging.getLogger(__name__)


class BotPlayers:
    """Use it from one event loop."""

    def __init__(self, workers: int | None = None) -> None:
        self.workers = WorkerPool(workers or min(MAX_WORKERS, _cores()), SECONDS_PER_THOUGHT)
        self._budget = SearchBudget(self.workers.size)
        _WAITING.set_function(lambda: self.workers.waiting)

    def effort(self) -> float:
        return self._budget.effort(self.workers.waiting, time.monotonic())

    async def instinct(self, view: View) -> Action:
        """The network's choice. A forced move waits for a worker like any other."""
        action = await self.in_a_worker(partial(_think, view, 0, 0), BEFORE_SEARCHES)
        return action or or_first_legal("club", view, 0)

    async def search(self, view: View, seed: int, effort: float) -> Action | None:
        return await self.in_a_worker(partial(_think, view, seed, effort))

    async def in_a_worker(self, work: Callable[[], Answer], priority: int = 0) -> Answer | None:
        """None if the worker fails."""
        try:
            return await asyncio.wrap_future(self.workers.submit(work, priority))
        except WorkerFailed as error:
            _FALLBACKS.inc()
            logger.warning("The expert failed, and a simpler bot moves for it. %s", error)
            return None

    def close(self) -> None:
        self.workers.close()


def or_first_legal(level: Level, view: View, seed: int) -> Action:
    try:
        return bot_for(level)(view, seed)
    except Exception:
        logger.exception("The %s bot failed, and its first legal action is played.", level)
        return view.legal[0]


def _cores() -> int:
    process = psutil.Process()
    return (
        len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else psutil.cpu_count() or 1
    )


def _think(view: View, seed: int, effort: float) -> Action:
    from sheepshead.bots.search import expert

    return expert.choose(view, seed, effort)
