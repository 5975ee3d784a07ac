import asyncio
import time
from contextlib import closing, suppress
from datetime import datetime, timedelta
from itertools import cycle
from types import SimpleNamespace
from typing import get_args

import pytest

from sheepshead.features.daily import day_maker
from sheepshead.features.daily.calendar import day_at
from sheepshead.features.daily.day_maker import DayMaker
from sheepshead.features.daily.days import DayKey, Days
from sheepshead.features.daily.feature import running
from sheepshead.features.daily.service import key_for
from sheepshead.game.refusals import NotFound
from sheepshead.rules.options import PartnerRule
from sheepshead.server.store.database import Database
from sheepshead.server.workers.jobs import Jobs
from sheepshead.server.workers.worker import InThisProcess, WorkerFailed

KEY = DayKey("2027-01-01", "called-ace")


@pytest.fixture
def database(tmp_path):
    now = time.time()
    with closing(Database(tmp_path / "games.db", lambda: now)) as database:
        yield database


def test_a_day_gets_made_by_a_worker_that_fails_every_other_job(database):
    fails = cycle([False, True])

    def run(work, seconds):
        if next(fails):
            raise WorkerFailed
        return work()

    async def keep_asking(maker):
        for _ in range(5000):
            with suppress(WorkerFailed):
                return await maker.day(KEY, "Ann")
        pytest.fail("It keeps starting again.")

    with closing(Jobs(1, lambda _: SimpleNamespace(run=run, stop=int))) as jobs:
        day = asyncio.run(keep_asking(DayMaker(database, jobs, par_effort=0)))
    assert len(day.hands) == 5
    assert Days(database).day(KEY) == day


def test_today_and_tomorrow_are_made_ahead_once_and_tomorrow_cannot_be_asked_for(
    database, monkeypatch
):
    monkeypatch.setattr(day_maker, "SECONDS_BETWEEN_LOOKS", 0)
    today = day_at(database.now())
    tomorrow = today + timedelta(days=1)

    async def serve(jobs):
        with running(SimpleNamespace(database=database, jobs=jobs), par_effort=0) as started:
            async with asyncio.timeout(120):
                last = DayKey(str(tomorrow), get_args(PartnerRule)[-1])
                while None in started["day_maker"].bot_scores.known(last).values():
                    await asyncio.sleep(0.02)
        return started["day_maker"]

    with closing(Jobs(1, InThisProcess)) as jobs:
        maker = asyncio.run(serve(jobs))
    # Any more work would fail, as the workers have stopped.
    asyncio.run(maker.make_ahead())
    for day in (today, tomorrow):
        for partner in ("called-ace", "jack-of-diamonds"):
            assert Days(database).day(DayKey(str(day), partner))
            assert None not in maker.bot_scores.known(DayKey(str(day), partner)).values()
    with pytest.raises(NotFound):
        key_for("called-ace", today, tomorrow)


@pytest.mark.parametrize(
    ("in_wisconsin", "moves", "is_good"),
    [("20:00", 10, True), ("20:00", 600, False), ("22:59", 600, False), ("23:01", 600, True)],
)
def test_a_busy_server_puts_off_tomorrow_until_the_last_hour(in_wisconsin, moves, is_good):
    now = datetime.fromisoformat(f"2027-01-05T{in_wisconsin}-06:00").timestamp()
    assert day_maker.is_a_good_time(now, moves) == is_good
