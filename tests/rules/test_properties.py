"""What holds for every hand, under every combination of options, at every size."""

import json
import random
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sheepshead import IllegalAction, MalformedInput, Rules, from_record, to_record
from sheepshead.rules.cards import DECK, SUIT
from sheepshead.rules.knowledge import Knowledge
from sheepshead.rules.options import CHOICES
from tests.support.set_deals import SWITCHES, random_hand

any_rules = st.builds(
    Rules,
    **{name: st.sampled_from(choices) for name, choices in CHOICES.items()},
    **dict.fromkeys(SWITCHES, st.booleans()),
)
any_hand = st.builds(random_hand, st.integers().map(random.Random), any_rules)


@given(any_hand)
@settings(max_examples=3 * settings().max_examples)
def test_points_come_to_120_and_scores_to_zero(states):
    result = states[-1].result
    assert sum(result.scores) == 0
    assert sum(result.points) == (120 if any(result.tricks) else 0)


@given(any_hand)
def test_there_is_a_legal_action_until_the_end(states):
    assert all(hand.legal for hand in states[:-1])
    assert states[-1].legal == ()


@given(any_hand)
def test_a_record_replays_to_itself_at_any_point(states):
    for hand in states[::5] + states[-1:]:
        assert from_record(json.loads(json.dumps(to_record(hand)))) == hand


@given(any_hand)
@settings(max_examples=settings().max_examples * 2 // 5)
def test_every_action_is_either_legal_or_refused_with_a_reason(states):
    for hand in states:
        held = hand.held[hand.turn]
        actions = ["pick", "pass", "alone", "crack", "recrack"]
        actions += [
            f"{verb} blitz {pair}" for verb in ("pick", "crack") for pair in ("black", "red")
        ]
        actions += [f"{verb} {card}" for verb in ("play", "call") for card in DECK]
        sizes = (2, 4) if hand.progress.phase == "bury" else (2,)
        actions += [" ".join(("bury", *cards)) for n in sizes for cards in combinations(held, n)]
        actions += [f"call {ace} under {card}" for ace in ("AC", "AS", "AH", "TH") for card in held]
        assert set(hand.legal) <= set(actions)
        for action in actions:
            reason = hand.why_not(action)
            assert (reason is None) == (action in hand.legal)
            if reason:
                assert reason.endswith(".")
                with pytest.raises(IllegalAction):
                    hand.apply(action)


@given(any_hand)
@settings(max_examples=settings().max_examples * 3 // 2)
def test_what_a_seat_deduces_is_true(states):
    side = states[-1].result.picking_side
    for hand in states[:-1]:
        known = Knowledge(hand.view(hand.turn))
        assert known.held == hand.held[hand.turn]
        assert known.cards_left == [len(cards) for cards in hand.held]
        for seat, cards in enumerate(hand.held):
            suits = {SUIT[card] for card in cards if card != hand.progress.contract.under}
            assert not suits & known.voids[seat]
            for card in set(cards) - {hand.progress.contract.under, *known.held}:
                assert known.may_hold(seat, card) and card in known.out
        if hand.progress.phase == "play" and side:
            assert side[-1] in known.possible_partners
            for seat in known.seats:
                assert known.is_teammate(seat) in (None, (seat in side) == (hand.turn in side))


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from(DECK),
    lambda inner: st.lists(inner, max_size=6) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=8,
)
FIELDS = ["format", "rules", "dealer", "stake", "hands", "blind", "actions"]


@given(st.sampled_from(FIELDS), json_values)
@settings(max_examples=3 * settings().max_examples)
def test_a_spoiled_record_is_read_or_refused_in_one_line(field, value):
    record = {**to_record(random_hand(random.Random(0), seats=5)[-1]), field: value}
    try:
        assert len(from_record(record).dealt) == 5
    except (MalformedInput, IllegalAction) as error:
        assert str(error).isprintable()
