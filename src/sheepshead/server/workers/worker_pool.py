"""Shares jobs among worker processes, the most urgent first. Pebble has no priorities."""

import itertools
import pickle
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any, TypeVar

from sheepshead.server.workers.worker import Worker, WorkerFailed

__all__ = ["WorkerFailed", "WorkerPool"]

Answer = TypeVar("Answer")


@dataclass(order=True)
class _Job:
    priority: float
    number: int
    pickled_work: bytes = field(compare=False)
    answer: Future[Any] = field(compare=False)


_STOP = _Job(float("inf"), 0, b"", Future())


class WorkerPool:
    """A process starts with its first job, so a server with no expert table stays small."""

    def __init__(self, size: int, seconds_per_job: float, niceness: int = 5) -> None:
        """By default they yield a little to the server: storing a player's move matters more."""
        self.size = size
        self._jobs: queue.PriorityQueue[_Job] = queue.PriorityQueue()
        self._numbers = itertools.count()
        self._closed = False
        self._threads = [
            threading.Thread(
                target=self._feed, args=[Worker(seconds_per_job, niceness)], daemon=True
            )
            for _ in range(size)
        ]
        for thread in self._threads:
            thread.start()

    @property
    def waiting(self) -> int:
        return self._jobs.qsize()

    def submit(self, work: Callable[[], Answer], priority: int = 0) -> Future[Answer]:
        """`work` must pickle. Lower priorities go first. Every failure is a `WorkerFailed`."""
        answer: Future[Answer] = Future()
        try:
            self._check_open()
            self._jobs.put(_Job(priority, next(self._numbers), _pickled(work), answer))
        except WorkerFailed as error:
            answer.set_exception(error)
        return answer

    def close(self) -> None:
        """Jobs that have started are finished, and those that wait fail."""
        self._closed = True
        for _ in self._threads:
            self._jobs.put(_STOP)
        for thread in self._threads:
            thread.join()

    def _feed(self, worker: Worker) -> None:
        while (job := self._jobs.get()) is not _STOP:
            if job.answer.set_running_or_notify_cancel():
                try:
                    self._check_open()
                    job.answer.set_result(worker.run(job.pickled_work))
                except WorkerFailed as error:
                    job.answer.set_exception(error)
        worker.stop()

    def _check_open(self) -> None:
        if self._closed:
            raise WorkerFailed("The workers have stopped.")


def _pickled(work: object) -> bytes:
    try:
        return pickle.dumps(work)
    except Exception as error:
        raise WorkerFailed(f"The work cannot be sent: {type(error).__name__}.") from None
