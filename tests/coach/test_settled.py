"""The cards that "Finish the hand" plays are not the player's choices."""

import random

import pytest

from sheepshead import Hand, Rules
from sheepshead.bots.heuristic import club
from sheepshead.coach.grading import choices_of, grade
from sheepshead.coach.overview import GradedHand, hand_overview
from sheepshead.coach.settled import settled_from
from sheepshead.features.daily import words
from sheepshead.features.daily.results import _compared
from sheepshead.formats.records import replay, to_record
from sheepshead.game.views.lone_hand import view_of_a_hand
from sheepshead.rules.cards import POINTS


def played(seed, finishing):
    """By `club`. Gives the hand, and where seat 0 was first offered "Finish the hand"."""
    hand, offered = Hand.deal(Rules(partner="called-ace"), random.Random(seed)), None
    while not hand.over:
        action = club.choose(hand.view(hand.turn))
        if hand.turn == 0 and action.verb == "play":
            if offered is None and view_of_a_hand(hand, 0)["can_finish"]:
                offered = len(hand.history)
            if finishing and offered is not None:
                action = min(hand.legal, key=lambda each: POINTS[each.card])
        hand = hand.apply(action)
    return hand, offered


@pytest.fixture(scope="module")
def hands():
    """Each as the page finished it and as `club` did, where those differ."""
    every = [(*played(seed, True), played(seed, False)[0]) for seed in range(60)]
    found = [each for each in every if each[0] != each[2]]
    assert len(found) >= 5
    return found


def test_no_card_that_the_page_chose_is_marked_or_praised(hands):
    for hand, offered, _ in hands:
        assert settled_from(hand.view(0)) == offered
        choices = choices_of(list(replay(to_record(hand))), 0)
        late = [grade(*choice) for index, choice in choices.items() if index >= offered]
        assert {(each.grade, each.slip, each.settled) for each in late} == {("good", False, True)}
        overview = hand_overview(GradedHand(hand, 0, late))
        assert (overview.best, overview.to_learn) == (None, None)


def test_the_choices_before_it_are_graded(hands):
    hand, offered, _ = hands[0]
    choices = choices_of(list(replay(to_record(hand))), 0)
    assert {grade(*choice).settled for at, choice in choices.items() if at < offered} == {False}


def test_a_card_that_the_page_chose_is_no_parting_from_par(hands):
    for own, _, par in hands:
        beside = _compared(own, par)
        assert beside.parted is None
        assert words.parting(beside).startswith("You played it as par did, until")
