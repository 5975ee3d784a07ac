"""A day's bots answer the same play in the same way, whatever the network has come to think."""

import asyncio
import random
import shutil
from contextlib import closing
from functools import cache
from pathlib import Path

import pytest
from sqlalchemy import func, select

from sheepshead.bots.search import expert
from sheepshead.features.daily import answers
from sheepshead.features.daily.days import DayKey, Days, position_of
from sheepshead.features.daily.making import SEAT, make_day
from sheepshead.features.daily.schema import day_answers, day_tries
from sheepshead.features.daily.service import daily_in
from sheepshead.formats.records import from_record
from sheepshead.game.model.entries import Acted
from sheepshead.game.model.steps import unfold
from sheepshead.server.store.database import Database
from sheepshead.server.workers.jobs import Jobs
from sheepshead.server.workers.worker import InThisProcess
from tests.support.stores import stores_on

KEY = DayKey("2027-01-01", "called-ace")
FIXTURES = Path(__file__).parents[1] / "fixtures"


@cache
def a_day():
    return make_day(KEY.partner, random.Random(0), par_effort=0)


@pytest.fixture
def play(database):
    """Plays a new guest's first hand with these choices, and gives its actions."""
    stores = stores_on(database)
    Days(database).add_day(KEY, a_day())

    def play(choose):
        table = daily_in(stores).start(stores.guests.create().id, KEY, a_day())
        while not table.hand.over:
            own = table.hand.turn == SEAT
            run = (
                [choose(table.hand)] if own else asyncio.run(answers.answer(database, jobs, table))
            )
            for action in run:
                table = table.after(Acted(seat=table.turn, action=action))
        return [action for _, action in table.hand.history]

    with closing(Jobs(1, InThisProcess)) as jobs:
        yield play


def as_par(hand):
    return hand.legal[hand.legal.index(a_day().hands[0]["actions"][len(hand.history)])]


def unlike_par(hand):
    return hand.legal[-1]


def upgrade(monkeypatch):
    """Gives the views that the new network is asked about."""
    asked = []
    monkeypatch.setattr(expert, "choose", lambda view, *_: asked.append(view) or view.legal[-1])
    return asked


def test_after_an_upgrade_the_same_play_meets_the_same_answers(play, monkeypatch):
    before = play(unlike_par)
    assert before != a_day().hands[0]["actions"]
    asked = upgrade(monkeypatch)
    assert play(unlike_par) == before
    assert play(as_par) == a_day().hands[0]["actions"]
    assert any(view.legal[-1] != before[len(view.history)] for view in asked[:20])


def test_a_known_position_costs_the_same_work_as_a_new_one(play, database, monkeypatch):
    def writes():
        with database.reading() as connection:
            return connection.scalar(select(func.sum(day_answers.c.asked)))

    asked, choose = [], expert.choose
    monkeypatch.setattr(
        expert, "choose", lambda view, *how: asked.append(view) or choose(view, *how)
    )
    play(unlike_par)
    first = len(asked), writes()
    play(unlike_par)
    assert (len(asked), writes()) == (2 * first[0], 2 * first[1]) > (0, 0)


def test_the_names_of_positions_never_change():
    assert position_of(3, ["pass", "pick", "bury AC TS"]) == "7b7259771b15b0e55fb32e741039a268"


@pytest.mark.parametrize("version", ["v6", "v7"])
def test_an_earlier_release_s_par_and_tries_become_answers(version, tmp_path):
    with closing(Database(Path(shutil.copy(FIXTURES / f"{version}.db", tmp_path)))) as database:
        with database.reading() as connection:
            stored = {row[:3]: row.action for row in connection.execute(select(day_answers))}
            tries = connection.execute(select(day_tries)).all()
        assert {each.score is None for each in tries} == {True, False}
        for each in tries:
            key, log = DayKey(each.day, each.partner), stores_on(database).tables.log
            steps = unfold(each.table_id, log.from_deal(each.table_id, 1))
            hands = {step.table.number: step.table.hand for step in steps}.values()
            day = Days(database).day(key)
            for hand in (*hands, *map(from_record, day.hands)):
                actions = [action for _, action in hand.history]
                for place, (seat, action) in enumerate(hand.history):
                    position = position_of(hand.dealer, actions[:place])
                    assert seat == SEAT or stored[*key, position] == action
            assert not day.bots_changed
