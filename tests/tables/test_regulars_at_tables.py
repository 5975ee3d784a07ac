"""A regular's style goes with the name that is shown, whoever makes the move."""

import asyncio
from dataclasses import replace

import pytest

from sheepshead.bots.regulars import REGULARS
from sheepshead.game.model.credit import Credit
from sheepshead.game.model.kinds import DAILY, DAILY_PRACTICE, DEVICE, FRIENDS, PRACTICE, SOLO
from sheepshead.game.regulars import regulars_at
from sheepshead.game.session import run_at
from sheepshead.game.views.table_view import table_view
from sheepshead.rules.hand import Hand
from sheepshead.server.guests.directory import Directory
from sheepshead.server.guests.profile import ProfileChanges
from sheepshead.server.tables.bot_timing import BotTiming
from sheepshead.server.tables.pace import Pace
from sheepshead.server.tables.scheduler import Scheduler
from sheepshead.server.tables.service import Tables
from tests.support.on_device import Phone
from tests.support.set_deals import set_deal
from tests.support.tables import table_at

LIGHT = set_deal(
    "7C 8C 9C 7S 8S 9S",
    "KC KS KH 9H JS 7D",
    "QD 9D 8D TC 8H 7H",
    "QC QS QH JC AC AS",
    then="pass",
)
"""The third seat has a hand that only Otto picks. If he is not there, the fourth picks."""


@pytest.fixture
def table(database):
    return table_at(Tables(database), Directory(database).create().id, LIGHT)


class Workers:
    """They pass when they may, or they fail."""

    def __init__(self, effort, fail=False):
        self.effort, self._fail = lambda: effort, fail

    async def instinct(self, view):
        return next((action for action in view.legal if action == "pass"), view.legal[0])

    async def search(self, view, seed, effort):
        return None if self._fail else await self.instinct(view)

    async def in_a_worker(self, work, priority):
        return None if self._fail else work()


@pytest.mark.parametrize("name", ["", "Ann", "Otto", " hilda"])
@pytest.mark.parametrize("kind", [SOLO, FRIENDS, DEVICE])
def test_each_regular_sits_under_its_own_name(table, kind, name):
    table, guest = replace(table, kind=kind), table.players[0]
    shown = table_view(table, guest, {guest: name})["players"]
    regulars = regulars_at(table, {guest: name})
    assert {chair: regular.name for chair, regular in regulars.items()} == {
        chair: shown[chair]["name"] for chair in range(1, 5)
    }


@pytest.mark.parametrize("kind", [DAILY, DAILY_PRACTICE, PRACTICE])
def test_the_daily_deals_and_practice_are_neutral(table, kind):
    assert not any(run_at(replace(table, kind=kind), {}).styles)


def test_a_bot_that_finishes_someone_s_hand_is_neutral(table):
    table = replace(table, kind=FRIENDS, credit=Credit(movers={2: "gone"}))
    assert regulars_at(table, {}).keys() == {1, 3, 4}


def test_styles_follow_chairs_when_some_sit_out(database):
    guest = Directory(database).create().id
    table = table_at(Tables(database), guest, LIGHT, players=7, dealer=3)
    sitting = [REGULARS[name].style for name in ("Walt", "Irma", "Gus")]
    assert run_at(table, {}).styles == (*sitting, None, REGULARS["Hilda"].style)


@pytest.mark.parametrize(
    ("level", "workers"),
    [
        ("novice", None),
        ("club", None),
        ("expert", Workers(1.0)),
        ("expert", Workers(1.0, fail=True)),
        ("expert", Workers(0.0)),
        ("expert", Workers(0.0, fail=True)),
    ],
)
def test_otto_picks_light_at_any_level_and_load(table, level, workers, monkeypatch):
    for beat in ("LONG_BEAT", "SHORT_BEAT", "SHARED_BEAT"):
        monkeypatch.setattr(f"sheepshead.server.tables.bot_timing.{beat}", 0.005)
    run = run_at(table, {})._replace(seats=frozenset([1, 2]))

    async def made():
        return [each async for moves in BotTiming(workers).moves(level, run) for each in moves]

    assert asyncio.run(made())[:2] == ["pass", "pick"]


@pytest.mark.parametrize(("name", "picker"), [("Ann", 2), ("Otto", 3)])
def test_a_server_that_takes_a_table_over_knows_who_is_who(database, table, name, picker):
    Directory(database).update(table.players[0], ProfileChanges(name=name))

    async def taken_over():
        scheduler = Scheduler(database, None, pace=Pace(seconds_between_sweeps=0.01))
        scheduler.tables.log.claim_due = lambda seconds: [table.id]
        async with asyncio.timeout(30):
            while (now := scheduler.tables.load(table.id)).bot_to_move:
                await asyncio.sleep(0.01)
        await scheduler.stop()
        return now

    assert asyncio.run(taken_over()).hand.progress.picker == picker


@pytest.mark.parametrize(("name", "picker"), [("Ann", 2), ("Otto", 3)])
def test_a_device_knows_who_is_who(name, picker, monkeypatch):
    deal = Hand.from_cards(LIGHT.rules, 0, LIGHT.dealt, LIGHT.blind)
    monkeypatch.setattr("sheepshead.game.commands.dealing.Proof.deal", lambda *_, **__: deal)
    phone = Phone()
    phone.ask(
        "/api/tables", {"rules": deal.rules.to_json(), "bots": "club"}, profile={"name": name}
    )
    assert phone.view["picker"] == picker
