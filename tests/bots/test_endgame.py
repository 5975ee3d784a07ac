import random

import numpy as np
import pytest

from sheepshead.bots.network import coding, policy_network
from sheepshead.bots.network.positions import positions
from sheepshead.bots.search import endgame, expert, sampling
from sheepshead.rules.knowledge import Knowledge
from tests.support.positions import CASES, every_form
from tests.support.set_deals import batch_at, random_hand, random_rules


def endings(seats, hands):
    """Positions with two cards in the hand to play. Hands with an under card come up often."""
    rng = random.Random(seats)
    played = [random_hand(rng, random_rules(rng, seats)) for _ in range(10 * hands)]
    unders = [states for states in played if states[-1].progress.contract.under]
    return [
        hand
        for states in played[:hands] + unders
        for hand in states[:-1]
        if len(hand.held[hand.turn]) == 2
    ]


def by_the_rules(hand):
    """Every score that best play can give, whichever way ties fall."""
    if hand.over:
        return {tuple(score // hand.stake for score in hand.result.scores)}
    lines = [by_the_rules(hand.apply(action)) for action in hand.legal]
    assured = max(min(scores[hand.turn] for scores in line) for line in lines)
    return {scores for line in lines for scores in line if scores[hand.turn] >= assured}


@pytest.mark.parametrize("seats", [3, 4, 5])
def test_best_play_agrees_with_trying_every_card_under_the_rules(seats):
    for hand in endings(seats, 12):
        scores, _ = endgame.best_play(batch_at(hand))
        assert tuple(np.roll(scores[0], hand.dealer + 1)) in by_the_rules(hand), hand.history


@pytest.mark.parametrize("seats", [3, 4, 5])
def test_the_true_cards_put_into_a_position_give_the_true_deal(seats):
    for hand in endings(seats, 20):
        known, real = Knowledge(hand.view(hand.turn)), batch_at(hand)
        picker, is_picker = known.picker, known.picker == known.seat
        dealt = [coding.mask_of(cards) for cards in hand.dealt]
        face_down = real.blind if picker is None or is_picker else real.buried
        if picker is not None and not is_picker:
            dealt[picker] = (dealt[picker] | real.blind[0]) ^ real.buried[0]
        draws = sampling.Draws(np.array([dealt]), face_down, real.under, np.zeros(1))
        ours = endgame.dealt_out(known, positions([known]), draws)
        for name in vars(real).keys() - {"blind"}:
            assert np.array_equal(getattr(ours, name), getattr(real, name)), (name, hand.history)


def test_a_choice_is_the_same_alone_or_among_other_tables():
    views = [hand.view(hand.turn) for hand in endings(5, 8) if len(hand.legal) == 2]
    assert expert.choose_by_instinct(views) == [expert.choose(view, 0, 0) for view in views]


def test_with_no_search_the_winning_card_is_found_even_by_a_network_with_no_opinion(monkeypatch):
    monkeypatch.setattr(policy_network, "shipped", lambda: lambda inputs: 0.0 * inputs.code)
    monkeypatch.setattr(expert, "advice_for", lambda known: expert.Advice(None, known.view.legal))
    for view, good in every_form(CASES["Defenders on 59: bank the dead Jack to win"]):
        assert expert.choose(view, 0, 0) in good
