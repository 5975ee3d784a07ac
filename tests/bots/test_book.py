import random

import numpy as np
import pytest

from benchmarks.winces import KINDS, winces_at
from sheepshead.bots.book import advice_for
from sheepshead.bots.book.chances import chance_if
from sheepshead.bots.book.lines import ARGUABLE, FIRM, Line
from sheepshead.bots.book.situation import EARLY_TRICKS, Situation
from sheepshead.bots.heuristic import club
from sheepshead.bots.search import expert
from sheepshead.formats.review_links import open_code
from sheepshead.rules.knowledge import Knowledge
from tests.support.set_deals import batch_at, random_hand, random_rules, set_deal
from training import book

GROANS = {
    "overtrumps_a_teammate_for_a_schmear": (
        "2-001-1-NSBOWHJPIRF5QUCYT7EVXKA6L23MDGZ4-nnpbV4k25762NORTKGMHFCEQZDSPLBJYAX3WIU-AFX3",
        14,
    ),
    "feeds_the_pickers_honour": (
        "2-021-1-ESP476NRFOWVYDKUILHJ3GB5CXTM2QAZ-pb35kUAMENIBC7FKH2SVLGX6RDUZT4WYJQPO-MLQV",
        16,
    ),
    "picker_leads_fat_trump": (
        "2-041-1-KZQ3V7HFSMWNA2YU4EO6CL5PXIJDTRBG-nnnnpbRTkUZWULXPDQS2JKMACEOG7N46I3HFY5BV-5ZXA",
        17,
    ),
}


def known_at(hand):
    return Knowledge(hand.view(hand.turn))


@pytest.fixture(scope="module")
def turns():
    rng = random.Random(1)
    hands = [hand for _ in range(400) for hand in random_hand(rng)[:-1]]
    return [(hand, known_at(hand)) for hand in hands if len(hand.legal) > 1]


@pytest.mark.parametrize("kind", GROANS)
def test_a_play_that_made_a_regular_groan_is_not_made_again(kind):
    code, index = GROANS[kind]
    states, _ = open_code(code)
    known, (_, groaner) = known_at(states[index]), states[-1].history[index]
    assert kind in winces_at(known, groaner.card)
    assert advice_for(known).margin(groaner) == FIRM
    chosen = [club.choose(known.view), *(expert.choose(known.view, 1, effort) for effort in (0, 1))]
    assert not any(winces_at(known, action.card) for action in chosen)


def test_the_book_always_has_a_legal_action_and_club_keeps_to_it(turns):
    lines = set()
    for hand, known in turns:
        advice = advice_for(known)
        lines.add(advice.line)
        assert advice.allowed and set(advice.allowed) <= set(hand.legal)
        if known.progress.phase == "play":
            assert advice.allows(club.choose(known.view))
    assert lines == set(Line)


def test_the_book_hardly_ever_allows_a_wince(turns):
    plays = [
        (kinds, advice_for(known).allows(action))
        for hand, known in turns
        if known.progress.phase == "play"
        for action in hand.legal
        if (kinds := winces_at(known, action.card))
    ]
    assert {kind for kinds, _ in plays for kind in kinds} == {kind.__name__ for kind in KINDS}
    assert sum(allowed for _, allowed in plays) < 0.03 * len(plays)


def test_training_is_given_the_same_advice_as_the_table():
    rng, row, compared = random.Random(2), np.array([0]), 0
    for _ in range(60):
        for hand in random_hand(rng, random_rules(rng))[:-1:2]:
            known = known_at(hand)
            progress = known.progress
            late_trump = any(trick.suit == "trump" for trick in progress.all_tricks[EARLY_TRICKS:])
            if progress.phase == "play" and not (known.shown or progress.leaster or late_trump):
                batch = batch_at(hand)
                taught = book.margins(batch, row, batch.legal(row)).tolist()
                compared += any(taught)
                assert taught == list(map(advice_for(known).margin, hand.legal)), hand.history
    assert compared > 100


def test_the_doomed_ten_is_schmeared_before_an_ace_that_could_still_win():
    hand = set_deal(
        "QC QS JH AD 9D 7H",
        "AH AC TS 7C 8C 7S",
        blind="KC KS",
        then="pick, bury KC KS, call AH, QC",
    )
    assert advice_for(known_at(hand)).allowed == ["play TS"]
    assert club.choose(hand.view(1)) == "play TS"


def test_an_ace_is_a_good_bet_on_a_low_lead_with_teammates_to_come_and_not_on_a_high_one():
    def after(lead):
        hand = set_deal(
            "QS JH JD AD 7D 9D",
            "AC TS 7C 8C 7S 8S",
            blind="KC KS",
            partner="jack-of-diamonds",
            then=f"pick, bury KC KS, {lead}",
        )
        known = known_at(hand)
        return chance_if(Situation.of(known), None), advice_for(known).allows("play AC")

    (low, allowed), (high, also_allowed) = after("7D"), after("QS")
    assert allowed and not also_allowed
    assert 0 < high < low < 1


