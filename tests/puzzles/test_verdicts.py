"""What is said after an answer, held to a checker that shares no code with the coach."""

from hashlib import sha256

import pytest

from sheepshead.features.puzzles.collection import puzzles
from sheepshead.features.puzzles.explaining import explain
from sheepshead.rules.actions import PLAY
from sheepshead.rules.knowledge import Knowledge
from tests.support.puzzle_auditing import faults_in
from tests.support.reasons.truth import Truth
from tests.support.reasons.verdicts import faults_in_verdict
from training.puzzles import with_equals

TWO_TOP_QUEENS, TWO_CALLED_HEARTS = "8e7d86821d2f", "f97049d3853a"
SHARES = 4


@pytest.mark.parametrize("share", range(SHARES))
def test_every_answer_to_every_puzzle_gets_true_words_that_agree_with_its_verdict(share, sized):
    some = list(puzzles().values())[share :: SHARES * sized(7, 1)]
    assert [fault for puzzle in some for fault in faults_in(puzzle)] == []


def test_the_checker_catches_one_of_two_equal_cards_marked_wrong():
    truth = Truth(puzzles()[TWO_TOP_QUEENS].hand, "play QH", "play QS")
    words = "The Queen of hearts and the Queen of spades come to the same thing."
    assert faults_in_verdict(truth, ["play QH"], "play QS", words) == [
        "says that it makes no difference",
        "marks one of two equals wrong",
    ]


def test_the_checker_catches_a_reason_about_another_card():
    truth = Truth(puzzles()[TWO_CALLED_HEARTS].hand, "play TH", "play JD")
    words = "Lead the Ten of hearts, not the Jack of diamonds."
    assert faults_in_verdict(truth, ["play TH"], "play KH", words) == ["is about another answer"]


def test_a_new_puzzle_takes_both_of_two_equal_cards_as_right():
    puzzle = puzzles()[TWO_TOP_QUEENS]
    both = {PLAY["QH"], PLAY["QS"]}
    assert with_equals(Knowledge(puzzle.view), {PLAY["QH"]}) == both == {*puzzle.best}


def test_a_poorer_card_of_the_called_suit_is_told_what_it_would_bring():
    words = explain(puzzles()[TWO_CALLED_HEARTS], PLAY["KH"]).text
    assert "brings your side 10 points, and the King of hearts would bring 4 points" in words


def test_an_answer_that_no_rule_speaks_to_is_named_and_told_why_it_is_wrong():
    words = explain(puzzles()["3ce1688d4914"], PLAY["AC"]).text
    assert "the Ace of hearts to the Ace of clubs" in words
    assert "Played out over many deals" in words


def test_the_puzzles_that_players_have_stored_tries_of_keep_their_ids():
    released = " ".join(list(puzzles())[:1146])
    assert sha256(released.encode()).hexdigest()[:16] == "8c8fe5137ca15a53"
