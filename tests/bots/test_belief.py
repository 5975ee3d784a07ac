import random
from contextlib import suppress

import numpy as np
import pytest

from sheepshead.bots.heuristic.odds import partner_chances
from sheepshead.bots.network import coding, policy_network
from sheepshead.bots.network.card_reader import describe_moves
from sheepshead.bots.network.features import encode
from sheepshead.bots.network.positions import history, positions
from sheepshead.bots.search import belief, expert
from sheepshead.formats.bot_protocol import read_request
from sheepshead.rules.actions import PASS, PICK
from sheepshead.rules.errors import MalformedInput
from sheepshead.rules.knowledge import Knowledge
from tests.support.set_deals import batch_at, batch_of, random_hand, random_rules, set_deal


def believed(hand, size=800):
    known = Knowledge(hand.view(hand.turn))
    return belief.form_belief(known, policy_network.shipped(), size, np.random.default_rng(0))


def chance(formed, seat, card):
    return formed.weights @ (formed.deals.held[:, seat] & coding.mask_of([card]) != 0)


def test_it_copes_with_players_who_act_at_random(sized):
    rng = random.Random(4)
    played = [random_hand(rng, seats=5)[:-1] for _ in range(sized(200, 600))]
    small = [random_hand(rng, seats=seats)[:-1] for seats in (3, 4) * 8]
    blitzed = [states for states in played if states[-1].progress.blitzes]
    special = [
        s for s in played if s[-1].progress.contract.under or s[-1].progress.contract.outranked
    ]
    for states in played[:40] + special[:20] + small + blitzed[:10]:
        hand = rng.choice(states)
        formed = believed(hand, size=192)
        deals, rows = formed.deals, np.arange(len(formed.deals))
        assert formed.weights.sum() == pytest.approx(1)
        assert set(deals.turn) == {hand.turn}
        assert set(deals.hand(rows)) == {coding.mask_of(hand.held[hand.turn])}
        assert (coding.count(deals.held) == [len(cards) for cards in hand.held]).all()
        known = Knowledge(hand.view(hand.turn))
        for queen, seat in known.shown.items():
            assert not (np.delete(deals.held, seat, axis=1) & coding.mask_of([queen])).any()
        for seat, voids in enumerate(known.voids):
            for suit in voids:
                cards = coding.SUIT_CARDS[("trump", "clubs", "spades", "hearts").index(suit)]
                assert not (deals.held[:, seat] & cards & ~deals.under).any()


def garbled(view, rng):
    """The others' cards are changed at random, so that often no deal fits."""
    spare = rng.sample(Knowledge(view).unseen, len(Knowledge(view).unseen))
    history = []
    for seat, action in view.history:
        if seat != view.seat and spare and action[:4] in ("play", "bury") and rng.random() < 0.25:
            history.append([seat, f"{action[:-2]}{spare.pop()}"])
        else:
            history.append([seat, action])
    return {**view.to_json(), "history": history}


def test_the_expert_answers_a_made_up_history_if_the_protocol_lets_it_by():
    rng, views = random.Random(6), []
    while len(views) < 60:
        hand = rng.choice(random_hand(rng)[:-1])
        with suppress(MalformedInput):
            views.append(read_request(garbled(hand.view(hand.turn), rng))[0])
    for view in views:
        assert expert.choose(view, effort=0.05) in view.legal


def test_before_any_action_every_deal_is_as_likely():
    formed = believed(set_deal("7C"), size=3000)
    for seat in range(1, 5):
        assert chance(formed, seat, "QC") == pytest.approx(6 / 26, abs=0.03)


def trump_led_by_seat_0():
    return set_deal(
        "JS 8D AH 7C 8C 7S",
        "QC QS JH AD 9D 7H",
        "7D 9C KC 9S 8H 9H",
        blind="TS KS",
        then="pass, pick, bury TS KS, call AH, JS, QS",
    )


