"""What runs a job: a process of its own, or in tests the process that asks."""

import multiprocessing
import os
import pickle
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from typing import Any, Protocol, TypeAlias

from pebble import ProcessPool

START_SECONDS = 20.0
"""Added to a new process's first job, which has NumPy and the network to load."""
SECONDS_TO_TAKE_A_JOB = 2.0
"""Pebble's clock starts when the process takes the job, which a frozen one never does."""

# After a kill -9, Python frees Pebble's locks, and says so in lines that would spoil the JSON log.
_QUIET_CLEAN_UP = "ignore:resource_tracker:UserWarning"


class WorkerFailed(Exception):
    """It names the kind of failure only. An exception's own message can hold hidden cards."""


class Worker(Protocol):
    def run(self, work: Callable[[], Any], seconds: float) -> Any:
        """Waits for the work's answer, which is allowed this long."""

    def stop(self) -> None: ...


NewWorker: TypeAlias = Callable[[int], Worker]
"""It is given the worker's niceness."""


class InThisProcess:
    """Work, answers and failures cross over as they would to a process, but nothing is timed."""

    def __init__(self, niceness: int) -> None:
        pass

    def run(self, work: Callable[[], Any], seconds: float) -> Any:
        return _unpickled(_do(_pickled(work)))

    def stop(self) -> None:
        pass


class WorkerProcess:
    """It starts with its first job, so a server with no expert table stays small. Pebble times its
    jobs, and replaces it if it overruns or dies. Every failure is a `WorkerFailed`.

    Each has a Pebble pool to itself. A shared pool would start every process at once, and one
    that was killed while it held the pool's lock would stall the rest."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._pool: ProcessPool | None = None
        self._warm = False

    def run(self, work: Callable[[], Any], seconds: float) -> Any:
        pickled_work = _pickled(work)
        try:
            try:
                answer = self._ask(pickled_work, seconds)
            except BrokenExecutor:
                # Pebble gives up on a pool whose process died before it took the job.
                answer = self._ask(pickled_work, seconds)
        except Exception as error:
            self._warm = False
            raise WorkerFailed(f"The worker was lost: {type(error).__name__}.") from None
        self._warm |= not isinstance(answer, WorkerFailed)
        return _unpickled(answer)

    def stop(self) -> None:
        pool, self._pool, self._warm = self._pool, None, False
        if pool:
            pool.stop()  # type: ignore[no-untyped-call]
            pool.join()

    def _ask(self, pickled_work: bytes, seconds: float) -> bytes | WorkerFailed:
        if not (self._pool and self._pool.active):
            self.stop()
            self._pool = _new_pool(self._niceness)
        seconds += 0 if self._warm else START_SECONDS
        answer = self._pool.schedule(_do, [pickled_work], timeout=seconds)
        try:
            return answer.result(seconds + SECONDS_TO_TAKE_A_JOB)
        finally:
            if not answer.done():
                self.stop()


def _new_pool(niceness: int) -> ProcessPool:
    filters = os.environ.get("PYTHONWARNINGS", "")
    if _QUIET_CLEAN_UP not in filters:
        os.environ["PYTHONWARNINGS"] = f"{filters},{_QUIET_CLEAN_UP}".lstrip(",")
    spawn = multiprocessing.get_context("spawn")
    return ProcessPool(1, initializer=_prepare, initargs=[niceness], context=spawn)


def _prepare(niceness: int) -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    # Pebble's own handler would wait for NumPy to return.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    """Even in the middle of a job, and however the server ends."""
    server = multiprocessing.parent_process()
    assert server
    server.join()
    os._exit(0)


def _do(pickled_work: bytes) -> bytes | WorkerFailed:
    """Only bytes cross over, so that Pebble never carries or prints an exception of the work's."""
    try:
        return pickle.dumps(pickle.loads(pickled_work)())
    except BaseException as error:
        return WorkerFailed(f"The work raised {type(error).__name__}.")


def _pickled(work: object) -> bytes:
    try:
        return pickle.dumps(work)
    except Exception as error:
        raise WorkerFailed(f"The work cannot be sent: {type(error).__name__}.") from None


def _unpickled(answer: bytes | WorkerFailed) -> Any:
    if isinstance(answer, WorkerFailed):
        raise answer
    try:
        return pickle.loads(answer)
    except Exception as error:
        raise WorkerFailed(f"The answer cannot be read: {type(error).__name__}.") from None
