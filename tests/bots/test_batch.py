import random

import numpy as np
import pytest

from sheepshead.bots.network import coding, payoff
from sheepshead.bots.network.features import encode
from sheepshead.bots.network.ladders import gauge, ladder
from tests.support.redeal import redeals
from tests.support.set_deals import batch_at, batch_of, random_hand


def script_of(states):
    """For each move of a hand: the seat, the mask of legal moves, and the move made."""
    for hand, (seat, action) in zip(states, states[-1].history, strict=False):
        options, made = [coding.moves_of(legal) for legal in hand.legal], coding.moves_of(action)
        for index, move in enumerate(made):
            open_now = {moves[index] for moves in options if moves[:index] == made[:index]}
            if action.verb == "bury":
                open_now = {card for moves in options for card in moves} - set(made[:index])
            yield seat, sum(1 << legal for legal in open_now), move


@pytest.fixture(
    scope="module", params=[(5, 1000, 2400), (4, 400, 400), (3, 400, 400)], ids=["5", "4", "3"]
)
def hands(request, sized):
    rng, (seats, *counts) = random.Random(1), request.param
    return [random_hand(rng, seats=seats) for _ in range(sized(*counts))]


def test_the_sample_holds_every_special_action(hands):
    ends = [states[-1] for states in hands]
    actions = [action for hand in ends for _, action in hand.history]
    signs = ["recrack", "pick blitz black", "pick blitz red", "crack blitz"]
    if ends[0].rules.variant.has_partner:
        signs += [" under ", "call T", "call JH", "call JS", "alone"]
        assert any(hand.progress.recracker not in (None, hand.progress.picker) for hand in ends)
    for sign in signs:
        assert any(sign in action for action in actions), sign
    assert len({hand.result.kind for hand in ends}) == 4


def test_batch_matches_the_rules_move_for_move(hands):
    batch = batch_of([states[0] for states in hands])
    scripts = [script_of(states) for states in hands]
    while len(rows := batch.due()):
        seats, legal, moves = np.array([next(scripts[row]) for row in rows]).T
        assert batch.turn[rows].tolist() == seats.tolist()
        assert batch.legal(rows).tolist() == legal.tolist()
        batch.step(rows, moves)
    assert all(next(script, None) is None for script in scripts)
    expected = [[score // last.stake for score in last.scores] for *_, last in hands]
    assert payoff.scores(batch).tolist() == expected


def inputs_at(hand):
    batch, row = batch_at(hand), np.array([0])
    return [part.tolist() for part in encode(batch, row, batch.legal(row))]


def test_the_networks_inputs_hold_no_unseen_card(hands):
    """Else the players in a playout would be cheating, and the search would misjudge them."""
    rng, compared = random.Random(2), 0
    unders = [states for states in hands if states[-1].progress.contract.under]
    doubled = [s for s in hands if s[-1].progress.blitzes or s[-1].progress.recracker is not None]
    for states in hands[:110] + unders[:50] + doubled[:40]:
        hand = rng.choice(states[:-1])
        for other in list(redeals(hand, hand.turn, rng))[:2]:
            assert inputs_at(other) == inputs_at(hand)
            compared += 1
    assert compared > 200


def test_a_ladder_ranks_cards_among_the_live_ones():
    rng = random.Random(3)
    for _ in range(300):
        live = sorted(rng.sample(range(14), rng.randint(0, 14)))
        held = rng.sample(live, rng.randint(0, len(live)))
        masks = (np.array(sum(1 << card for card in cards)) for cards in (held, live))
        assert ladder(*masks) == sum(1 << live.index(card) for card in held)


def test_a_gauge_lights_a_bit_for_each_mark_reached():
    assert gauge((1, 3), 4).tolist() == [0b00, 0b01, 0b01, 0b11, 0b11]
