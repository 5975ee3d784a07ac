"""The answer about a play off the book says only what the search found."""

from dataclasses import replace

import numpy as np
import pytest

from sheepshead.bots.book import advice_for
from sheepshead.bots.search import expert
from sheepshead.bots.search.rollouts import Playouts
from sheepshead.coach.off_book import answer_for
from sheepshead.coach.reasons import reason_for
from sheepshead.formats.records import replay, to_record
from sheepshead.formats.review_links import open_code
from sheepshead.rules.actions import parse_action
from sheepshead.rules.knowledge import Knowledge
from tests.support.off_book import off_the_book
from tests.support.set_deals import set_deal

HAND, (PLACE,) = off_the_book(2, first_trick=2)
VIEW, PLAYED = list(replay(to_record(HAND)))[PLACE].view(2), HAND.history[PLACE][1]
DEALS = 400


@pytest.fixture
def search_finds(monkeypatch):
    """Sets the share of deals that the play wins, and that any other wins."""

    def set_to(ours, theirs, won_by=1.0):
        def play_each(known, actions, rng, effort):
            def scores(share, win):
                return np.where(np.arange(DEALS) < share * DEALS, win, -1.0)

            found = {
                each: scores(ours, won_by) if each == PLAYED else scores(theirs, 1.0)
                for each in actions
            }
            return Playouts(np.full(DEALS, 1 / DEALS), found, found)

        monkeypatch.setattr(expert, "play_each", play_each)

    return set_to


def test_a_clear_gain_is_told_with_its_size_and_the_coachs_reason(search_finds):
    search_finds(0.6, 0.4)
    answer, known = answer_for(VIEW, PLAYED, "expert"), Knowledge(VIEW)
    advice = advice_for(known)
    assert (answer.finding, answer.gain, answer.line) == ("gains", 0.4, advice.line.value)
    assert answer.book in advice.allowed
    assert "gains about 0.4 on the score sheet" in answer.why
    assert answer.why.endswith("wins the hand about 60 times in 100. With the book play, it is 40.")
    reason = reason_for(known, PLAYED, parse_action(answer.book))
    assert answer.reason == (reason.text if reason.has_a_rule else None)
    assert answer_for(replace(VIEW, stake=2), PLAYED, "expert").gain == 0.8


def test_a_gain_from_bigger_wins_is_not_told_as_winning_more_often(search_finds):
    search_finds(0.5, 0.6, won_by=3.0)
    answer = answer_for(VIEW, PLAYED, "expert")
    assert answer.finding == "gains"
    assert "in 100" not in answer.why


@pytest.mark.parametrize(
    ("level", "ours", "finding", "words"),
    [
        ("expert", 0.505, "unclear", "no clear gain"),
        ("expert", 0.3, "loses", "a longer look prefers the book"),
        ("novice", 0.3, "loses", "a novice’s slip"),
        ("novice", 0.495, "unclear", "neither"),
    ],
)
def test_no_gain_is_claimed_that_the_search_does_not_find(
    search_finds, level, ours, finding, words
):
    search_finds(ours, 0.5)
    answer = answer_for(VIEW, PLAYED, level)
    assert (answer.finding, answer.reason) == (finding, None)
    assert words in answer.why
    assert [claim for claim in ("gains", "pays", "better") if claim in answer.why] == []


def test_it_says_when_the_book_only_guessed_who_was_a_teammate():
    """A defender led trump, and so looked like the partner to the picker."""
    code = "2-031-0-AXSQYD4K3WZ2UHO6ILCBRPMFNJ7VTE5G-nnnnpbPR7A465DKLCNBEQZIFJSWHGTX3UMVY2O-SVOZ"
    states = open_code(code)[0]
    hand = next(each for each in states if "play QH" in each.legal and each.progress.tricks)
    answer = answer_for(hand.view(hand.turn), parse_action("play QH"), "novice", effort=0)
    assert answer.winning == "QD"
    assert "QH" in answer.held
    assert len(answer.held) == 6 - len(hand.progress.tricks)
    assert answer.line.endswith("the book took whoever led trump early for the partner.")


def test_with_no_search_it_says_so():
    answer = answer_for(VIEW, PLAYED, "expert", effort=0)
    assert (answer.finding, answer.reason) == ("unclear", None)
    assert "cannot say" in answer.why


def test_the_real_search_faults_a_missed_schmear_that_would_have_won_the_hand():
    """The defenders have 57 with this trick, and the last of them holds an Ace and a Seven."""
    hand = set_deal(
        "QC QS QH JC 7C 8C",
        "AC 9C 7D 8D 7H 8H",
        "TC KC 9D KD 9H KH",
        "JS JH AS TS AH 8S",
        "JD AD TD QD TH 7S",
        blind="9S KS",
        then="pick, bury KS 9S, alone, 7C, AC, TC, AS, TH, 7D, 9D, JH, JD, JC, QS, 8D, KD, JS, QD,"
        "QH, 7H, 9H, 8S, TD, 8C, 9C, KC, AH",
    )
    answer = answer_for(hand.view(4), parse_action("play 7S"), "expert", effort=0.25)
    assert (answer.finding, answer.book, answer.reason) == ("loses", "play AD", None)
    assert -2 <= answer.gain < 0
    assert answer.why.endswith("With the book play, it is 100.")