def test_the_picker_is_given_the_queens_and_the_trump_leader_the_ace():
    formed = believed(trump_led_by_seat_0())
    assert chance(formed, 1, "QC") > 0.3
    assert chance(formed, 0, "AH") > 0.6
    assert chance(formed, 1, "AH") == 0


def test_no_freak_deal_outweighs_the_rest():
    hand = set_deal(
        *("QC QS JH AD 9D 7H", "AH", "", "", "JC 8D 9H 8C 7C 8S"),
        blind="TS KS",
        dealer=3,
        then="pass, pick, bury TS KS, call AH",
    )
    for seed in range(6):
        formed = belief.form_belief(
            Knowledge(hand.view(4)), policy_network.shipped(), 2000, np.random.default_rng(seed)
        )
        assert formed.weights.max() < 0.04


def test_club_reads_a_trump_lead_as_the_partners():
    hand = trump_led_by_seat_0()
    assert partner_chances(Knowledge(hand.view(2)))[0] > 0.7


def test_search_gives_each_action_a_value_and_an_uncertainty():
    hand = set_deal("7C 8C 7S 8S 7H 9D")
    known = Knowledge(hand.view(0))
    playouts = expert.play_each(known, [PICK, PASS], np.random.default_rng(0))
    assert playouts.value("pick").value < -1 < playouts.value("pass").value
    gain = playouts.gain("pass", over="pick")
    assert gain.value > 4 * gain.error > 0


PUBLIC = (
    *("phase", "turn", "picker", "doubles", "cracker", "shown", "called", "called_suit", "bound"),
    *("place", "led", "best", "winner", "pot", "tricks_done", "first_winner", "under_winner"),
    *("points", "played", "seen", "notes", "outranked", "partner_shown"),
)


@pytest.mark.parametrize("seats", [3, 4, 5])
def test_playing_all_the_cards_at_once_gives_the_position_that_one_at_a_time_does(seats, sized):
    rng = random.Random(seats)
    played = [random_hand(rng, random_rules(rng, seats))[:-1] for _ in range(sized(80, 300))]
    unders = [states for states in played if states[-1].progress.contract.under]
    hands = [hand for states in played[: sized(4, 10)] + unders[:8] for hand in states]
    known = [Knowledge(hand.view(hand.turn)) for hand in hands]
    together, past = history(known)
    told = [[] for _ in hands]
    for rows, before, made in past:
        for row, words in zip(
            rows, describe_moves(before, np.arange(len(rows)), made), strict=True
        ):
            told[row].append(words.tolist())
    for row, hand in enumerate(hands):
        by_move, expected = batch_of([hand]), []
        for move in (move for _, action in hand.history for move in coding.moves_of(action)):
            expected += describe_moves(by_move, np.array([0]), np.array([move])).tolist()
            by_move.step(np.array([0]), np.array([move]))
        assert seats != 5 or told[row] == expected, hand.history
        for name in PUBLIC:
            ours, real = getattr(together, name)[row], getattr(by_move, name)[0]
            assert np.array_equal(ours, real), (name, hand.history)


def test_the_network_sees_the_same_with_no_guess_at_the_unseen_cards(sized):
    rng = random.Random(5)
    played = [random_hand(rng, random_rules(rng, 5))[:-1] for _ in range(sized(200, 600))]
    special = [
        s for s in played if s[-1].progress.contract.under or s[-1].progress.contract.outranked
    ]
    hands = [hand for states in played[: sized(6, 20)] + special[:15] for hand in states]
    together = positions([Knowledge(hand.view(hand.turn)) for hand in hands])
    for row, hand in enumerate(hands):
        dealt = batch_at(hand)
        ours, real = (
            encode(batch, rows, batch.legal(rows))
            for batch, rows in ((together, np.array([row])), (dealt, np.array([0])))
        )
        assert all(map(np.array_equal, ours, real)), hand.history