@pytest.mark.parametrize(("other_trump", "margin"), [("JS", ARGUABLE), ("8D", FIRM)])
def test_a_ten_under_the_pickers_queen_is_arguable_only_to_save_an_honour(other_trump, margin):
    hand = set_deal(
        "QS JH JD AD 7D 9D",
        f"{other_trump} TD 7C 8C 7S 8S",
        blind="KC KS",
        partner="jack-of-diamonds",
        then="pick, bury KC KS, QS",
    )
    assert advice_for(known_at(hand)).margin("play TD") == margin


def test_the_called_suit_is_trumped_and_with_no_more_than_it_takes():
    hand = set_deal(
        "QC QS JH AD 9D 7H",
        "JS 7D TS 7C 8C 7S",
        blind="KC KS",
        then="pick, bury KC KS, call AH, 7H",
    )
    margins = [advice_for(known_at(hand)).margin(f"play {card}") for card in ("7D", "JS", "7C")]
    assert margins == [0, FIRM, FIRM]


def test_a_teammates_trump_is_not_topped_by_one_that_shuts_no_more_out():
    hand = set_deal(
        "QC JH JD AD 7D 9D",
        "QD 7C 8C 9C 7S 8S",
        "QH 8D TS 9S 7H 8H",
        "QS JC JS KD TD 9H",
        blind="KC KS",
        dealer=0,
        then="pass, pass, pass, pass, pick, bury KC KS, alone, QD",
    )
    assert advice_for(known_at(hand)).margin("play QH") == FIRM


def test_the_last_seat_brings_a_ten_of_trump_home_on_an_empty_trick():
    hand = set_deal(
        "QC QS JH JD 7D 9D",
        "7C 8C 9C TC AC KH",
        "7S 8S 9S TS AS AH",
        "8D 7H 8H 9H QH QD",
        "TD JC JS KD AD TH",
        blind="KC KS",
        partner="jack-of-diamonds",
        then="pick, bury KC KS, 9D, 7C, 7S, 8D",
    )
    advice = advice_for(known_at(hand))
    assert (advice.line, set(advice.allowed)) == (Line.TAKE_IT, {"play AD", "play TD"})


def test_only_an_early_lead_of_trump_marks_the_partner(turns):
    late_leads = 0
    for _, known in turns:
        progress = known.progress
        if progress.phase == "play" and progress.trick and not progress.leaster:
            early = progress.all_tricks[:EARLY_TRICKS]
            leaders = {trick.plays[0][0] for trick in early if trick.suit == "trump"}
            is_unknown = {seat for seat in known.seats if known.is_teammate(seat) is None}
            if progress.trick.winner in is_unknown and not leaders & is_unknown:
                late_leads += (
                    progress.trick.suit == "trump" and len(progress.tricks) >= EARLY_TRICKS
                )
                assert Situation.of(known).winning == "unknown"
    assert late_leads


def test_a_partner_schmears_a_fail_ace_on_a_trick_that_is_safe():
    hand = set_deal(
        "QC QS QH TD 7S AH",
        "AC AS 8S 7H 8H 9H",
        blind="7C 8C",
        then="pick, bury 7C 8C, call AS, QC",
    )
    advice = advice_for(known_at(hand))
    assert (list(advice.allowed), advice.margin("play 7H")) == (["play AC"], ARGUABLE)


def test_an_ace_is_not_gambled_on_a_trick_that_a_small_trump_is_sure_of():
    hand = set_deal(
        "QS JH KD 7D AC AH",
        "QD JC JD AD 7C 9S",
        "KS 8S 7S KH 9H 7H",
        "JS TC 9C AS TH 8H",
        "QH TD 9D 8D KC 8C",
        blind="QC TS",
        partner="jack-of-diamonds",
        then="pick, bury AC TS, QC, AD, 7H, JS, 8D, QS, JD, 9H, 8H, 9D, 7D, QD, 7S, 9C, QH, 8C",
    )
    advice = advice_for(known_at(hand))
    assert (advice.margin("play KD"), advice.margin("play AH")) == (0, FIRM)


WASTED = {
    "the picker could trump": (
        "2-021-1-UA6PID4OX7EF2RVZCHGT5SLKWBQMYN3J-nnpbPUk25N642YIXZGTQ3-3PM7"
    ),
    "their Queen could be beaten": (
        "2-321-1-TYL34DEH2V6FJXUMBN5RAQZIPKS7WGCO-nnnnpbOUaZWYVX6J574CI-K4LS"
    ),
    "a fat trick was sure": (
        "2-201-0-4D3QAXHKCYPSBTU7ELR2OF6GIN5JZWVM-npbUVKEGND4H765CMFJA3PL-QQM6"
    ),
    "a Jack was as good and cheaper": (
        "2-331-0-WGMJP7L2T6ZOH354ESKRDFCUVXBAQNIY-pbQVNJLEDUYWZHSRIPTBM63CAGO4K-EDLW"
    ),
}


@pytest.mark.parametrize("why", WASTED)
def test_a_card_that_gives_points_away_is_off_the_book(why):
    (*_, before, after), _ = open_code(WASTED[why])
    assert advice_for(known_at(before)).margin(after.history[-1][1]) == (
        ARGUABLE if "Jack" in why else FIRM
    )
