"""Gets a bot's move without ever blocking the server or failing to answer."""

import asyncio
import logging
import os
from functools import partial

from sheepshead.bots.levels import Level, bot_for
from sheepshead.bots.workers import WorkerFailed, Workers
from sheepshead.rules.view import View

MAX_WORKERS = 4
SECONDS_PER_THOUGHT = 3.0

logger = logging.getLogger(__name__)


class Thinkers:
    def __init__(self) -> None:
        self.workers = Workers(min(MAX_WORKERS, os.cpu_count() or 1), SECONDS_PER_THOUGHT)

    async def choose(self, level: Level, view: View, seed: int) -> str:
        if len(view.legal) == 1:
            return view.legal[0]
        if level != "expert":
            return await asyncio.to_thread(_or_first_legal, level, view, seed)
        work = partial(_think, view, seed, effort_under(self.workers.waiting / self.workers.size))
        try:
            return await asyncio.wrap_future(self.workers.submit(work))
        except WorkerFailed as error:
            logger.warning("The expert failed, and club moves for it. %s", error)
            return await asyncio.to_thread(_or_first_legal, "club", view, seed)

    def close(self) -> None:
        self.workers.close()


def effort_under(load: float) -> float:
    """The share of the full sample budget, given the jobs waiting for each worker."""
    return 1.0 if load < 2 else 0.35 if load < 5 else 0.0


def _think(view: View, seed: int, effort: float) -> str:
    from sheepshead.bots import expert

    return expert.choose(view, seed, effort)


def _or_first_legal(level: Level, view: View, seed: int) -> str:
    try:
        return bot_for(level)(view, seed)
    except Exception:
        logger.exception("The %s bot failed, and its first legal action is played.", level)
        return view.legal[0]
