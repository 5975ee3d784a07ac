"""A plan is a claim too, and a reason serves the aim that it has just stated."""

import random
import re
from itertools import islice

import pytest

from sheepshead import Hand, Rules
from sheepshead.coach.hints import hint_for
from sheepshead.coach.reasons import reason_for
from sheepshead.coach.reasons.wording import sentences
from sheepshead.formats.review_links import open_code
from sheepshead.rules.actions import PLAY
from sheepshead.rules.knowledge import Knowledge
from tests.support.auditing import Audit, believing_every_plan, positions
from tests.support.reasons import PLANS, contradicts_its_aim, futures, plans_hold, plans_in
from tests.support.reasons.truth import Truth

NEVER_LEADS_AGAIN = open_code(
    "2-201-1-EIDPYO4UMG5ZAXNT27LSVJBFQHW36KRC-nnpbSVkO57J6PLKEMA2F3Y4BHIGNCWDUXRQOZT-DEWM"
)[0][29]
A_SURE_TRICK = open_code(
    "2-211-1-LGWQHUPYBTZFKJAC76E4DR352XIVMNOS-pbOSk2KDNLBZJEXU32HP7WY6RVMGFC4A5IQT-PYWK"
)[0][20]


def _reason(hand, action, rival):
    return reason_for(Knowledge(hand.view(hand.turn)), action, rival).text


@pytest.fixture(autouse=True)
def _less_patience(monkeypatch):
    """A false plan costs every ending that the checker will look at. These positions have few."""
    monkeypatch.setattr(futures, "THOROUGH", 200)


def _sure_winners_with_two_cards_left_in_a_leaster():
    rng = random.Random(4)
    while True:
        hand = Hand.deal(Rules(partner="called-ace"), rng)
        while len(hand.progress.tricks) < 4:
            hand = hand.apply("pass" if "pass" in hand.legal else rng.choice(hand.legal))
        for action, rival in (hand.legal, hand.legal[::-1]):
            if Truth(hand, action, rival).wins(action.card):
                yield hand, action, rival


def test_a_seat_that_never_leads_again_keeps_nothing_to_lead():
    truth = Truth(NEVER_LEADS_AGAIN, "play 9S", "play 7C")
    assert not plans_hold(truth, "That keeps it, so that you can still lead the called suit.")
    assert "lead" not in hint_for(NEVER_LEADS_AGAIN.view(2), about=PLAY["9S"]).why


def test_whoever_is_told_to_play_for_a_trick_is_not_told_to_let_one_go():
    truth = Truth(A_SURE_TRICK, "play 8H", "play QC")
    assert not plans_hold(truth, "The hand is lost, so play for a trick.")
    assert contradicts_its_aim("So play for a trick. Let it go, and save the Queen of clubs.")
    assert "play for a trick" not in _reason(A_SURE_TRICK, PLAY["8H"], PLAY["QC"])
    assert "play for a trick" in _reason(A_SURE_TRICK, PLAY["QC"], PLAY["8H"])


def test_a_card_that_must_be_led_is_not_kept_to_duck_with():
    said = []
    for hand, action, rival in islice(_sure_winners_with_two_cards_left_in_a_leaster(), 8):
        assert not plans_hold(Truth(hand, action, rival), "That keeps it to duck with.")
        said.append(_reason(hand, action, rival))
    assert "duck" not in " ".join(said)
    assert "you must lead next" in " ".join(said)


def test_the_checker_catches_a_coach_that_does_not_try_its_plans():
    rng, audit = random.Random(1), Audit()
    late = (
        hand
        for hand in positions(rng)
        if hand.progress.phase == "play" and len(hand.held[hand.turn]) == len(hand.legal) == 2
    )
    with believing_every_plan():
        for hand in islice(late, 25):
            audit.check_any(hand, rng)
    assert len({kind for kind, *_ in audit.faults if kind.startswith("plan")}) >= 3


LOOKS_AHEAD = r"\b(later|still (lead|take)|so that|may|can trump|to \w+ with|play for|frees)\b"


def test_every_sentence_that_looks_ahead_has_its_plan_tested():
    looking_ahead = [
        each.says for each in sentences().values() if re.search(LOOKS_AHEAD, each.says)
    ]
    assert [says for says in looking_ahead if not plans_in(says)] == []


def test_the_checker_knows_no_plan_that_is_never_said():
    filled = {"{short}": "9", "{other}": "the ace of clubs", "{higher:higher}": "no higher clubs"}
    said = " ".join(each.says for each in sentences().values()).replace("{higher:is}", "are")
    for field, words in filled.items():
        said = said.replace(field, words)
    phrases = [phrase for words in PLANS for phrase in words.split("|")]
    assert [phrase for phrase in phrases if not re.search(phrase, said.lower())] == []
