"""Who is a stranger, whose the points are, and keeping a table."""

from collections import Counter
from functools import partial
from itertools import takewhile

import pytest

from sheepshead.game.commands import handing_over, keeping, open_door, seating
from sheepshead.game.model.friend_group import OwnTable, key_of
from sheepshead.game.model.turn_clock import START_SECONDS
from sheepshead.game.refusals import Illegal, NoSuchTable, NotHost, Stale, TableFull, WrongInvite
from tests.support.open_table import OpenTable


def test_strangers_watch_until_the_next_deal_with_no_invitation_and_no_host():
    game = OpenTable("bea", "cy", "di", "ed")
    assert (game.view("bea")["seat"], game.view("bea")["hand"]) == (None, [])
    assert open_door.sit(game.table, "bea") is None
    with pytest.raises(TableFull):
        game.sit("flo")
    with pytest.raises(WrongInvite):
        seating.watch(game.table, "flo", "")
    with pytest.raises(NotHost):
        game.ask("ann", seating.remove, person=key_of(game.id, "bea"))
    assert all(game.next_hand().players)
    assert {game.view(guest)["invite"] for guest in game.table.members} == {None}


def test_a_stranger_stays_one_when_the_table_closes_and_never_becomes_host():
    game = OpenTable("bea", hosted=True)
    table = game.ask("ann", open_door.set_open, is_open=False, now=game.now)
    assert table.group.runs_itself
    assert (game.view("ann")["invite"], game.view("bea")["invite"]) == (table.group.invite, None)
    with pytest.raises(NoSuchTable):
        game.sit("cy")
    game.go_away("ann")
    game.wait(START_SECONDS)
    group = game.wait(game.table.group.grace).group
    assert (group.overdue, group.host) == (["ann"], "ann")
    with pytest.raises(Illegal, match="by invitation"):
        handing_over.same_person(game.table, "ann", key_of(game.id, "bea"), key_of(game.id, "ann"))
    assert game.ask("ann", seating.leave).group.host is None


def test_a_stranger_whom_the_host_removed_stays_out():
    game = OpenTable("bea", hosted=True)
    game.ask("ann", seating.remove, person=key_of(game.id, "bea"))
    game.ask("ann", seating.replace_invite, rng=game.rng)
    with pytest.raises(NoSuchTable):
        game.sit("bea")


@pytest.mark.parametrize(
    ("old", "new", "strangers"),
    [
        ("bea", "new", {"new", "cy"}),
        ("bea", "cy", {"cy"}),
        ("ann", "bea", {"cy"}),
        ("bea", "ann", {"cy"}),
        ("ann", "new", {"bea", "cy"}),
    ],
)
def test_a_merged_guest_is_a_stranger_unless_one_of_the_two_was_invited(old, new, strangers):
    game = OpenTable("bea", "cy", hosted=True)
    table = game.session.change(game.id, partial(seating.merge, old=old, new=new))
    assert set(table.group.strangers) == strangers


@pytest.mark.parametrize("seed", range(2))
def test_each_total_is_of_that_persons_own_hands(seed):
    game, own, left_to_a_bot = OpenTable(seed=seed, hands=5), Counter(), 0
    for _ in range(12):
        guest = game.rng.choice(["bea", "cy", "di"])
        if guest not in game.table.members:
            game.sit(guest)
        elif game.rng.random() < 0.3:
            game.ask(guest, seating.leave)
        elif guest in game.log.here:
            game.session.change(
                game.id, lambda t, who=guest: seating.changed(t, t.group.hurried(who, game.now))
            )
        movers = set()
        while mover := game.to_a_turn():
            movers.add(mover)
            game.move(mover)
        table = game.table
        if table.number == table.game_began:
            own.clear()
        for chair, holder in enumerate(table.players):
            if holder:
                own[holder] += table.scores[chair] if holder in movers else 0
                left_to_a_bot += holder not in movers
                assert table.totals[chair] == table.earned.get(holder, 0) == own[holder]
        game.next_hand()
    assert left_to_a_bot


def test_a_latecomer_starts_from_nothing_and_can_win_the_game_but_not_lose_it():
    outcomes = set()
    for seed in takewhile(lambda _: len(outcomes) < 2, range(100)):
        game = OpenTable(seed=seed, hands=2)
        first = game.finish_hand()
        game.sit("bea")
        chair = game.move("ann").chair_of("bea")
        assert (game.table.totals[0], game.table.totals[chair]) == (first.totals[0], 0)
        ended = game.finish_hand()
        assert ended.game_counts_for("ann", 0)
        outcomes.add((chair in ended.winners, ended.game_counts_for("bea", chair)))
        assert game.ask("bea", seating.leave).winners == ended.winners
    assert outcomes == {(True, True), (False, False)}


def test_leaving_and_coming_back_does_not_shake_off_a_loss():
    game = OpenTable()
    game.sit("bea")
    first = game.finish_hand()
    game.ask("ann", seating.leave)
    game.sit("ann")
    table = game.next_hand()
    assert (table.credit.late, table.totals[0]) == ({"bea"}, first.totals[0])


def test_a_game_that_nobody_here_has_played_in_starts_afresh():
    game = OpenTable("bea")
    game.to_a_turn()
    game.move("ann")
    game.ask("ann", seating.leave)
    table = game.next_hand()
    assert (table.game_began, table.totals, table.credit.late) == (2, [0] * 5, set())


def test_when_all_agree_the_table_is_theirs_and_the_game_goes_on():
    game = OpenTable("bea")
    before = game.next_hand()
    assert game.ask("bea", keeping.agree).group.open
    table = game.ask("ann", keeping.agree)
    assert (table.group.runs_itself, table.group.host) == (False, "bea")
    assert (table.hand, table.totals) == (before.hand, before.totals)
    assert game.view("ann")["invite"] == table.group.invite
    assert game.view("ann")["clock"] is None
    assert keeping.agree(table, "ann") is None


def test_a_host_must_agree_too_and_stays_host():
    game = OpenTable("bea", "cy", hosted=True)
    game.wait(START_SECONDS)
    game.ask("bea", keeping.agree)
    assert game.ask("cy", keeping.agree).group.open
    group = game.ask("ann", keeping.agree).group
    assert (group.runs_itself, group.host) == (False, "ann")


def test_nobody_is_held_to_an_agreement_with_someone_who_came_later():
    game = OpenTable("bea")
    game.ask("ann", keeping.agree)
    game.ask("bea", seating.leave)
    game.sit("cy")
    assert list(game.ask("cy", keeping.agree).group.keeping) == ["cy"]
    assert not game.ask("cy", keeping.withdraw).group.keeping


def test_those_who_agree_may_move_and_the_one_who_does_not_plays_on():
    game, own = OpenTable("bea", "cy"), OwnTable("id", "invite")
    before = game.next_hand()
    game.ask("ann", keeping.agree)
    with pytest.raises(Illegal):
        keeping.own_table(game.table, "ann", game.rng)
    game.ask("bea", keeping.agree)
    game.session.change(game.id, partial(keeping.move_to, guest_id="ann", own=own))
    game.ask("cy", keeping.agree)
    assert [game.view(guest)["friends"]["may_move"] for guest in ("bea", "cy")] == [True, False]
    with pytest.raises(Stale):
        keeping.move_to(game.table, "bea", OwnTable("another", "invite"))
    table = game.session.change(game.id, partial(keeping.move_to, guest_id="bea", own=own))
    assert (list(table.members), table.group.open, table.hand) == (["cy"], True, before.hand)
