import asyncio
import gc
import json
import random
import threading
import weakref
from contextlib import asynccontextmanager, closing
from functools import partial
from types import SimpleNamespace

import pytest

from sheepshead import Hand, Rules
from sheepshead.features.reviews import importing
from sheepshead.formats.records import to_record
from sheepshead.formats.review_links import code_for
from sheepshead.rules.errors import MalformedInput
from sheepshead.server.limits import TooFast
from sheepshead.server.streaming import json_array, json_object
from sheepshead.server.workers import slices
from sheepshead.server.workers.jobs import MAX_WAITING, Jobs, Priority
from sheepshead.server.workers.worker import WorkerFailed


@pytest.fixture
def jobs(monkeypatch):
    """Its jobs need not pickle, and each `yield` ends a slice."""
    monkeypatch.setattr(slices, "SLICE_SECONDS", 0)
    direct = SimpleNamespace(run=lambda work, seconds: work(), stop=int)
    with closing(Jobs(1, lambda niceness: direct)) as jobs:
        yield jobs


@asynccontextmanager
async def kept_busy(jobs, priority):
    """Gives a function that queues a job behind the one that is under way."""
    started, go_on, tasks = threading.Event(), threading.Event(), []

    async def queue(job):
        tasks.append(asyncio.create_task(job))
        await asyncio.sleep(0)
        return tasks[-1]

    await queue(jobs.think(lambda: (started.set(), go_on.wait()), priority))
    started.wait()
    try:
        yield queue
    finally:
        go_on.set()
        await asyncio.gather(*tasks, return_exceptions=True)


def order_of(jobs, *asked):
    """Each job is its name, priority, owner and perhaps key."""
    order = []

    async def scene():
        async with kept_busy(jobs, asked[0][1]) as queue:
            for name, *how in asked:
                await queue(jobs.think(partial(order.append, name), *how))

    asyncio.run(scene())
    return order


def test_urgent_work_goes_first(jobs):
    asked = ("hint", Priority.HINT), ("search", Priority.SEARCH), ("move", Priority.MOVE)
    assert order_of(jobs, *asked) == ["move", "search", "hint"]
    assert order_of(jobs, ("idle", Priority.IDLE), ("asked", Priority.ASKED)) == ["asked", "idle"]


def test_owners_take_turns(jobs):
    asked = [(name, Priority.ASKED, name[0]) for name in ("a1", "a2", "a3", "b1", "c1", "b2")]
    assert order_of(jobs, *asked) == ["a1", "b1", "c1", "a2", "b2", "a3"]


def test_a_shared_job_is_done_once_at_the_first_turn_of_any_who_want_it(jobs):
    hog = [(f"day {day}", Priority.ASKED, "hog", day) for day in (1, 2, 3)]
    ahead = ("today", Priority.IDLE, "", 0)
    others = ("again", Priority.ASKED, "Ann", 3), ("again", Priority.ASKED, "Bea", 0)
    assert order_of(jobs, ahead, *hog, *others) == ["day 1", "day 3", "today", "day 2"]


def test_only_a_shared_job_goes_on_when_its_caller_gives_up(jobs):
    done = []

    async def scene():
        async with kept_busy(jobs, Priority.ASKED) as queue:
            ask = partial(jobs.think, priority=Priority.ASKED)
            own = await queue(ask(partial(done.append, "own")))
            first = await queue(ask(lambda: done.append("shared") or "answer", key=1))
            second = await queue(ask(int, key=1))
            own.cancel(), first.cancel()
            await asyncio.wait([own, first])
        return second.result()

    assert (asyncio.run(scene()), done) == ("answer", ["shared"])


@pytest.mark.parametrize("slow", [Priority.ASKED, Priority.IDLE, Priority.STORED])
def test_a_move_never_waits_for_other_work(jobs, slow):
    async def scene():
        async with kept_busy(jobs, slow):
            return await asyncio.wait_for(jobs.think(lambda: "moved", Priority.MOVE), 60)

    assert asyncio.run(scene()) == "moved"


def test_one_who_asks_too_much_is_refused_and_others_are_not(jobs):
    async def scene():
        async with kept_busy(jobs, Priority.STORED) as queue:
            hog = [await queue(jobs.run(int, "hog")) for _ in range(MAX_WAITING + 1)]
            other = await queue(jobs.run(int, "Ann"))
        assert isinstance(hog[-1].exception(), TooFast)
        assert hog[-2].result() == other.result() == 0

    asyncio.run(scene())


def test_others_have_their_turn_between_slices(jobs):
    order = []

    async def scene():
        async with kept_busy(jobs, Priority.STORED) as queue:
            long = await queue(jobs.run_in_slices(slices.collected(map(order.append, "123")), "A"))
            await queue(jobs.run(partial(order.append, "short"), "B"))
        assert len(long.result()) == 3

    asyncio.run(scene())
    assert order == ["1", "short", "2", "3"]


def test_a_stream_makes_no_more_than_has_been_taken(jobs):
    made = []

    async def scene():
        chunks = jobs.stream(json_array(made.append(n) or n for n in range(5)), "Ann")
        first = await anext(chunks)
        await jobs.run(int, "Bea")
        assert made == [0]
        return b"".join([first, *[chunk async for chunk in chunks]])

    assert json.loads(asyncio.run(scene())) == [0, 1, 2, 3, 4]


def test_streamed_json_leaves_out_pauses():
    fields = {"a": {"b": None}, "none": iter([None]), 'c"': iter([None, 0, None, "x"])}
    assert json.loads(b"".join(json_object(fields))) == {
        "a": {"b": None},
        "none": [],
        'c"': [0, "x"],
    }


def test_work_that_comes_after_closing_fails(jobs):
    jobs.close()
    with pytest.raises(WorkerFailed):
        asyncio.run(jobs.think(int, Priority.MOVE))


def test_an_import_goes_in_slices_and_names_a_bad_record_by_its_place(jobs, monkeypatch):
    monkeypatch.setattr(importing, "HANDS_AT_ONCE", 2)
    hands = [Hand.deal(Rules(partner="called-ace"), random.Random(seed)) for seed in range(5)]
    records, codes = list(map(to_record, hands)), [code_for(hand, 0) for hand in hands]
    think, slices_run = jobs.think, []
    monkeypatch.setattr(jobs, "think", lambda *job: slices_run.append(job) or think(*job))

    def read(text):
        return asyncio.run(importing.Importer(jobs).read(text.encode(), "an address"))

    for text in (json.dumps(records), " ".join(f"/review/{code}" for code in codes)):
        assert [each.code for each in read(text)] == codes
    assert len(slices_run) == 6
    with pytest.raises(MalformedInput, match="Record 6"):
        read(json.dumps([*records, {"dealer": 0}]))


def test_a_shared_job_is_freed_without_the_garbage_collector(jobs):
    class Work:
        def __call__(self):
            return "done"

    async def scene():
        work = Work()
        kept = weakref.ref(work)
        assert await jobs.think(work, Priority.ASKED, key="shared") == "done"
        del work
        await jobs.think(int, Priority.ASKED)
        return kept()

    gc.disable()
    try:
        assert asyncio.run(scene()) is None
    finally:
        gc.enable()
