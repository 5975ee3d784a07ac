"""Gets a bot's move without ever blocking the server or failing to answer."""

import asyncio
import logging
from functools import partial

import psutil
from prometheus_client import Counter, Gauge

from sheepshead.bots.levels import Level, bot_for
from sheepshead.bots.workers import WorkerFailed, Workers
from sheepshead.rules.view import View

MAX_WORKERS = 4
SECONDS_PER_THOUGHT = 3.0

_THOUGHTS = Counter("sheepshead_expert_moves", "By share of the full search.", ["budget"])
_FALLBACKS = Counter("sheepshead_expert_fallbacks", "Moves that club made for a failed expert.")
_WAITING = Gauge("sheepshead_expert_waiting", "Moves and hints that wait for a worker.")

logger = logging.getLogger(__name__)


class Thinkers:
    def __init__(self, workers: int | None = None) -> None:
        self.workers = Workers(workers or min(MAX_WORKERS, _cores()), SECONDS_PER_THOUGHT)
        _WAITING.set_function(lambda: self.workers.waiting)

    async def choose(self, level: Level, view: View, seed: int) -> str:
        if len(view.legal) == 1:
            return view.legal[0]
        if level != "expert":
            return await asyncio.to_thread(_or_first_legal, level, view, seed)
        effort = effort_under(self.workers.waiting / self.workers.size)
        _THOUGHTS.labels(effort).inc()
        try:
            return await asyncio.wrap_future(
                self.workers.submit(partial(_think, view, seed, effort))
            )
        except WorkerFailed as error:
            _FALLBACKS.inc()
            logger.warning("The expert failed, and club moves for it. %s", error)
            return await asyncio.to_thread(_or_first_legal, "club", view, seed)

    def close(self) -> None:
        self.workers.close()


def effort_under(load: float) -> float:
    """The share of the full sample budget, given the jobs waiting for each worker."""
    return 1.0 if load < 2 else 0.35 if load < 5 else 0.0


def _cores() -> int:
    process = psutil.Process()
    return (
        len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else psutil.cpu_count() or 1
    )


def _think(view: View, seed: int, effort: float) -> str:
    from sheepshead.bots import expert

    return expert.choose(view, seed, effort)


def _or_first_legal(level: Level, view: View, seed: int) -> str:
    try:
        return bot_for(level)(view, seed)
    except Exception:
        logger.exception("The %s bot failed, and its first legal action is played.", level)
        return view.legal[0]
