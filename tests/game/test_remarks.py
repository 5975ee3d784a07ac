"""What the regulars say is true, is of what everyone has seen, and is seldom said twice."""

import random
import re
from dataclasses import replace
from string import Formatter

import pytest

from sheepshead.bots.regulars import REGULARS
from sheepshead.game.banter.speaking import remark_at, voice_of
from sheepshead.game.commands.dealing import set_hand
from sheepshead.game.model.friend_group import FriendGroup
from sheepshead.game.model.kinds import DAILY, DEVICE, FRIENDS, PRACTICE, SOLO
from sheepshead.game.model.steps import first_steps
from sheepshead.game.views.events import EventWriter
from sheepshead.game.views.table_view import table_view
from sheepshead.rules.game import Length
from tests.support.remark_claims import WORDS, is_true
from tests.support.remarks import NAMES, RemarkAudit, any_table, scene_of
from tests.support.set_deals import set_deal

ANN_ALONE = ("ann", None, None, None, None)
LONGEST_LINE = 50


def steps_of(hand, table_id="table", kind=SOLO, players=ANN_ALONE):
    return first_steps(table_id, set_hand(kind, hand, Length("hands", 9), players, "club"), None, 0)


def heard_at_any_table(hand, names=NAMES, **how):
    """A regular is ready to speak at some tables and not at others."""
    tables = (steps_of(hand, f"table {number}", **how)[-1].table for number in range(40))
    return [remark for table in tables if (remark := remark_at(table, "ann", names))]


def swept_by_hilda(tricks=6):
    hand = set_deal(
        "7C 8C 9C 7S 8S 9S",
        "QC QS QH QD JC JS",
        blind="7H 8H",
        dealer=0,
        then="pick, bury 7H 8H, alone",
    )
    while len(hand.progress.tricks) < tricks:
        hand = hand.apply(hand.legal[0])
    return hand


def schmeared_by_ann(first_card):
    """Hilda picks. Ann is her partner, and gives her a Ten in the second trick."""
    return set_deal(
        "JD 7D TD 7S 8S 9S",
        "QC QS QH QD JC JS",
        "JH AD 7C 8C 9C KC",
        "KD 9D AH TH KH 9H",
        "8D AC AS TS KS TC",
        blind="7H 8H",
        dealer=0,
        partner="jack-of-diamonds",
        then=f"pick, bury 7H 8H, QC, JH, KD, 8D, {first_card}, QS, AD, 9D, KS, TD",
    )


def test_remarks_are_true_and_tell_no_secret(sized):
    rng, audit = random.Random(1), RemarkAudit()
    for _ in range(sized(12, 40)):
        audit.play(any_table(rng, 8), rng, wildness=0.1)
    assert (audit.false, audit.telling) == ([], [])
    assert len(audit.occasions) >= 8
    assert audit.redeals > audit.hands > audit.occasions.total()


def test_the_checker_refuses_what_is_false():
    table = steps_of(swept_by_hilda())[-1].table
    scene = scene_of({"seat": 1}, table, table)
    assert is_true("my_sweep", "Every trick, and 120 points.", scene)
    for occasion, text, change in [
        ("my_sweep", "Every trick.", {"speaker": 2}),
        ("my_sweep", "Every trick.", {"actions": scene.actions - 5}),
        ("my_sweep", "Every trick.", {"people": {1: "Bea"}}),
        ("my_sweep", "Every trick, and 119 points.", {}),
        ("my_sweep", "Thanks, partner.", {}),
        ("my_sweep", "That was close.", {}),
        ("your_sweep", "Every trick, Ann.", {}),
        ("our_sweep", "Every trick.", {}),
        ("schmear", "Thanks for the Ten.", {}),
        ("greeting", "Hello.", {}),
    ]:
        assert not is_true(occasion, text, scene._replace(**change)), text


@pytest.mark.parametrize("name", REGULARS)
def test_each_regular_has_short_lines_of_its_own_for_every_occasion(name):
    voice, walts = voice_of(name), voice_of("Walt")
    others = [voice_of(other) for other in REGULARS if other != name]
    assert voice.keys() == walts.keys()
    for occasion, lines in voice.items():
        assert len(set(lines)) == len(lines) >= 3
        assert not any(line in other[occasion] for line in lines for other in others)
        assert max(map(len, lines)) <= LONGEST_LINE
        assert _blanks(lines) <= _blanks(walts[occasion]) | {"to"}


