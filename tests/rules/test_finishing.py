"""When the rest of a hand is a formality."""

import random

import pytest

from sheepshead.rules.finishing import no_choice_matters
from sheepshead.rules.knowledge import Knowledge
from tests.support.redeal import redeals
from tests.support.set_deals import random_hand, set_deal


def offered(hand):
    return no_choice_matters(Knowledge(hand.view(hand.turn)))


def scores_open(hands, seat):
    """The hands differ only in this seat's choices. Each set holds the scores that its choices
    can still lead to, against one way for the others to play."""
    first = hands[0]
    if first.over:
        yield {hand.scores for hand in hands}
        return
    parted = any(hand.turn != first.turn or hand.legal != first.legal for hand in hands)
    if parted and any(hand.turn != seat for hand in hands):
        yield {score for hand in hands for score in every_score(hand)}
        return
    if first.turn == seat:
        yield from scores_open([hand.apply(a) for hand in hands for a in hand.legal], seat)
    else:
        for action in first.legal:
            yield from scores_open([hand.apply(action) for hand in hands], seat)


def every_score(hand):
    if hand.over:
        return {hand.scores}
    return {score for action in hand.legal for score in every_score(hand.apply(action))}


def test_no_choice_changes_the_score_in_any_deal_that_fits_the_view():
    rng, tried = random.Random(5), {2: 0, 3: 0}
    while tried[3] < 12:
        for hand in random_hand(rng)[:-1]:
            cards = len(hand.held[hand.turn])
            if cards in tried and tried[cards] < 250 and offered(hand):
                tried[cards] += 1
                for deal in [hand, *list(redeals(hand, hand.turn, rng))[:2]]:
                    assert all(len(scores) == 1 for scores in scores_open([deal], hand.turn))
    assert tried[2] > 100


def test_a_hand_of_the_top_trump_is_a_formality_from_the_first_lead():
    lead = "pick, bury AH TH, alone"
    assert offered(set_deal("QC QS QH QD JC JS", blind="AH TH", then=lead))
    assert not offered(set_deal("QC QS QH QD JC JH", blind="AH TH", then=lead))


@pytest.mark.parametrize(("schmear", "settled"), [("AS", True), ("7S", False)])
def test_a_win_is_settled_once_the_defenders_are_out_of_schneider(schmear, settled):
    hand = set_deal(
        "QC QS 7C QH KH 7H",
        "AD TD AC KD 8H 8C",
        "9D 8D TC 7D 9H 9C",
        "JC JS AS 7S JH KS",
        "QD JD KC 9S 8S TS",
        blind="AH TH",
        then="pick, bury AH TH, alone, QC, AD, 9D, JC, QD, QS, TD, 8D, JS, JD, QH, KD, 7D, JH, 8S,"
        f"7C, AC, TC, {schmear}, KC, 8H, 9H, KS, 9S",
    )
    # The picker has 66 or more. The defenders have 36, or only 25.
    assert len(hand.legal) == 2
    assert offered(hand) == settled


def test_it_is_never_offered_out_of_turn_or_before_the_play():
    hand = set_deal("QC QS QH QD JC JS", blind="AH TH", then="pick, bury AH TH")
    assert not offered(hand)
    assert not no_choice_matters(Knowledge(hand.apply("alone").apply("play QC").view(0)))
