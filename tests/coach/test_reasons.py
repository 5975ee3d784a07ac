"""Reasons, held to a checker that shares no code with them."""

import random
import re
from itertools import islice

import pytest

from sheepshead.coach.reasons import reason_for
from sheepshead.coach.reasons.wording import in_words, sentences
from sheepshead.formats.review_links import open_code
from sheepshead.rules.actions import PLAY
from sheepshead.rules.knowledge import Knowledge
from tests.browser.scenes import to_call_a_ten
from tests.support.auditing import Audit, positions
from tests.support.reasons import CLAIMS, GUESSES, is_true
from tests.support.reasons.truth import Truth
from tests.support.set_deals import set_deal

BRINGS_YOUR_SIDE = (
    "1-241-000000000-WCNROSKIQM7TB5AD4EVHLYPFGU236ZJX-nnpbX4OTDPGAF6NMBLZCK5H3S7VUWIEJY2RQ"
)
A_LEASTER = "1-341-100000000-HXERTWF75UONG36MZ2CJDLASKQIYV4PB-nnnnnROZSQFMJIEHNGAKDYTU6L4W52CVX73"


def test_no_reason_is_false_or_depends_on_a_hidden_card(sized):
    rng, audit = random.Random(5), Audit()
    audit.check_every_kind(2, rng, most_positions=6000)
    for hand in islice(positions(rng, wildness=0.2), sized(50, 300)):
        audit.check_any(hand, rng)
    assert audit.faults == []
    assert len(audit.kinds) > 0.95 * len(sentences())


def test_every_sentence_has_a_claim_and_only_guesses_say_probably():
    assert sentences().keys() == CLAIMS.keys()
    assert {kind for kind, each in sentences().items() if not each.certain} == GUESSES.keys()


@pytest.mark.parametrize(
    "hands", [open_code(BRINGS_YOUR_SIDE)[0][:-1], open_code(A_LEASTER)[0][:-1], [to_call_a_ten()]]
)
def test_every_comparison_is_true_in_hands_that_once_had_false_sums(hands):
    rng, audit = random.Random(1), Audit()
    for hand in hands:
        for action, rival in zip(hand.legal, (*hand.legal[1:], None), strict=True):
            audit.check(hand, action, rival, rng)
    assert audit.faults == []


def test_the_checker_catches_a_wrong_number_in_any_sentence(sized):
    rng, spoiled = random.Random(2), set()
    for hand in islice(positions(rng), sized(200, 600)):
        action = rng.choice(hand.legal)
        reason = reason_for(Knowledge(hand.view(hand.turn)), action)
        truth = Truth(hand, action, reason.rival)
        for remark in reason.remarks:
            text = in_words(remark)
            for found in re.finditer(r"(?<!at least )\b\d+", text):
                wrong = f"{text[: found.start()]}{int(found[0]) + 1}{text[found.end() :]}"
                assert not is_true(truth, remark.kind, wrong), wrong
                spoiled.add(remark.kind)
    assert len(spoiled) > 15


def test_a_reason_compares_with_the_card_that_it_is_asked_about(sized):
    rng = random.Random(3)
    choices = (hand for hand in positions(rng) if hand.progress.phase == "play" and hand.legal[1:])
    for hand in islice(choices, sized(60, 300)):
        action, other = rng.sample(hand.legal, 2)
        reason = reason_for(Knowledge(hand.view(hand.turn)), action, other)
        named = {fact for each in reason.remarks for fact in map(str, each.facts.values())}
        assert reason.rival == other
        assert {action.card, other.card} <= named
        assert re.fullmatch(r"[A-Z].{20,330}\.", reason.text)


def test_an_ace_or_ten_that_may_be_lost_is_compared_with_the_cheapest_card():
    hand = set_deal(
        *("TH AH 7C", "8H 9H", "QD QC QS JC 8C KS", "JD TD 7D TC AS 7S"),
        blind="AD KD",
        then="pass, pass, pick, bury AD KD, call AC, TH, 8H, QD",
    )
    reason = reason_for(Knowledge(hand.view(3)), PLAY["TC"])
    assert reason.rival == PLAY["7S"]
    assert "10 points" in reason.text


def test_a_bury_of_trump_is_compared_with_one_that_keeps_it():
    hand = set_deal("QC AD TD AC 8C KH", blind="7C 7H", then="pick")
    bury = next(action for action in hand.legal if {*action.cards} == {"AD", "AC"})
    assert not {"QC", "AD", "TD"} & {*reason_for(Knowledge(hand.view(0)), bury).rival.cards}


@pytest.mark.parametrize(
    ("partner", "why"),
    [
        ("AD AS AH 8C 9C 7H", "would force it out"),
        ("AD 7D AS AH 9C 7H", "the picker plays after you"),
    ],
)
def test_a_lead_of_the_ace_of_trump_says_why_it_is_worth_the_risk(partner, why):
    hand = set_deal(
        partner, "QC QS JH JD 9D 7S", blind="TC KC", then="pass, pick, bury TC KC, call AS"
    )
    reason = reason_for(Knowledge(hand.view(0)), PLAY["AD"], PLAY["7H"])
    assert "risks 11 points" in reason.text
    assert why in reason.text


@pytest.mark.parametrize("other", ["QC", "7D"])
def test_an_ace_thrown_to_the_picker_is_owned_up_to(other):
    hand = set_deal(
        *("JS 9S 8H AS 7H 7S", "9C QS JC 9D 8C TD", "AH KS 8S 8D QH QD", "KD QC JH 7D TS AC"),
        "TC 9H KH TH 7C KC",
        partner="jack-of-diamonds",
        then="pass, pick, bury 9C 8C, 7S, TD, 8S, TS, 9H, 9D, 8D, KD, TH, JS, 9S, JC, KS",
    )
    assert "11 points" in reason_for(Knowledge(hand.view(3)), PLAY["AC"], PLAY[other]).text
