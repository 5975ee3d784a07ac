"""Each level of bot plays a day's deals in the player's seat, against the same opponents."""

import asyncio
import random
import shutil
from contextlib import closing
from functools import cache
from types import SimpleNamespace

import pytest
from sqlalchemy import select

from sheepshead.bots.levels import bot_for
from sheepshead.features.daily.bot_scores import BotScores
from sheepshead.features.daily.days import DayKey, Days
from sheepshead.features.daily.making import HANDS, SEAT, choose, make_day
from sheepshead.features.daily.schema import day_bots, days
from sheepshead.server.store.database import Database
from sheepshead.server.workers.jobs import Jobs, Priority
from sheepshead.server.workers.worker import InThisProcess, WorkerFailed
from tests.daily.test_answers import FIXTURES, KEY, a_day, upgrade


@pytest.fixture
def jobs():
    with closing(Jobs(1, InThisProcess)) as jobs:
        yield jobs


def played_by(level, day):
    total = 0
    for hand in day.deals():
        while not hand.over:
            bot = bot_for(level) if hand.turn == SEAT else choose
            hand = hand.apply(bot(hand.view(hand.turn)))
        total += hand.scores[SEAT]
    return total


@cache
def a_day_that_tells_the_levels_apart():
    for seed in range(10):
        day = make_day(KEY.partner, random.Random(seed), par_effort=0)
        real = {level: played_by(level, day) for level in ("novice", "club")}
        if set(real.values()) != {day.par}:
            return day, real
    raise AssertionError("Every level makes par.")


def test_a_crowd_gets_each_level_s_real_score_for_one_short_job_a_hand(database, jobs):
    day, real = a_day_that_tells_the_levels_apart()
    Days(database).add_day(KEY, day)
    scores = BotScores(database, jobs)
    assert scores.known(KEY) == {"novice": None, "club": None, "expert": day.par}

    async def crowd():
        return await asyncio.gather(*(scores.complete(KEY, day, name) for name in "ABCDE"))

    assert asyncio.run(crowd()) == [{**real, "expert": day.par}] * 5
    assert jobs.asked == {Priority.ASKED: 2 * HANDS}
    assert BotScores(database, jobs).known(KEY) == {**real, "expert": day.par}
    assert Days(database).players_by_score(KEY) == {}


def test_the_bots_meet_the_stored_answers_and_not_a_newer_network(database, jobs, monkeypatch):
    Days(database).add_day(KEY, a_day())
    before = asyncio.run(BotScores(database, jobs).complete(KEY, a_day(), "Ann"))
    with database.writing() as connection:
        connection.execute(day_bots.delete())
    upgrade(monkeypatch)
    assert asyncio.run(BotScores(database, jobs).complete(KEY, a_day(), "Ann")) == before
    assert jobs.asked[Priority.ASKED] > 4 * HANDS


def test_a_worker_that_fails_leaves_no_half_played_score(database):
    Days(database).add_day(KEY, a_day())
    done = []

    def run(work, seconds):
        done.append(work)
        if len(done) == 3:
            raise WorkerFailed
        return work()

    with closing(Jobs(1, lambda _: SimpleNamespace(run=run, stop=int))) as jobs:
        scores = BotScores(database, jobs)
        with pytest.raises(WorkerFailed):
            asyncio.run(scores.complete(KEY, a_day(), "Ann"))
        assert scores.known(KEY)["novice"] is None
        again = asyncio.run(scores.complete(KEY, a_day(), "Ann"))
    assert again["novice"] == played_by("novice", a_day())


def test_a_day_that_an_earlier_release_stored_gets_its_scores(tmp_path, jobs):
    with closing(Database(shutil.copyfile(FIXTURES / "v6.db", tmp_path / "old.db"))) as database:
        with database.reading() as connection:
            key = DayKey(*connection.execute(select(days.c.day, days.c.partner)).first())
        day, scores = Days(database).day(key), BotScores(database, jobs)
        played = asyncio.run(scores.complete(key, day, "Ann"))
        assert (list(played), played["expert"]) == (["novice", "club", "expert"], day.par)
        assert scores.known(key) == played
