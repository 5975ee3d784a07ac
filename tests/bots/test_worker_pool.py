import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
import traceback
from contextlib import closing, contextmanager
from functools import partial
from multiprocessing.reduction import ForkingPickler

import psutil
import pytest

from sheepshead.server.workers.worker_pool import WorkerFailed, WorkerPool

PATIENCE = 120
"""Only a hang takes this long."""
HIDDEN_CARDS = "QC QS QH"
on_unix = pytest.mark.skipif(sys.platform == "win32", reason="uses Unix signals or priorities")


@pytest.fixture
def workers():
    with closing(WorkerPool(1, seconds_per_job=PATIENCE)) as pool:
        yield pool


def process_of(pool):
    return pool.submit(os.getpid).result(PATIENCE)


@contextmanager
def kept_busy(pool):
    ours, theirs = multiprocessing.Pipe()
    job = pool.submit(partial(wait_for_a_word, bytes(ForkingPickler.dumps(theirs))))
    ours.recv()
    try:
        yield job
    finally:
        ours.send("go on")


def wait_for_a_word(pickled_pipe):
    pipe = ForkingPickler.loads(pickled_pipe)
    pipe.send("started")
    return pipe.recv()


def test_a_process_starts_only_when_it_is_needed_and_ends_with_the_pool():
    others = set(multiprocessing.active_children())
    with closing(WorkerPool(3, PATIENCE)) as pool:
        assert set(multiprocessing.active_children()) <= others
        first = process_of(pool)
        assert [each.pid for each in set(multiprocessing.active_children()) - others] == [first]
    assert not psutil.pid_exists(first)


@pytest.mark.parametrize(
    "fault", [partial(os._exit, 1), partial(time.sleep, 1000)], ids=["dies", "overruns"]
)
def test_a_failed_worker_is_replaced(fault):
    with closing(WorkerPool(1, seconds_per_job=1)) as pool:
        first = process_of(pool)
        with pytest.raises(WorkerFailed):
            pool.submit(fault).result(PATIENCE)
        assert process_of(pool) not in (first, os.getpid())
        assert not psutil.pid_exists(first)


def test_a_worker_killed_while_idle_costs_no_job(workers):
    for _ in range(3):
        first = process_of(workers)
        psutil.Process(first).kill()
        assert process_of(workers) != first


@on_unix
def test_a_worker_frozen_while_idle_is_replaced():
    with closing(WorkerPool(1, seconds_per_job=0.1)) as pool:
        first = process_of(pool)
        os.kill(first, signal.SIGSTOP)
        with pytest.raises(WorkerFailed):
            process_of(pool)
        assert process_of(pool) != first


def test_the_first_job_of_each_process_has_time_for_its_imports():
    slow = partial(time.sleep, 1)
    with closing(WorkerPool(1, seconds_per_job=0.1)) as pool:
        failed = [bool(pool.submit(slow).exception(PATIENCE)) for _ in range(3)]
    assert failed == [False, True, False]


def test_urgent_work_goes_first_and_cancelled_work_is_skipped(workers):
    order = []
    with kept_busy(workers):
        assert workers.submit(partial(os._exit, 1)).cancel()
        for name, priority in (("hint", 1), ("move", 0), ("next move", 0)):
            job = workers.submit(partial(str, name), priority)
            job.add_done_callback(lambda done: order.append(done.result()))
        last = workers.submit(int, 2)
        assert workers.waiting == 5
    last.result(PATIENCE)
    assert order == ["move", "next move", "hint"]


def test_work_that_cannot_be_pickled_fails_at_once_and_later_work_runs(workers):
    with kept_busy(workers):
        assert isinstance(workers.submit(lambda: 1).exception(timeout=0), WorkerFailed)
    assert workers.submit(int).result(PATIENCE) == 0


class FailsToUnpickle:
    def __reduce__(self):
        return int, (HIDDEN_CARDS,)


@pytest.mark.parametrize(
    ("work", "kind"),
    [
        (partial(int, HIDDEN_CARDS), "ValueError"),
        (partial(sys.exit, HIDDEN_CARDS), "SystemExit"),
        (FailsToUnpickle(), "ValueError"),
        (FailsToUnpickle, "ValueError"),
        (threading.Lock, "TypeError"),
    ],
    ids=["raises", "exits", "unreadable work", "unreadable answer", "unsendable answer"],
)
def test_a_failure_tells_only_its_kind_and_the_worker_goes_on(capfd, workers, work, kind):
    first = process_of(workers)
    error = workers.submit(work).exception(PATIENCE)
    assert isinstance(error, WorkerFailed)
    assert kind in str(error)
    assert process_of(workers) == first
    assert HIDDEN_CARDS not in "".join([*traceback.format_exception(error), *capfd.readouterr()])


def test_work_that_comes_after_closing_fails(workers):
    workers.close()
    assert isinstance(workers.submit(int).exception(timeout=0), WorkerFailed)


@on_unix
def test_workers_yield_to_the_server():
    with closing(WorkerPool(1, PATIENCE, niceness=3)) as pool:
        assert psutil.Process(process_of(pool)).nice() == min(19, os.nice(0) + 3)


SERVER = """
from functools import partial
from sheepshead.server.workers.worker_pool import WorkerPool
work = "import time; print('thinking', flush=True); time.sleep(1000)"
WorkerPool(1, 1000).submit(partial(exec, work)).result()
"""


def test_a_busy_worker_ends_quietly_when_the_server_is_killed():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", SERVER], text=True, **pipes) as server:
        assert server.stdout.readline() == "thinking\n"
        server.kill()
        # The pipes close only when every process that inherited them has ended.
        assert server.communicate(timeout=PATIENCE) == ("", "")
