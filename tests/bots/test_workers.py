import asyncio
import os
import time
from contextlib import closing
from functools import partial

import pytest

from sheepshead.bots import club, thinkers
from sheepshead.bots.workers import WorkerFailed, Workers
from tests.dealing import set_deal


@pytest.fixture
def workers():
    with closing(Workers(1, seconds_per_job=1)) as pool:
        yield pool


@pytest.mark.parametrize(
    "fault", [partial(os._exit, 1), partial(time.sleep, 60)], ids=["dies", "overruns"]
)
def test_a_failed_worker_is_replaced(workers, fault):
    first = workers.submit(os.getpid).result()
    with pytest.raises(WorkerFailed):
        workers.submit(fault).result()
    assert workers.submit(os.getpid).result() not in (first, os.getpid())


def test_urgent_work_goes_first(workers):
    workers.submit(partial(time.sleep, 0.3))
    later, sooner = workers.submit(time.monotonic_ns, 2), workers.submit(time.monotonic_ns, 1)
    assert sooner.result() < later.result()


def die(*_):
    os._exit(1)


def test_a_worker_killed_mid_thought_gives_a_logged_fallback(monkeypatch, caplog):
    monkeypatch.setattr(thinkers, "_think", die)
    view = set_deal("QC QH JS AD 8D TS", then="pick").view(0)
    with closing(thinkers.Thinkers()) as pool:
        assert asyncio.run(pool.choose("expert", view, 0)) == club.choose(view)
    assert "The worker was lost" in caplog.text


def test_the_budget_shrinks_to_nothing_under_load():
    assert [thinkers.effort_under(load) for load in (0, 3, 50)] == [1, 0.35, 0]
