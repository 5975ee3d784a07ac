"""An open table keeps itself moving, and hurries nobody for nothing."""

import pytest

from sheepshead.game.commands import open_door, seating
from sheepshead.game.commands.running_itself import DESERTED_SECONDS, FREE_SEAT_SECONDS
from sheepshead.game.commands.timeouts import needs_watching
from sheepshead.game.model.turn_clock import (
    BURY_SECONDS,
    GAME_RESULT_SECONDS,
    RESULT_SECONDS,
    START_SECONDS,
    TURN_SECONDS,
)
from sheepshead.game.refusals import Illegal, NoSuchTable
from tests.support.open_table import OpenTable


def two_at_play(**how):
    game = OpenTable("bea", **how)
    game.next_hand()
    return game


def test_a_person_alone_is_not_hurried_and_has_a_whole_turn_when_company_comes():
    game = OpenTable()
    assert game.to_a_turn() == "ann"
    assert game.wait(5 * TURN_SECONDS).legal("ann")
    assert game.view("ann")["clock"] is None
    game.sit("bea")
    clock = {"awaits": "turn", "seat": 0, "seconds": TURN_SECONDS}
    assert game.view("bea")["clock"] == clock | {"ends_at": game.now + TURN_SECONDS}
    assert game.wait(TURN_SECONDS - 1).legal("ann")
    with pytest.raises(Illegal, match="has a clock"):
        game.ask("bea", seating.hurry, now=game.now)
    assert game.wait(1).bot_to_move


def test_a_person_alone_reads_the_result_at_leisure():
    game = OpenTable()
    game.finish_hand()
    assert game.wait(5 * RESULT_SECONDS).number == 1
    assert game.move("ann").number == 2


def test_one_tap_takes_the_seat_back_but_cannot_win_more_time():
    game = two_at_play()
    slow = game.to_a_turn()
    game.wait(TURN_SECONDS)
    late = game.ask(slow, seating.come_back)
    assert late.bot_to_move
    assert slow in game.wait(1).playing_now
    assert game.to_a_turn()
    assert slow in game.table.playing_now
    assert late.turn in game.table.credit.helped
    while (guest := game.to_a_turn()) != slow:
        game.move(guest)
    assert game.table.legal(slow)


def test_someone_is_told_of_a_hand_that_a_bot_played_wholly_for_them():
    def uncounted():
        return [one["you"] for one in game.view(slow)["friends"]["people"] if one["uncounted"]]

    game = two_at_play()
    slow = game.to_a_turn()
    game.wait(TURN_SECONDS)
    assert uncounted() == []
    game.finish_hand()
    assert uncounted() == [True]


def test_returning_before_the_bot_has_moved_is_enough_too():
    game = two_at_play()
    slow = game.to_a_turn()
    game.go_away(slow)
    game.wait(TURN_SECONDS)
    table = game.session.visit(game.id, slow)
    assert (slow in table.playing_now, table.bot_to_move) == (True, True)


def test_someone_who_is_back_for_a_later_turn_has_all_of_it_but_only_once():
    game = two_at_play()
    slow = game.to_a_turn()
    table = game.wait(TURN_SECONDS)
    while table.turn_lost or table.players[table.turn] != slow:
        if table.bot_to_move:
            table = game.session.play_for_bots(table, [table.hand.legal[-1]])
        else:
            table = game.move(table.players[table.turn])
    game.wait(TURN_SECONDS)
    game.ask(slow, seating.come_back)
    assert game.wait(TURN_SECONDS - 1).legal(slow)
    game.wait(1)
    assert game.ask(slow, seating.come_back).bot_to_move


@pytest.mark.parametrize("started", [False, True])
def test_a_host_who_leaves_the_page_open_keeps_the_seat_but_the_door_shuts(started):
    game = OpenTable(hosted=True)
    if started:
        game.sit("bea")
        game.wait(START_SECONDS)
        game.ask("bea", seating.leave)
        game.to_a_turn()
    for _ in range(2):
        assert game.wait(DESERTED_SECONDS - 1).group.open
        table = game.wait(1)
        assert (table.group.open, table.playing_now) == (False, ["ann"])
        game.ask("ann", open_door.set_open, is_open=True, now=game.now)


def test_whoever_was_away_when_the_clock_ran_out_has_only_to_return():
    game = two_at_play()
    slow = game.to_a_turn()
    game.now += TURN_SECONDS / 2
    game.go_away(slow)
    assert game.wait(TURN_SECONDS / 2).group.idle == [slow]
    game.to_a_turn()
    assert slow in game.session.visit(game.id, slow).playing_now


