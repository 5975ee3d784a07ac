"""What a table of friends does as time passes, on a clock that the test holds."""

import random

import pytest

from sheepshead import Rules
from sheepshead.game.commands import dealing, playing, seating
from sheepshead.game.commands.timeouts import needs_watching, next_due
from sheepshead.game.model.kinds import FRIENDS, SOLO
from sheepshead.game.model.presence import READY_SECONDS
from sheepshead.game.model.table import Table
from sheepshead.game.refusals import Illegal
from sheepshead.rules.game import Length

EVERYONE = set("abcde")
GRACE, DAY = 60, 86_400
RNG = random.Random(0)


@pytest.fixture
def table():
    opened = dealing.undealt(
        FRIENDS, "a", Rules(partner="called-ace"), Length("hands", 9), "club", GRACE, rng=RNG
    )
    table = Table.begun("t", 1, opened, 0)
    for guest in "bcde":
        table = table.after(seating.sit(table, guest, table.group.invite))
    return table.after(seating.start(table, "a", RNG))


def at(now, table, present):
    while entry := next_due(table, present, now, RNG):
        table = table.after(entry, at=now)
    return table


def to_act(table):
    return table.players[table.hand.turn]


def played_out(table):
    while table.in_play:
        table = table.after(playing.move(table, to_act(table), table.hand.legal[0], 0, RNG))
    return table


def test_a_present_player_is_never_played_for(table):
    assert at(DAY, table, EVERYONE) == table


def test_a_bot_stands_in_after_the_grace_and_until_the_return(table):
    rest = EVERYONE - {to_act(table)}
    table = at(100, table, rest)
    assert not at(100 + GRACE - 1, table, rest).bot_to_move
    table = at(100 + GRACE, table, rest)
    assert table.bot_to_move
    assert not at(500, table, EVERYONE).bot_to_move


def test_an_absent_host_is_replaced_by_someone_present(table):
    table = at(0, table, {"d", "e"})
    assert table.group.host == "a"
    assert at(GRACE, table, {"d", "e"}).group.host == "d"


def test_an_empty_table_pauses_and_wakes_with_a_fresh_grace(table):
    table = at(3 * DAY, at(0, table, set()), set())
    assert (table.paused, table.bot_to_move, needs_watching(table)) == (True, False, False)
    first_back = EVERYONE - {to_act(table)}
    table = at(3 * DAY, table, first_back)
    assert (table.paused, table.bot_to_move, needs_watching(table)) == (False, False, True)
    assert at(3 * DAY + GRACE, table, first_back).bot_to_move


def test_the_next_hand_waits_for_everyone_but_not_for_ever(table):
    table = at(DAY, played_out(table), EVERYONE)
    table = table.after(seating.ready(table, "b", DAY))
    assert at(DAY + READY_SECONDS - 1, table, EVERYONE).number == 1
    assert at(DAY + READY_SECONDS, table, EVERYONE).number == 2
    assert at(DAY + 1, table, {"b"}).number == 2


def test_a_present_player_who_stalls_can_be_hurried_and_can_come_back(table):
    slow = to_act(table)
    other = min(EVERYONE - {slow})
    with pytest.raises(Illegal, match="60 seconds"):
        seating.hurry(table, other, GRACE - 1)
    table = at(GRACE, table.after(seating.hurry(table, other, GRACE)), EVERYONE)
    assert table.bot_to_move
    assert table.group.host != slow
    assert not table.after(seating.come_back(table, slow)).bot_to_move


def test_nothing_waits_for_a_clock_that_was_set_back(table):
    undealt = dealing.undealt(SOLO, "a", Rules(partner="called-ace"), Length(), "club", rng=RNG)
    assert at(DAY, Table.begun("t", 1, undealt, DAY), set()).deal is None
    assert at(0, Table.begun("t", 1, undealt, DAY), set()).deal

    rest = EVERYONE - {to_act(table)}
    assert at(GRACE, at(0, at(DAY, table, rest), rest), rest).bot_to_move

    over = played_out(table)
    assert at(0, over.after(seating.ready(over, "b", DAY)), EVERYONE).number == 2
