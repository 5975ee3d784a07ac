"""The complaints that players make about bad bots. Every level must pass each."""

import random

import pytest

from sheepshead import Hand, Rules
from sheepshead.arena.match import play_hand
from sheepshead.bots.book import advice_for
from sheepshead.bots.heuristic import club
from sheepshead.bots.levels import LEVELS, bot_for
from sheepshead.bots.search import expert
from sheepshead.rules.cards import POINTS, SUIT, of_suit
from sheepshead.rules.knowledge import Knowledge
from sheepshead.rules.options import TAVERN
from tests.support.positions import CASES, every_form
from tests.support.set_deals import set_deal


@pytest.fixture(params=LEVELS)
def choice(request):
    return lambda hand: bot_for(request.param)(hand.view(hand.turn), 1)


def hearts_called(*seats, dealer, then=""):
    """Seat 0 picks, after any passes, and calls hearts."""
    passes = "pass, " * (4 - dealer)
    return set_deal(
        "QC QS JH AD 9D 7H",
        *seats,
        blind="TS KS",
        dealer=dealer,
        then=f"{passes} pick, bury TS KS, call AH, {then}",
    )


def test_a_defender_leads_the_called_suit_and_not_trump(choice):
    hand = hearts_called("AH", "", "", "JC 8D 9H 8C 7C 8S", dealer=3)
    assert choice(hand) == "play 9H"


def test_tavern_rules_do_not_scare_a_level_off_an_ordinary_pick(choice):
    assert choice(set_deal("QH JS 9D 8D 7C 8S", **TAVERN)) == "pick"


def test_the_picker_leads_trump(choice):
    assert SUIT[choice(hearts_called("AH", dealer=4))[-2:]] == "trump"


def test_the_partner_schmears_on_the_pickers_top_queen(choice):
    hand = hearts_called("AH TC 7C 8C 7S 8S", dealer=4, then="QC")
    assert choice(hand) == "play TC"


def test_an_unlucky_sample_does_not_talk_the_expert_out_of_a_schmear():
    view = hearts_called("AH TC 7C 8C 7S 8S", dealer=4, then="QC").view(1)
    assert {bot_for("expert")(view, seed) for seed in range(12)} == {"play TC"}


def test_no_ace_is_thrown_to_an_opponent(choice):
    hand = hearts_called("AC TH 7C 8C 7S 8S", "AH", dealer=4, then="QC")
    assert POINTS[choice(hand)[-2:]] == 0


def test_the_ten_and_not_the_ace_follows_to_a_trick_that_is_lost(choice):
    hand = set_deal(
        "QH QD JD AC TC TH",
        "JC 9D 8D 8C 7C KS",
        "QS 7D KC 9C AS 9H",
        "QC JS JH TD KD AH",
        blind="9S TS",
        then="pick, bury TS TH, call AS, 9S, KS, AS, TD, 7S, AH, 7H, JD, JC, 9H, 7C, KC, JS, AD",
    )
    assert advice_for(Knowledge(hand.view(0))).allowed == ["play TC"]
    assert choice(hand) == "play TC"


def test_a_defender_who_is_void_trumps_the_called_ace(choice):
    hand = hearts_called("AH", "TD 8D 8C 7C 8S 7S", "", "9H", dealer=3, then="9H, 7H, AH")
    assert SUIT[choice(hand)[-2:]] == "trump"


@pytest.mark.parametrize("level", ["novice", "club"])
def test_a_defender_schmears_on_an_unknown_seat_that_has_trumped_the_picker(level):
    hand = set_deal(
        "QC QS JH AD 9D AC",
        "7C 8S 9S 7H 8H 9H",
        "QH JS 8D KH AH AS",
        "8C 9C QD JD 7D TH",
        "TC KC JC TD KD 7S",
        blind="TS KS",
        partner="jack-of-diamonds",
        then="pick, bury TS KS, AC, 7C, JS, 8C",
    )
    assert bot_for(level)(hand.view(4), 1) == "play TC"


def test_a_defender_who_trumps_last_takes_home_the_ten_of_trump(choice):
    hand = set_deal(
        "QC QS JH AD 9D AC",
        "7C 8S 9S 7H 8H 9H",
        "KC JS 8D KH AH AS",
        "8C 9C TC QD JD QH",
        "TD 7D JC KD 7S TH",
        blind="TS KS",
        partner="jack-of-diamonds",
        then="pick, bury TS KS, AC, 7C, KC, 8C",
    )
    assert choice(hand) == "play TD"


@pytest.mark.parametrize("level", ["novice", "club"])
def test_a_jack_and_not_the_ace_of_trump_falls_under_the_pickers_top_queen(level):
    hand = set_deal(
        "QC QS JH 9D 8D AC",
        "QD",
        "KD",
        "JC AD TS KS 8S 9H",
        blind="AS AH",
        partner="jack-of-diamonds",
        then="pick, bury AS AH, QC, QD, KD",
    )
    assert bot_for(level)(hand.view(3), 1) == "play JC"


@pytest.mark.parametrize("cards", ["QC QS AC AS AH TC", "JH 9D 8D AC TS 7H", "7C 8C 9S KS 7H AD"])
def test_no_hopeless_pick_even_in_the_last_seat(choice, cards):
    assert choice(set_deal(cards, dealer=0, then="pass, pass, pass, pass")) == "pass"