def test_the_clock_is_the_same_for_everyone_and_for_a_turn_with_no_choice():
    game, seen = two_at_play(crack=True), set()
    for _ in range(6):
        while guest := game.to_a_turn():
            table, clock = game.table, game.view("ann")["clock"]
            assert clock == game.view("bea")["clock"]
            phase = table.hand.progress.phase
            assert clock["seconds"] == (BURY_SECONDS if phase == "bury" else TURN_SECONDS)
            seen.add((phase, len(table.hand.legal) > 1))
            game.move(guest)
        game.next_hand()
    assert {("crack", True), ("crack", False), ("play", True), ("play", False)} <= seen


def test_the_next_deal_and_the_next_game_come_with_no_host_and_no_tap():
    game = two_at_play(hands=3)
    game.finish_hand()
    game.move("ann")
    assert game.view("bea")["clock"]["awaits"] == "deal"
    assert game.wait(RESULT_SECONDS - 1).number == 2
    assert game.wait(1).number == 3
    assert game.finish_hand().winners
    assert game.view("bea")["legal"] == ["next"]
    assert game.wait(GAME_RESULT_SECONDS - 1).winners
    table = game.wait(1)
    assert (table.game_began, table.totals, table.group.host) == (4, [0] * 5, None)


def test_a_stranger_does_not_wait_for_a_host_to_start():
    game = OpenTable(hosted=True)
    assert game.wait(10 * START_SECONDS).deal is None
    game.sit("bea")
    assert game.wait(START_SECONDS - 1).deal is None
    assert game.wait(1).players[:2] == ("ann", "bea")


@pytest.mark.parametrize("how", ["away", "asleep"])
def test_a_seat_is_freed_after_a_while_and_its_player_is_told_why(how):
    game = two_at_play()
    gone = game.to_a_turn()
    game.go_away(gone) if how == "away" else game.wait(TURN_SECONDS)
    assert gone in game.wait(FREE_SEAT_SECONDS - 1).members
    assert len(game.wait(1).members) == 1
    with pytest.raises(NoSuchTable, match="was freed"):
        game.session.visit(game.id, gone)
    assert not game.sit(gone).group.freed


def test_a_deserted_table_stands_still_and_then_lets_its_seats_go():
    game = two_at_play()
    before = game.go_away("ann", "bea")
    later = game.wait(DESERTED_SECONDS - 1)
    assert (later.version, later.bot_to_move, needs_watching(later)) == (
        before.version,
        False,
        True,
    )
    empty = game.wait(1)
    assert (empty.members, empty.group.open, needs_watching(empty)) == ({}, False, False)


def test_pages_that_were_left_open_do_not_play_on_for_ever():
    game = two_at_play()
    for _ in range(DESERTED_SECONDS // TURN_SECONDS + 10):
        game.to_a_turn()
        table = game.wait(TURN_SECONDS)
    assert (table.members, table.number) == ({}, 2)


def test_a_family_at_supper_keeps_its_seats_and_a_host_always_does():
    game = OpenTable("cy", hosted=True)
    game.invite("bea")
    game.wait(START_SECONDS)
    game.go_away("ann", "bea", "cy")
    table = game.wait(10 * DESERTED_SECONDS)
    assert (set(table.members), needs_watching(table)) == ({"ann", "bea"}, False)
    game.sit("di")
    assert set(game.wait(FREE_SEAT_SECONDS - 1).members) == {"ann", "bea", "di"}
    table = game.wait(1)
    assert (set(table.members), table.group.host) == ({"ann", "di"}, "ann")


def test_opening_a_table_does_not_at_once_cost_an_absent_friend_the_seat():
    game = OpenTable(hosted=True)
    game.ask("ann", open_door.set_open, is_open=False, now=game.now)
    game.invite("bea")
    game.go_away("bea")
    game.wait(2 * FREE_SEAT_SECONDS)
    assert "bea" in game.ask("ann", open_door.set_open, is_open=True, now=game.now).members


@pytest.mark.parametrize("taps", [True, False])
def test_someone_who_is_parting_sees_the_result_and_is_not_dealt_in_again(taps):
    game = two_at_play()
    game.ask("bea", open_door.leave_after_hand)
    assert not any(person["parting"] for person in game.view("ann")["friends"]["people"])
    ended = game.finish_hand()
    assert "bea" in game.wait().players
    game.move("bea") if taps else game.wait(RESULT_SECONDS)
    table = game.move("ann")
    assert (table.number, list(table.members)) == (3, ["ann"])
    assert table.earned["bea"] == ended.earned["bea"]
