import json
import random

import pytest

from sheepshead import MalformedInput, to_record
from sheepshead.coach.grading import THRESHOLDS, choices_of, grade
from sheepshead.coach.hints import hint_for
from sheepshead.coach.lessons import lessons
from sheepshead.formats.review_links import code_for, open_code
from sheepshead.rules.actions import PASS, PICK, PLAY, parse_action
from sheepshead.rules.cards import POINTS, card_name
from tests.support.positions import CASES, position
from tests.support.set_deals import random_hand, set_deal

FOUR_WITH_BLITZES = set_deal(
    *("QH QD AC TC", "", "QC QS"),
    blind="AS TS",
    then="pick blitz red, bury AC TC AS TS, pass, crack blitz black, recrack, QH",
    partner=None,
    seats=4,
    blitz=True,
    crack=True,
    all_pass="schwanzer",
)


def test_passing_five_top_trump_is_a_blunder():
    view = set_deal("QC QS QH QD JC AS").view(0)
    passed, picked = grade(view, PASS), grade(view, PICK)
    assert (passed.grade, passed.best) == ("blunder", "pick")
    assert (picked.grade, picked.loss) == ("good", 0)
    assert picked.expected > passed.expected
    assert hint_for(view).action == "pick"
    assert not hint_for(view).close


def test_a_doubler_scales_the_loss_but_not_the_grade():
    hand = set_deal("QC QS QH QD JC AS")
    doubled = type(hand).from_cards(hand.rules, hand.dealer, hand.dealt, hand.blind, stake=4)
    single, fourfold = grade(hand.view(0), PASS), grade(doubled.view(0), PASS)
    assert fourfold.loss == pytest.approx(4 * single.loss, abs=0.03)
    assert fourfold.grade == single.grade


def test_cards_that_come_to_the_same_are_both_good():
    hand = set_deal("QC QS QH QD JC 7H", blind="AS TS", then="pick, bury AS TS, call AH")
    assert {grade(hand.view(0), PLAY[card]).grade for card in ("QC", "QS")} == {"good"}


def test_the_review_command_grades_real_choices_and_ignores_what_came_later(sheepshead):
    states = lessons()["first-hand"].states()
    records = [to_record(states[-1]), to_record(states[9])]
    done = sheepshead("review", "-", "--seat", 0, "--json", stdin=json.dumps(records))
    whole, part = (json.loads(line)["decisions"] for line in done.stdout.splitlines())
    assert [each["index"] for each in whole] == [0, 1, 2, 7, 12, 17, 22]
    assert part == whole[:4]
    assert all(each["why"] and each["loss"] >= 0 for each in whole)
    plain = sheepshead("review", "-", "--seat", 0, stdin=json.dumps(records[1]))
    assert "Action 1, pick: good" in plain.stdout
    refused = sheepshead("review", "-", "--seat", 0, stdin="[1]")
    assert (refused.returncode, refused.stderr[:9]) == (2, "Record 1:")


def test_a_link_gives_back_its_hand():
    rng = random.Random(4)
    for _ in range(200):
        hand = rng.choice(random_hand(rng))
        seat = rng.randrange(hand.rules.seats)
        states, opened_seat = open_code(code_for(hand, seat))
        assert (states[-1], opened_seat) == (hand, seat)


def test_a_link_that_was_sent_keeps_its_meaning():
    states, seat = open_code(
        "1-241-100000000-ABFLU7CMORY4HNPW26EKQTX5DISZ3GJV-pbUVk2AMNKGBCHED74253"
    )
    record = to_record(states[-1])
    assert (seat, record["hands"][0]) == (2, ["QC", "QS", "JS", "9D", "AS", "7H"])
    cards = "QC 8D 7D KD JH QS QH JD JC QD 7H KH AH 9H TH"
    assert record["actions"] == ["pick", "bury AS TS", "call AH", *map(PLAY.get, cards.split())]


def test_a_link_of_version_2_keeps_its_meaning():
    states, seat = open_code("2-331-23000000111-CDOP765432ZYXWABTSRQNMLKJIHGUVFE-sfOPUVndrC-Y5SO")
    assert (states[-1], seat) == (FOUR_WITH_BLITZES, 3)


def test_a_link_that_was_cut_short_or_changed_is_never_another_hand():
    code = code_for(FOUR_WITH_BLITZES, 3)
    cut = [code[:end] for end in range(len(code))]
    changed = [code[:at] + code[at + 1 :] for at in range(2, len(code))]
    for spoiled in cut + changed:
        with pytest.raises(MalformedInput, match="cut short"):
            open_code(spoiled)


@pytest.mark.parametrize(
    "code",
    ["", "1-000-1", "2-041-100000000-" + "A" * 32 + "-", "1-041-100000000-" + "A" * 32 + "-"],
)
def test_a_damaged_link_is_refused(code):
    with pytest.raises(MalformedInput, match="damaged"):
        open_code(code)


@pytest.mark.parametrize("name", CASES)
def test_every_wrong_answer_to_a_position_is_marked_and_no_right_one(name):
    view, good = position(CASES[name])
    assert [each for each in view.legal if grade(view, each).grade == "good"] == [
        each for each in view.legal if each in good
    ]


def test_a_slip_is_marked_though_it_costs_next_to_nothing():
    """A trump is thrown under the picker's sure Queen, where a King could have been schmeared."""
    states, seat = open_code(
        "2-001-0-HFM534Y6GTXOPZDQJLURSBVKAEW2CN7I-nnnpbW7YZVN3AFGLKEHODBUCMXQI56JS24TPR-3JUO"
    )
    view, played = list(choices_of(states, seat).values())[-2]
    decision = grade(view, played)
    assert (played, decision.slip, decision.best) == ("play 8D", True, "play KH")
    assert decision.loss < THRESHOLDS["inaccuracy"]


def test_a_pick_that_no_good_player_makes_is_marked_though_passing_is_no_better():
    view = set_deal("TD 8D 9C 8C 8S KH", partner="jack-of-diamonds", dealer=1, then="pass," * 3)
    assert grade(view.view(0), PICK).grade != "good"


def test_a_review_agrees_with_the_hint_whatever_was_played():
    rng = random.Random(8)
    for hand in [hand for hand in random_hand(rng, seats=5)[-16:-1] if len(hand.legal) > 1]:
        view = hand.view(hand.turn)
        for played in view.legal:
            hint, decision = hint_for(view, about=played), grade(view, played)
            assert decision.why.endswith(hint.why.split("call. ")[-1].split("choice. ")[-1])
            assert hint.action != played or decision.grade == "good"


def test_a_hint_answers_about_the_card_in_mind():
    view, _ = position(CASES["Forced to follow trump on a won trick against a loner: give the Ten"])
    for card in ("QD", "KD"):
        hint = hint_for(view, about=PLAY[card])
        assert hint.action == "play TD"
        assert f"the {card_name(card)} would add {POINTS[card]} points" in hint.why


def test_a_hint_agrees_with_a_card_that_comes_to_the_same():
    view, good = position(CASES["The seat that led trump has ruffed: do not give it an Ace"])
    assert [hint_for(view, about=parse_action(each)).action for each in good] == good