def _blanks(lines):
    return {name for line in lines for _, name, _, _ in Formatter().parse(line) if name}


@pytest.mark.parametrize("name", REGULARS)
def test_a_greeting_claims_nothing_about_a_hand(name):
    for line in voice_of(name)["greeting"]:
        assert not re.search(rf"\b({'|'.join(WORDS)})", line.lower()), line


def test_a_regular_who_takes_every_trick_alone_always_says_so():
    remarks = heard_at_any_table(swept_by_hilda())
    assert [(each["name"], each["occasion"]) for each in remarks] == [("Hilda", "my_sweep")] * 40
    assert {each["text"] for each in remarks} == set(voice_of("Hilda")["my_sweep"])
    assert heard_at_any_table(swept_by_hilda(tricks=5)) == []


def test_a_regular_uses_all_its_lines_before_any_comes_again():
    table, lines = steps_of(swept_by_hilda())[-1].table, voice_of("Hilda")["my_sweep"]
    later = [replace(table, number=number) for number in range(1, len(lines) + 1)]
    assert sorted(remark_at(each, "ann", NAMES)["text"] for each in later) == sorted(lines)


def test_a_schmear_is_thanked_only_once_everyone_knows_the_sides():
    thanks = heard_at_any_table(schmeared_by_ann("JD"))
    assert {(each["name"], each["occasion"]) for each in thanks} == {("Hilda", "schmear")}
    assert "Thank you for the Ten, Ann." in [each["text"] for each in thanks]
    assert heard_at_any_table(schmeared_by_ann("7D")) == []


def test_no_thanks_come_late_when_the_sides_are_shown():
    hand = set_deal(
        "JH AD 7C 8C 9C KC",
        "QC QS QH QD JC JS",
        "JD 7D TD 7S 8S 9S",
        "KD 9D AH TH KH 9H",
        "8D AC AS TS KS TC",
        blind="7H 8H",
        dealer=0,
        partner="jack-of-diamonds",
        then="pick, bury 7H 8H, QC, TD, KD, 8D, JH, QS, JD",
    )
    assert heard_at_any_table(hand, players=(None, None, "ann", None, None)) == []


@pytest.mark.parametrize("name", ["", "Annabelle Wojciechowski"])
def test_a_name_that_does_not_fit_is_left_out(name):
    thanks = heard_at_any_table(schmeared_by_ann("JD"), {"ann": name})
    assert "Thank you for the Ten." in [each["text"] for each in thanks]


def test_the_voice_goes_with_the_name_that_is_shown():
    view = table_view(steps_of(swept_by_hilda())[-1].table, "ann", {"ann": "Hilda"})
    assert view["remark"]["name"] == view["players"][1]["name"] != "Hilda"
    assert view["remark"]["text"] in voice_of(view["remark"]["name"])["my_sweep"]


def test_where_the_regulars_keep_quiet():
    def speaks(kind, players=ANN_ALONE, **group):
        table = steps_of(swept_by_hilda(), kind=kind, players=players)[-1].table
        remark = remark_at(replace(table, group=FriendGroup(**group)), "ann", NAMES)
        return remark and remark["seat"]

    assert [speaks(kind) for kind in (SOLO, DEVICE, FRIENDS)] == [1, 1, 1]
    assert [speaks(PRACTICE), speaks(DAILY), speaks(FRIENDS, open=True)] == [None] * 3
    assert speaks(FRIENDS, strangers=["ann"]) is None
    assert speaks(FRIENDS, ("ann", "bea", None, None, None), idle=["bea"]) != 1


def test_each_event_has_the_remark_of_a_fresh_view():
    occasions = set()
    for number in range(6):
        for hand in (schmeared_by_ann("JD"), swept_by_hilda()):
            while not hand.over:
                hand = hand.apply(hand.legal[0])
            steps = steps_of(hand, f"table {number}")
            views = [event["view"] for event in EventWriter("ann").events(steps, NAMES)]
            assert views == [table_view(step.table, "ann", NAMES) for step in steps]
            occasions |= {view["remark"] and view["remark"]["occasion"] for view in views}
    assert occasions >= {None, "greeting", "schmear", "my_sweep"}