@pytest.mark.parametrize("effort", [0, 1])
@pytest.mark.parametrize(
    ("cards", "rules", "expected"),
    [
        ("QC AD 9D AC TS 7H", {"partner": "jack-of-diamonds"}, "pick"),
        ("QD 8D 7D 9C 8S 7H", {"partner": "called-ace"}, "pass"),
        ("QH AD 9D AC TS 7H", {"partner": "called-ace", **TAVERN}, "pass"),
    ],
)
def test_the_expert_picks_light_only_where_it_clearly_pays(cards, rules, expected, effort):
    assert expert.choose(set_deal(cards, **rules).view(0), 1, effort) == expected


def test_a_fine_hand_is_picked(choice):
    assert choice(set_deal("QC QH JS AD 8D TS")) == "pick"


def test_the_bury_keeps_the_partner(choice):
    hand = set_deal("QD JS JH 9D 8D 7D", blind="TH AS", then="pick")
    hand = hand.apply(choice(hand))
    assert choice(hand) == "call AH"


@pytest.mark.parametrize(
    ("cards", "is_questionable"), [("QC AD TD AC 8C KH", True), ("QC QS JH JD AD TD", False)]
)
def test_burying_trump_must_clearly_pay_when_there_is_fail_to_spare(cards, is_questionable):
    hand = set_deal(cards, blind="7C 7H", then="pick")
    bury = next(action for action in hand.legal if {*action.cards} == {"AD", "7C"})
    assert advice_for(Knowledge(hand.view(0))).allows(bury) != is_questionable


def test_an_ace_to_a_seat_that_has_led_trump_must_clearly_pay():
    case = CASES["The seat that led trump has ruffed: do not give it an Ace"]
    for view, good in every_form(case):
        assert {*advice_for(Knowledge(view)).allowed} == {*good}


@pytest.mark.parametrize("effort", [0, 1])
def test_the_expert_trumps_low_when_it_plays_last(effort):
    hand = set_deal(
        *("7H 7S KH AD KD KS", "9C JD 8C AS TD QC", "TC QH 8D QS 9S 8S", "7C JS TS AH 8H AC"),
        "JC 7D JH QD 9H KC",
        then="pass, pass, pick, bury TC TH, call AS, KS, AS, 8S, TS",
    )
    assert expert.choose(hand.view(4), 1, effort) == "play 7D"


@pytest.mark.parametrize("effort", [0, 1])
def test_the_expert_takes_a_trick_rather_than_give_it_a_ten_for_little_gain(effort):
    hand = set_deal(
        *("AD JC JH AC 8S JD", "8H 8D 9S 8C AS KS", "AH 7D KC JS 9H KH", "QS 7S 9D KD TC QH"),
        "TD 7H 7C QD 9C QC",
        partner="jack-of-diamonds",
        then="pass, pass, pass, pick, bury TC TH, JH, 8D, 7D, QH",
    )
    assert expert.choose(hand.view(4), 1, effort) == "play QC"


def test_a_cheap_card_goes_under(choice):
    hand = set_deal("QH QS JH AD 7D AC", blind="TC 8C", under=True, then="pick, bury AC TC")
    assert choice(hand).endswith("under 8C")


def test_a_stuck_dealer_finds_a_partner(choice):
    hand = set_deal(
        "7D 8C 9C KS 7H TH", blind="TS 9H", dealer=0, all_pass="dealer-picks", then="pass, " * 4
    )
    for _ in range(2):
        hand = hand.apply(choice(hand))
    assert choice(hand).startswith("call")


@pytest.mark.parametrize(
    ("cards", "expected"), [("QH QD JC JS TD 8C", "crack"), ("JC 8D AC 8C 7S 9H", "pass")]
)
def test_cracking_takes_a_strong_hand(choice, cards, expected):
    hand = set_deal(
        "QC JH AD 9D KD 7H",
        cards,
        "AH",
        blind="TS KS",
        crack=True,
        then="pick, bury TS KS, call AH",
    )
    assert choice(hand) == expected


@pytest.mark.parametrize(("level", "share"), [("novice", 0.95), ("club", 0.9)])
def test_picks_are_tighter_on_the_bump(level, share):
    """`novice` is tight to begin with. Much tighter, and over 15% of its hands are leasters."""

    def picks(bump):
        rng, rules = random.Random(1), Rules(partner="called-ace", bump=bump)
        hands = [Hand.deal(rules, rng) for _ in range(400)]
        return sum(bot_for(level)(hand.view(hand.turn), 0) == "pick" for hand in hands)

    assert picks(bump=True) < share * picks(bump=False)


@pytest.mark.parametrize("partner", ["called-ace", "jack-of-diamonds"])
def test_club_never_picks_on_two_trump_or_buries_a_queen(partner):
    rng = random.Random(2)
    for _ in range(100):
        hand = play_hand(Hand.deal(Rules(partner=partner), rng), [club.choose] * 5, 0)
        if hand.progress.picker is not None:
            assert len(of_suit(hand.dealt[hand.progress.picker], "trump")) >= 3
            assert not any(card.startswith("Q") for card in hand.progress.buried)
