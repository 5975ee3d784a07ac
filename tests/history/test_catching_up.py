"""New hands are summarised in slices, and what came before them at the table is not read again."""

import pytest

from sheepshead.features.history import past_hands
from sheepshead.features.history.past_hands import past_hands_in
from sheepshead.features.history.score_sheet import score_sheet
from sheepshead.game.model.entries import Hinted
from sheepshead.rules.game import Length
from sheepshead.server.store import log
from sheepshead.server.store.log import Log
from sheepshead.server.workers.slices import all_at_once
from tests.support.many_hands import play_hands
from tests.support.stores import stores_on
from tests.support.tables import solo_table


class Regular:
    """A guest who plays games of three hands at one table."""

    def __init__(self, database):
        self.stores = stores_on(database)
        self.id, self.past = self.stores.guests.create().id, past_hands_in(self.stores)
        self.table = solo_table(self.stores.tables, self.id, Length("hands", 3))

    def play(self, hands):
        self.table = play_hands(self.stores.tables, self.table, self.id, hands)

    def summaries(self):
        return all_at_once(self.past.summaries(self.id))


@pytest.fixture
def versions_read(monkeypatch):
    read, between = [], Log.between

    def counted(*asked):
        rows = between(*asked)
        read.extend(row.version for row in rows)
        return rows

    monkeypatch.setattr(Log, "between", counted)
    return read


def test_an_overview_and_a_sheet_read_nothing_of_earlier_games(database, versions_read):
    regular = Regular(database)
    regular.play(9)
    earlier, stores = regular.table.version, regular.stores
    regular.play(2)
    hands = all_at_once(regular.past.of_the_game(regular.id, regular.table))
    sheet = all_at_once(score_sheet(stores.tables.log, stores.guests, regular.table, regular.id))
    assert (
        [hand.number for hand in hands] == [hand["number"] for hand in sheet["hands"]] == [10, 11]
    )
    assert min(versions_read) > earlier
    assert len(regular.summaries()) == 11


def test_one_more_hand_is_all_that_is_read_and_its_game_stays_assisted(database, versions_read):
    regular = Regular(database)
    regular.table = regular.stores.tables.change(regular.table.id, lambda _: Hinted(), regular.id)
    for _ in range(5):
        before = regular.table.version
        regular.play(1)
        versions_read.clear()
        summaries = regular.summaries()
        assert min(versions_read) > before or len(summaries) == 1
    assert [each.assisted for each in summaries] == [True, False, False, False, False]
    assert [each.game_assisted for each in summaries] == [True, True, True, False, False]


def test_catching_up_keeps_its_progress_and_two_at_once_agree(database, monkeypatch, versions_read):
    monkeypatch.setattr(past_hands, "HANDS_AT_ONCE", 2)
    regular = Regular(database)
    regular.play(2)
    stored = regular.table.version
    regular.play(3)
    slow = regular.past.catch_up(regular.id)
    for _ in range(3):
        next(slow)
    versions_read.clear()
    summaries = regular.summaries()
    assert min(versions_read) > stored
    all_at_once(slow)
    assert len(summaries) == 5
    assert regular.summaries() == summaries


def test_a_list_of_hands_can_start_at_the_game_and_misses_none_between_reads(database, monkeypatch):
    monkeypatch.setattr(log, "_ROWS_AT_ONCE", 2)
    regular = Regular(database)
    regular.play(6)
    listed = Log(database).finished_hands(regular.table.id, regular.table.game_began)
    assert [hand.number for hand in listed] == [4, 5, 6]
    assert len(list(Log(database).finished_hands(regular.table.id))) == 6
