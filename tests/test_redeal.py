"""Move the cards that a seat has not seen: nothing that it is sent, or chooses, may change."""

import random
from itertools import islice

import pytest
from pydantic_core import to_json

from sheepshead import Rules
from sheepshead.bots.levels import LEVELS, bot_for
from sheepshead.coach.grading import grade
from sheepshead.coach.hints import hint_for
from sheepshead.game.banter.speaking import remark_at
from sheepshead.game.commands.dealing import set_hand
from sheepshead.game.model.friend_group import FriendGroup
from sheepshead.game.model.kinds import FRIENDS, SOLO
from sheepshead.game.model.steps import first_steps
from sheepshead.game.views.events import EventWriter
from sheepshead.rules.game import Length
from sheepshead.rules.proof import Proof
from tests.support.redeal import redeals
from tests.support.set_deals import random_hand


def positions(seed, hands, per_hand):
    rng = random.Random(seed)
    for _ in range(hands):
        states = random_hand(rng)[:-1]
        for hand in rng.sample(states, min(per_hand, len(states))):
            yield hand, rng


def under_positions(seed, hands):
    rng = random.Random(seed)
    while hands:
        states = random_hand(rng)[:-1]
        if states[-1].progress.contract.under:
            hands -= 1
            yield from ((hand, rng) for hand in states[3::3])


def doubled_positions(seed, hands):
    """While the partner is asked to recrack, and after."""
    rng = random.Random(seed)
    rules = Rules(partner="called-ace", crack=True, partner_recrack=True, blitz=True)
    while hands:
        states = random_hand(rng, rules)[:-1]
        asked = [at for at, hand in enumerate(states) if hand.progress.phase == "recrack"][1:]
        if asked:
            hands -= 1
            yield from ((states[at + 1], rng) for at in asked)


def everything_sent(hand, reader):
    """To a friend with cards, one who sits out, a watcher, or a latecomer."""
    seats = hand.rules.seats
    players = [f"seat {seat}" for seat in range(seats)] + ["dealer", "sitter"] * (seats == 5)
    dealt, *actions = set_hand(FRIENDS, hand, Length(), tuple(players), "club")
    group = FriendGroup(
        host="seat 0", invite="invite", coming={"latecomer": 2}, watchers=["watcher"]
    )
    dealt = dealt.model_copy(update={"group": group, "proof": Proof("ab"), "next_secret": "cd"})
    if seats == 5:
        dealt = dealt.model_copy(update={"chairs": tuple(range(seats))})
    steps = first_steps("table", [dealt, *actions], None, 0)
    return [to_json(event).decode() for event in EventWriter(reader).events(steps, {})]


@pytest.mark.parametrize(
    "sample",
    [positions(1, 120, 2), under_positions(2, 8), doubled_positions(3, 30)],
    ids=["any", "under", "recrack"],
)
def test_every_event_so_far_is_the_same(sample, sized):
    """Events carry the aids' counts too."""
    compared = 0
    for hand, rng in islice(sample, sized(30, None)):
        seat = rng.choice([*range(hand.rules.seats), None, None])
        cardless = ["watcher", "latecomer"] + ["dealer", "sitter"] * (hand.rules.seats == 5)
        reader = rng.choice(cardless) if seat is None else f"seat {seat}"
        sent = everything_sent(hand, reader)
        for other in list(redeals(hand, seat, rng))[:2]:
            assert everything_sent(other, reader) == sent
            compared += 1
    assert compared > sized(30, 80)


def remarks_heard(hand, table_id):
    """By a person in each seat in turn, who has the regulars in all the others."""
    seats, heard = range(hand.rules.seats), []
    for own in seats:
        players = tuple("ann" if seat == own else None for seat in seats)
        steps = first_steps(table_id, set_hand(SOLO, hand, Length(), players, "club"), None, 0)
        heard += [remark_at(step.table, "ann", {}) for step in steps]
    return heard


def test_the_regulars_say_the_same(sized):
    """Who speaks, and whether, is the same too. Only what a watcher has seen stays in place."""
    rng, thanks = random.Random(5), 0
    for number in range(sized(25, 100)):
        states = random_hand(rng)[:-1]
        hand, table_id = states[len(states) * 3 // 4], f"table {number}"
        heard = remarks_heard(hand, table_id)
        thanks += any(remark and remark["occasion"] == "schmear" for remark in heard)
        for other in islice(redeals(hand, None, rng), 2):
            assert remarks_heard(other, table_id) == heard
    assert thanks > 1


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_chooses_the_same(level, sized):
    choose, compared = bot_for(level), 0
    for hand, rng in positions(3, sized(4, 15) if level == "expert" else sized(25, 100), 4):
        choice = choose(hand.view(hand.turn), 7)
        assert choice in hand.legal
        for other in list(redeals(hand, hand.turn, rng))[:1]:
            assert choose(other.view(other.turn), 7) == choice
            compared += 1
    assert compared > sized(10, 40)


def advice_on(view, played):
    """A shorter search draws its deals in the same way."""
    return hint_for(view, effort=0.2), grade(view, played, effort=0.2)


def test_hints_and_grades_are_the_same(sized):
    compared = 0
    for hand, rng in positions(4, sized(2, 10), 4):
        view, played = hand.view(hand.turn), rng.choice(hand.legal)
        advice = advice_on(view, played)
        assert advice[0].action in hand.legal
        for other in list(redeals(hand, hand.turn, rng))[:1]:
            assert advice_on(other.view(other.turn), played) == advice
            compared += 1
    assert compared > sized(4, 25)
