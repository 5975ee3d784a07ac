import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
import traceback
from contextlib import suppress
from functools import partial

import psutil
import pytest

from sheepshead.server.workers.worker import WorkerFailed, WorkerProcess
from tests.support.guest import wait_until

PATIENCE = 120
"""Only a hang takes this long."""
HIDDEN_CARDS = "QC QS QH"
on_unix = pytest.mark.skipif(sys.platform == "win32", reason="uses Unix signals or priorities")


@pytest.fixture
def worker():
    worker = WorkerProcess(niceness=3)
    yield worker
    worker.stop()


def process_of(worker):
    return worker.run(os.getpid, PATIENCE)


def test_a_process_starts_only_when_it_is_needed_and_ends_with_its_worker():
    others = set(multiprocessing.active_children())
    worker = WorkerProcess(niceness=0)
    assert set(multiprocessing.active_children()) <= others
    first = process_of(worker)
    assert [each.pid for each in set(multiprocessing.active_children()) - others] == [first]
    worker.stop()
    assert not psutil.pid_exists(first)


@pytest.mark.parametrize(
    "fault", [partial(os._exit, 1), partial(time.sleep, 1000)], ids=["dies", "overruns"]
)
def test_a_failed_worker_is_replaced(worker, fault):
    first = process_of(worker)
    with pytest.raises(WorkerFailed):
        worker.run(fault, 0.1)
    assert process_of(worker) not in (first, os.getpid())
    assert not psutil.pid_exists(first)


def test_a_worker_killed_while_idle_costs_no_job(worker):
    for _ in range(3):
        first = process_of(worker)
        psutil.Process(first).kill()
        assert process_of(worker) != first


@on_unix
def test_a_worker_frozen_while_idle_is_replaced(worker):
    first = process_of(worker)
    os.kill(first, signal.SIGSTOP)
    wait_until(lambda: psutil.Process(first).status() == psutil.STATUS_STOPPED)
    # If Pebble gives up on the pool first, the job goes to a new process and does not fail.
    with suppress(WorkerFailed):
        assert worker.run(os.getpid, 0.1) != first
    assert process_of(worker) != first
    assert not psutil.pid_exists(first)


def test_the_first_job_of_each_process_has_time_for_its_imports(worker):
    slow = partial(time.sleep, 0.6)
    worker.run(slow, 0.1)
    with pytest.raises(WorkerFailed):
        worker.run(slow, 0.1)
    worker.run(slow, 0.1)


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
        (threading.Lock().locked, "TypeError"),
    ],
    ids=[
        "raises",
        "exits",
        "unreadable work",
        "unreadable answer",
        "unsendable answer",
        "unsendable work",
    ],
)
def test_a_failure_tells_only_its_kind_and_the_worker_goes_on(capfd, worker, work, kind):
    first = process_of(worker)
    with pytest.raises(WorkerFailed, match=kind) as failure:
        worker.run(work, PATIENCE)
    assert process_of(worker) == first
    told = [*traceback.format_exception(failure.value), *capfd.readouterr()]
    assert HIDDEN_CARDS not in "".join(told)


@on_unix
def test_workers_yield_to_the_server(worker):
    assert psutil.Process(process_of(worker)).nice() == min(19, os.nice(0) + 3)


SERVER = """
from contextlib import suppress
from functools import partial
from sheepshead.server.workers.worker import WorkerProcess
work = "import time; print('thinking', flush=True); time.sleep(1000)"
WorkerProcess(0).run(partial(exec, work), 1000)
"""


def test_a_busy_worker_ends_quietly_when_the_server_is_killed():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", SERVER], text=True, **pipes) as server:
        assert server.stdout.readline() == "thinking\n"
        server.kill()
        # The pipes close only when every process that inherited them has ended.
        assert server.communicate(timeout=PATIENCE) == ("", "")
