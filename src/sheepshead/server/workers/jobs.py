"""The one queue for all that could keep someone else waiting.

A job that has started is never interrupted. So the bots' processes take only moves and hints, one
process takes clubs' past scores, one takes all other thinking, and one thread takes the work that
needs the database."""

import asyncio
import threading
from collections import Counter
from collections.abc import AsyncIterator, Callable, Generator, Hashable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from enum import IntEnum, auto
from functools import partial
from typing import Any, TypeVar

import psutil

from sheepshead.server.limits import TooFast
from sheepshead.server.workers.fair_queue import FairQueue
from sheepshead.server.workers.slices import Slices, one_slice
from sheepshead.server.workers.worker import NewWorker, Worker, WorkerFailed, WorkerProcess

Answer = TypeVar("Answer")


class Priority(IntEnum):
    MOVE = auto()
    """A bot's move that needs no search."""
    SEARCH = auto()
    HINT = auto()
    ASKED = auto()
    """Other thinking that someone waits for: a grade, an import, a day's deals."""
    IDLE = auto()
    """Thinking that nobody waits for yet."""
    SHEET = auto()
    """A file of past scores. It can take seconds to read, and cannot be cut into slices."""
    STORED = auto()
    """Work on what is stored. It runs in the server's own process."""


FOR_THE_BOTS = (Priority.MOVE, Priority.SEARCH, Priority.HINT)
_FOR_THE_REST = (Priority.ASKED, Priority.IDLE)

MAX_BOT_WORKERS = 4
MAX_WAITING = 100
"""Of one owner's jobs, at each priority."""
SECONDS_FOR_A_MOVE, SECONDS_FOR_THE_REST = 3.0, 30.0
SECONDS_FOR_A_SHEET = 120.0
BOTS_NICENESS, OTHER_NICENESS = 5, 10
"""Storing a player's move comes first, and a bot's move next."""


@dataclass
class _Job:
    work: Callable[[], Any]
    seconds: float
    key: Hashable
    answer: Future[Any] = field(default_factory=Future)
    taken: bool = False


class Jobs:
    """Use it from one event loop. An `owner` is a guest or an address, and owners take turns. One
    who has too many jobs waiting is refused with `TooFast`. The server's own jobs have no owner."""

    def __init__(self, bot_workers: int | None = None, worker: NewWorker = WorkerProcess) -> None:
        self.bot_workers = bot_workers or min(MAX_BOT_WORKERS, _cores())
        self.asked: Counter[Priority] = Counter()
        """How many jobs have been asked for so far."""
        self._queue: FairQueue[_Job] = FairQueue()
        self._shared: dict[Hashable, _Job] = {}
        self._closed = False
        self._lock = threading.RLock()
        self._arrivals: dict[Priority, threading.Condition] = {}
        self._threads: list[threading.Thread] = []
        self._start([worker(BOTS_NICENESS) for _ in range(self.bot_workers)], FOR_THE_BOTS)
        self._start([worker(OTHER_NICENESS)], _FOR_THE_REST)
        self._start([worker(OTHER_NICENESS)], [Priority.SHEET])
        # More threads would only take turns at the interpreter from the games.
        self._start([_ThisThread()], [Priority.STORED])

    async def think(
        self,
        work: Callable[[], Answer],
        priority: Priority,
        owner: str = "",
        key: Hashable | None = None,
    ) -> Answer:
        """Runs `work`, which must pickle, in a worker process. Every failure is a `WorkerFailed`.

        Jobs with the same `key` are done once, at the first turn that any of their owners has,
        and go on if a caller gives up."""
        answer = asyncio.wrap_future(self._submit(work, priority, owner, key))
        if key is None:
            return await answer
        # Or a failure that its caller had given up on would be logged as an error.
        answer.add_done_callback(lambda done: done.exception())
        return await asyncio.shield(answer)

    async def run(self, work: Callable[[], Answer], owner: str) -> Answer:
        """Runs a short piece of work that may use the database. It raises what `work` does."""
        return await asyncio.wrap_future(self._submit(work, Priority.STORED, owner))

    async def run_in_slices(self, work: Slices[Answer], owner: str) -> Answer:
        """Like `run`, for long work. Others have their turns between its slices."""
        while not (answer := (await self.run(partial(one_slice, work), owner))[1]):
            pass
        return answer[0]

    async def stream(
        self, pieces: Generator[bytes, None, None], owner: str
    ) -> AsyncIterator[bytes]:
        """Gives what each slice of the work yields. No slice runs until the last has been taken."""
        ended: list[None] = []
        while not ended:
            made, ended = await self.run(partial(one_slice, pieces), owner)
            if chunk := b"".join(made):
                yield chunk

    def waiting(self, priorities: Sequence[Priority]) -> int:
        with self._lock:
            return sum(map(self._queue.count, priorities))

    def close(self) -> None:
        """Jobs that have started are finished, and those that wait fail."""
        with self._lock:
            self._closed = True
            for arrivals in self._arrivals.values():
                arrivals.notify_all()
        for thread in self._threads:
            thread.join()

    def _submit(
        self, work: Callable[[], Answer], priority: Priority, owner: str, key: Hashable = None
    ) -> Future[Answer]:
        with self._lock:
            self._check_open()
            if owner and self._queue.count(priority, owner) >= MAX_WAITING:
                raise TooFast("Too many of your requests are waiting. Try again in a moment.")
            self.asked[priority] += 1
            job = self._shared.get(key)
            if job is None or job.answer.done():
                seconds = SECONDS_FOR_THE_REST if priority > Priority.SEARCH else SECONDS_FOR_A_MOVE
                seconds = SECONDS_FOR_A_SHEET if priority is Priority.SHEET else seconds
                job = _Job(work, seconds, key)
                if key is not None:
                    self._shared[key] = job
            if not job.taken:
                self._queue.put(job, priority, owner)
                self._arrivals[priority].notify()
            return job.answer

    def _forget(self, job: _Job) -> None:
        """Not a callback of the answer's, as that cycle would keep both until a full collection."""
        with self._lock:
            if self._shared.get(job.key) is job:
                del self._shared[job.key]

    def _start(self, workers: Sequence[Worker], priorities: Sequence[Priority]) -> None:
        self._arrivals |= dict.fromkeys(priorities, threading.Condition(self._lock))
        for worker in workers:
            thread = threading.Thread(target=self._feed, args=[worker, priorities], daemon=True)
            thread.start()
            self._threads.append(thread)

    def _feed(self, worker: Worker, priorities: Sequence[Priority]) -> None:
        while job := self._next_job(priorities):
            try:
                self._check_open()
                job.answer.set_result(worker.run(job.work, job.seconds))
            except Exception as error:
                job.answer.set_exception(error)
            self._forget(job)
        worker.stop()

    def _next_job(self, priorities: Sequence[Priority]) -> _Job | None:
        """Waits for one. None once the queue is closed and empty."""
        with self._lock:
            while (job := self._queue.take(priorities)) or not self._closed:
                if job is None:
                    self._arrivals[priorities[0]].wait()
                elif not job.taken and job.answer.set_running_or_notify_cancel():
                    job.taken = True
                    return job
        return None

    def _check_open(self) -> None:
        if self._closed:
            raise WorkerFailed("The workers have stopped.")


class _ThisThread:
    def run(self, work: Callable[[], Answer], seconds: float) -> Answer:
        return work()

    def stop(self) -> None:
        pass


def _cores() -> int:
    process = psutil.Process()
    return (
        len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else psutil.cpu_count() or 1
    )
