import asyncio
from concurrent.futures import Future

import pytest

from sheepshead.rules.actions import PICK
from sheepshead.server.workers.coaching import CoachService
from sheepshead.server.workers.worker_pool import WorkerFailed
from tests.support.set_deals import set_deal

CHOICE = set_deal("QC QS QH JC").view(0), PICK


def with_a_coach(scene):
    """Its reviewer's jobs wait for the test to answer them."""
    coach, jobs = CoachService(None), []
    coach.reviewer.submit = lambda work: jobs.append(Future()) or jobs[-1]

    async def read():
        reader = asyncio.create_task(coach.grade(CHOICE))
        for _ in range(3):
            await asyncio.sleep(0)
        return reader

    try:
        asyncio.run(scene(read, jobs))
    finally:
        coach.close()


def test_a_choice_is_graded_once_for_all_its_readers_though_the_first_gives_up():
    async def scene(read, jobs):
        first, *others = [await read() for _ in range(20)]
        first.cancel()
        jobs[0].set_result("graded")
        assert set(await asyncio.gather(*others)) == {"graded"}
        assert await (await read()) == "graded"
        assert len(jobs) == 1

    with_a_coach(scene)


def test_a_failure_is_not_remembered():
    async def scene(read, jobs):
        reader = await read()
        jobs[0].set_exception(WorkerFailed())
        with pytest.raises(WorkerFailed):
            await reader
        reader = await read()
        jobs[1].set_result("graded")
        assert await reader == "graded"

    with_a_coach(scene)
