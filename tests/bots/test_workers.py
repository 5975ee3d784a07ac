import asyncio
import os
from contextlib import closing

import pytest

from sheepshead.bots.heuristic import club
from sheepshead.server.workers import bot_players
from sheepshead.server.workers.jobs import Jobs
from sheepshead.server.workers.search_budget import SearchBudget
from tests.support.set_deals import set_deal


def die(*_):
    os._exit(1)


def test_a_worker_killed_mid_thought_gives_a_logged_fallback(monkeypatch, caplog):
    monkeypatch.setattr(bot_players, "_think", die)
    view = set_deal("QC QH JS AD 8D TS", then="pick").view(0)
    with closing(Jobs(1)) as jobs:
        pool = bot_players.BotPlayers(jobs)
        assert asyncio.run(pool.instinct(view)) == club.choose(view)
        assert asyncio.run(pool.search(view, 0, 1)) is None
    assert "The worker was lost" in caplog.text


def test_the_budget_shrinks_to_nothing_under_load_and_comes_back():
    budget = SearchBudget(workers=1)
    loads_and_times = ((0, 1), (3, 2), (50, 3), (0, 4), (0, 9))
    assert [budget.effort(*each) for each in loads_and_times] == [1, 0.35, 0, 0, 1]


@pytest.mark.parametrize(("runs_a_second", "effort"), [(6, 1), (30, 0)])
def test_the_search_stays_off_while_the_crowd_lasts(runs_a_second, effort):
    budget = SearchBudget(workers=1)
    budget.effort(50, now=0)
    efforts = [budget.effort(0, run / runs_a_second) for run in range(30 * runs_a_second)]
    assert max(efforts) == effort
