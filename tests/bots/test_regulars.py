"""The regulars' styles, over any level's choice."""

import random
from collections import Counter

import pytest

from benchmarks import regulars as benchmark
from sheepshead import Hand, Rules
from sheepshead.bots.levels import LEVELS, bot_for
from sheepshead.bots.regulars import REGULARS
from sheepshead.bots.styles import in_style
from sheepshead.rules.actions import parse_action
from sheepshead.rules.options import CHOICES
from tests.support.set_deals import random_action, random_rules, set_deal

EVERYONE = set(REGULARS)


def who_would(action, hand, chosen):
    """The regulars who take this action, where their level has `chosen`."""
    view = hand.view(hand.turn)
    return {
        name
        for name, regular in REGULARS.items()
        if in_style(regular.style, view, parse_action(chosen)) == action
    }


def asked_to_pick(cards, passes=0, **rules):
    return set_deal(*[""] * passes, cards, then="pass," * passes, **rules)


@pytest.mark.parametrize("partner", CHOICES["partner"])
@pytest.mark.parametrize("passes", range(5))
@pytest.mark.parametrize("cards", ["QD 9D 8D 7D 7C 7S", "KD 9D 8D 7D TD 7S", "QH QD 7D 7C 8S 7H"])
def test_nobody_passes_what_the_lesson_teaches_to_pick(cards, passes, partner):
    hand = asked_to_pick(cards, passes, partner=partner)
    assert who_would("pick", hand, "pass") == who_would("pick", hand, "pick") == EVERYONE


@pytest.mark.parametrize(
    ("cards", "passes", "chosen", "pickers"),
    [
        ("QD 9D 8D 7C 8S 7H", 0, "pass", {"Otto"}),
        ("QD JC AD 7C 8S 7H", 2, "pick", {"Otto"}),
        ("QD 9D 8D 7C 8S 7H", 3, "pass", {"Otto", "Marge"}),
        ("QD 9D 8D 7C 8S 7H", 3, "pick", EVERYONE),
        ("QC 9D 8D TC 8S 7H", 0, "pass", {"Otto", "Gus"}),
        ("QC 9D 8D TC 8S 7H", 1, "pick", EVERYONE - {"Hilda"}),
        ("QC AD 8D 7C 8S 7H", 0, "pick", {"Otto"}),
        ("QC AD 8D 7C 8S 7H", 3, "pick", EVERYONE),
        ("KD 9D 8D 7D 8S 7H", 1, "pass", {"Otto", "Elmer"}),
        ("QC QS 7C 8C 8S 7H", 1, "pass", {"Otto"}),
        ("JH 9D 8D 7C 8S 7H", 4, "pass", set()),
        ("QC 9D 7C 8C 8S 7H", 4, "pass", set()),
    ],
)
def test_who_picks_a_thin_hand(cards, passes, chosen, pickers):
    assert who_would("pick", asked_to_pick(cards, passes), chosen) == pickers


@pytest.mark.parametrize(
    ("cards", "rules"),
    [
        ("QD JD 8D 7C 8S 7H", {"partner": "jack-of-diamonds"}),
        ("QD 9D 8D AC 8C AS", {}),
        ("QD 9D 8D 7C 8S 7H", {"bump": True}),
        ("QD 9D 8D 7C 8S 7H", {"crack": True}),
        ("QD 9D 8D 7C 8S 7H", {"seats": 4}),
    ],
)
def test_nobody_picks_light_with_no_partner_or_where_it_may_be_doubled(cards, rules):
    assert not who_would("pick", asked_to_pick(cards, **rules), "pass")


def test_otto_goes_alone_sooner_and_irma_takes_a_partner():
    def asked_to_call(cards):
        return set_deal(cards, blind="TC KC", then="pick, bury TC KC")

    strong, ordinary = asked_to_call("QC QS QH JC 9D 7H"), asked_to_call("QC JS 9D 8D 7D 7H")
    assert who_would("alone", strong, "call AH") == {"Otto"}
    assert who_would("call AH", strong, "alone") == {"Irma"}
    assert not who_would("alone", ordinary, "call AH")


def test_marge_cracks_on_less_and_hilda_on_more():
    def asked_to_crack(cards):
        then = "pick, bury TC KC, call AH"
        return set_deal("QH QD JH TD 7H TC", cards, blind="KC", then=then, crack=True)

    assert who_would("crack", asked_to_crack("QC JC 9D 8D 8H 7S"), "pass") == {"Marge"}
    fair = asked_to_crack("QC JC JS 8D 8H 7S")
    assert who_would("crack", fair, "crack") == EVERYONE - {"Hilda"}


def test_a_blitz_stands():
    hand = asked_to_pick("QC QS JC 9D 8S 7H", blitz=True)
    assert who_would("pick blitz black", hand, "pick blitz black") == EVERYONE


def test_a_style_makes_only_legal_bids_and_changes_no_card_under_any_rules():
    rng, changed = random.Random(0), Counter()
    for _ in range(200):
        hand = Hand.deal(random_rules(rng), rng)
        while not hand.over and not hand.progress.tricks:
            view = hand.view(hand.turn)
            chosen = parse_action(random_action(hand, rng))
            assert in_style(None, view, chosen) == chosen
            for regular in REGULARS.values():
                action = in_style(regular.style, view, chosen)
                assert action in view.legal
                changed[hand.progress.phase] += action != chosen
            hand = hand.apply(chosen)
    assert set(+changed) == {"pick", "call", "crack"}


@pytest.mark.parametrize("level", LEVELS)
def test_otto_picks_far_more_often_than_hilda(level):
    choose_each = benchmark.chooser(level, effort=0)
    tallies = benchmark.measure(choose_each, Rules(partner="called-ace"), 100, 1, plays_out=False)
    otto, hilda = (tallies[name].counts for name in ("Otto", "Hilda"))
    assert otto["chances"] == hilda["chances"]
    assert (otto["picks"] - hilda["picks"]) / otto["chances"] >= 0.08


def test_the_benchmark_finds_what_playing_every_hand_would():
    rules, choose, deals = Rules(partner="called-ace"), bot_for("novice"), 15
    tallies = benchmark.measure(benchmark.chooser("novice", 0), rules, deals, 1, plays_out=True)

    def score(hand, seat, style):
        while not hand.over:
            view = hand.view(hand.turn)
            hand = hand.apply(in_style(style if view.seat == seat else None, view, choose(view, 0)))
        return hand.scores[seat]

    otto = REGULARS["Otto"].style
    gains = [
        sum(score(deal, seat, otto) - score(deal, seat, None) for seat in range(5)) / 5
        for deal in benchmark.deals_for(rules, deals, 1)
    ]
    assert any(gains)
    assert tallies["Otto"].gains == pytest.approx(gains)
