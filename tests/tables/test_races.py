"""Two processes, each with its own memory of a table, write to one log."""

import asyncio
import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial

import pytest

from sheepshead import Hand, Rules
from sheepshead.game.commands import playing, seating
from sheepshead.game.failures import Conflict
from sheepshead.game.model.entries import Hinted
from sheepshead.game.refusals import NoSuchTable, Stale
from sheepshead.rules.actions import PASS, PICK
from sheepshead.server.guests.directory import Directory
from sheepshead.server.store.schema import entries
from sheepshead.server.tables.group_commit import GroupCommit
from sheepshead.server.tables.scheduler import Scheduler
from sheepshead.server.tables.service import Tables
from sheepshead.server.workers.slices import all_at_once
from tests.support.stores import guest_data_in, stores_on
from tests.support.tables import friends_table, table_at


@pytest.fixture
def overdue(database):
    """Makes a table at which a bot is about to move for a player."""
    tables, guests = Tables(database), [Directory(database).create().id for _ in range(5)]

    def make():
        table = friends_table(tables, guests[0])
        for guest in guests[1:]:
            tables.change(table.id, partial(seating.sit, guest_id=guest, invite=table.group.invite))
        table = tables.change(table.id, lambda table: seating.start(table, guests[0], tables.rng))
        slow = table.players[table.hand.turn]
        group = replace(table.group, away={slow: 0}, overdue=[slow])
        table = tables.change(table.id, partial(seating.changed, group=group))
        return table, slow

    return make


def test_a_move_racing_its_timeout_gives_one_result(database, overdue):
    def race(table, slow):
        line = threading.Barrier(2)

        def by_the_player():
            line.wait()
            with suppress(Stale):
                return Tables(database).move(table.id, slow, table.version, PICK)

        with ThreadPoolExecutor(1) as pool:
            move = pool.submit(by_the_player)
            line.wait()
            Tables(database).play_for_bots(table, [PASS])
        expected = "pick" if move.result() else "pass"
        assert Tables(database).load(table.id).hand.history == ((table.hand.turn, expected),)

    for _ in range(10):
        race(*overdue())


def test_a_bot_drops_its_move_if_the_player_came_back_while_it_thought(database, overdue):
    table, slow = overdue()
    Tables(database).visit(table.id, slow)
    assert Tables(database).play_for_bots(table, [PASS]).hand.history == ()


def test_a_bots_move_outlasts_table_talk(database, overdue):
    table, slow = overdue()
    Tables(database).change(table.id, lambda table: seating.say(table, slow, "hello"))
    assert len(Tables(database).play_for_bots(table, [PASS]).hand.history) == 1


def move_as_a_server(tables, *move):
    """By the quick way, which trusts what these tables remember."""

    async def send():
        scheduler = Scheduler(tables.stored._database, bot_players=None)
        scheduler.tables.stored.cache = tables.stored.cache
        try:
            return await scheduler.move(*move)
        finally:
            await scheduler.stop()

    return asyncio.run(send())


def test_one_lost_race_in_a_group_of_moves_fails_no_other(database):
    tables, guest_id = Tables(database), Directory(database).create().id
    hand = Hand.deal(Rules(partner="called-ace"), random.Random(0), dealer=4)
    group = [table_at(tables, guest_id, hand) for _ in range(5)]
    tables.move(group[3].id, guest_id, 1, PASS)

    async def all_pick():
        commits = GroupCommit(Tables(database).stored, lambda table: None, 0)
        pick = tables.plan(tables.moving(guest_id, 1, PICK), guest_id)
        picks = (commits.store(table, pick) for table in group)
        return await asyncio.gather(*picks, return_exceptions=True)

    lost = [isinstance(outcome, Conflict) for outcome in asyncio.run(all_pick())]
    assert lost == [False, False, False, True, False]
    stored = [Tables(database).load(table.id).hand.history[0][1] for table in group]
    assert stored == ["pick", "pick", "pick", "pass", "pick"]


@pytest.mark.parametrize("changed_elsewhere", [False, True])
def test_friends_whose_requests_share_a_commit_each_build_on_the_last(
    database, overdue, changed_elsewhere
):
    table, _ = overdue()
    tables, said = Tables(database), [None, *table.players]
    if changed_elsewhere:
        tables.change(table.id, lambda table: Hinted())

    async def all_speak():
        commits = GroupCommit(Tables(database).stored, lambda table: None, 0)
        says = [partial(seating.say, guest_id=guest, phrase="hello") for guest in said]
        stores = (commits.store(table, tables.plan(say, None)) for say in says)
        return await asyncio.gather(*stores, return_exceptions=True)

    stranger, *friends = asyncio.run(all_speak())
    stored = tables.steps_after(tables.load(table.id), table.version)
    assert isinstance(stranger, Conflict)
    if changed_elsewhere:
        assert ({type(each) for each in friends}, len(stored)) == ({Conflict}, 1)
    else:
        assert [step.entry.seat for step in stored] == [0, 1, 2, 3, 4]
        assert [each.version for each in friends] == [step.table.version for step in stored]


def test_a_move_on_a_table_that_changed_elsewhere_is_judged_by_the_log(database):
    ours, theirs, guest_id = Tables(database), Tables(database), Directory(database).create().id
    hand = Hand.deal(Rules(partner="called-ace"), random.Random(0), dealer=4)
    hinted, moved, erased = (table_at(ours, guest_id, hand).id for _ in range(3))
    theirs.change(hinted, lambda table: playing.hint(table, guest_id))
    assert move_as_a_server(ours, hinted, guest_id, 1, PICK).version == 3
    theirs.move(moved, guest_id, 1, PASS)
    with pytest.raises(Stale):
        move_as_a_server(ours, moved, guest_id, 1, PICK)
    all_at_once(guest_data_in(stores_on(database)).erase(guest_id))
    with pytest.raises(NoSuchTable):
        move_as_a_server(ours, erased, guest_id, 1, PICK)


def test_a_log_that_has_gone_back_in_time_gets_no_gap(database):
    tables, guest_id = Tables(database), Directory(database).create().id
    hand = Hand.deal(Rules(partner="called-ace"), random.Random(0), dealer=4).apply("pick")
    table = table_at(tables, guest_id, hand)
    with database.writing() as connection:
        connection.execute(entries.delete().where(entries.c.version == 2))
    with pytest.raises(Stale):
        move_as_a_server(tables, table.id, guest_id, 2, hand.legal[0])
    assert move_as_a_server(tables, table.id, guest_id, 1, PASS).version == 2
