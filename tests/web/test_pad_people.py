"""People who come and go on one pad."""

import random

import pytest

from tests.support.clubs import NAMES, RULES, WON, Club, Pad
from tests.support.guest import Guest, problem

TWELVE = list("ABCDEFGHIJKL")


@pytest.fixture
def guest(sqlite_server):
    return Guest(sqlite_server)


def change(pad, **body):
    reply = pad.tell("players", **body)
    assert reply.status_code == 200, reply.text
    return reply.json()


def scores(view):
    return [hand["scores"] for hand in view["hands"]]


def test_people_come_go_and_come_back_with_their_totals_and_the_club_counts_them(server):
    club = Club(server)
    for name in NAMES[1:6]:
        club.tell("names", name=name).raise_for_status()
    pad = club.pad()
    pad.add(**WON)
    view = change(pad, name="Flo", after=2)
    assert (view["seated"], view["totals"]) == ([0, 1, 2, 5, 3, 4], [2, -1, 1, -1, -1, 0])
    assert (view["dealer"], view["sitting_out"]) == (1, [1])
    assert pad.add(picker=5, partner=0, band="won")["totals"] == [3, -1, 0, -2, -2, 2]
    view = change(pad, leaves=2)
    assert (view["dealer"], view["sitting_out"]) == (5, [])
    assert "Cy is not at the table" in pad.tell("hands", **WON).json()["detail"]
    assert change(pad, leaves=1)["rules"]["seats"] == 4
    assert "no partner" in pad.tell("hands", picker=0, partner=3, points=70).json()["detail"]
    assert scores(pad.add(picker=3, points=70))[-1] == [-1, 0, 0, 3, -1, -1]
    view = change(pad, name="bea")
    assert (view["players"], view["seated"]) == (list(NAMES[:6]), [0, 1, 5, 3, 4])
    assert (view["rules"], view["dealer"]) == (RULES, 3)
    assert change(pad, returns=2, after=4)["seated"] == [0, 1, 5, 3, 4, 2]
    view = pad.tell("hands/1", **{**WON, "partner": 1}).json()
    assert scores(view)[0] == [2, 1, -1, -1, -1, 0]
    assert club.standings() == {
        "Ann": (2, 3),
        "Bea": (1, 1),
        "Cy": (-2, 2),
        "Dot": (1, 3),
        "Ed": (-3, 3),
        "Flo": (1, 2),
    }


def test_twelve_take_turns_or_say_who_sits_out(guest):
    pad = Pad(guest, TWELVE)
    for _ in TWELVE:
        view = pad.add(leaster=(pad.view()["dealer"] + 1) % 12)
    assert (view["totals"], view["dealer"]) == ([0] * 12, 0)
    view = pad.add(**WON, sitting_out=[1, 3, 5, 7, 9, 10, 11])
    assert view["totals"] == [2, 0, 1, 0, -1, 0, -1, 0, -1, 0, 0, 0]
    assert pad.tell("hands/13", **WON, dealer=4).json()["totals"] == view["totals"]
    assert "not eleven" in pad.tell("hands", **WON, sitting_out=[1]).json()["detail"]
    assert "seats twelve" in pad.tell("players", name="M").json()["detail"]
    change(pad, leaves=0)
    assert change(pad, name="M")["seated"] == list(range(1, 13))


def test_when_one_of_five_sits_out_that_hand_is_four_handed(guest):
    pad = Pad(guest)
    view = pad.add(picker=0, points=61, sitting_out=[3], rules=RULES)
    assert (view["totals"], view["rules"]) == ([3, -1, -1, 0, -1], RULES)
    assert pad.tell("hands/1", **WON, sitting_out=[]).json()["totals"] == [2, -1, 1, -1, -1]


def test_a_hand_that_waited_is_scored_at_the_table_that_it_was_played_at(guest):
    pad, then = Pad(guest), {"seated": [0, 1, 2, 3, 4], "dealer": 0, "rules": RULES}
    change(pad, name="Flo")
    for player in (0, 2):
        change(pad, leaves=player)
    pad.add(scores=[1, -1, 0, 0, 0], **then)
    view = pad.add(**WON, **then)
    assert (view["totals"], view["dealer"]) == ([3, -2, 1, -1, -1, 0], 1)


def test_no_arrival_departure_or_forgotten_hand_changes_another_hands_score(guest):
    rng, pad = random.Random(3), Pad(guest)
    view = pad.add(**WON)
    for step in range(60):
        known, seated = {hand["id"]: hand["scores"] for hand in view["hands"]}, view["seated"]
        left = sorted({*view["order"]} - {*seated})
        choice = rng.choice(["comes", "goes", "hand", "forgotten", "penalty"])
        if choice == "comes" and len(seated) < 12:
            who = {"returns": left[0]} if left and step % 2 else {"name": f"P{step}"}
            view = change(pad, **who, after=rng.choice(seated))
        elif choice == "goes" and len(seated) > 3:
            view = change(pad, leaves=rng.choice(seated))
        elif choice == "forgotten":
            view = pad.add(leaster=None, before=rng.randint(1, len(known)))
        elif choice == "penalty":
            view = pad.add(scores=[1, -1] + [0] * (len(view["players"]) - 2))
        else:
            view = pad.add(leaster=min({*seated} - {*view["sitting_out"]}))
        now = {hand["id"]: hand["scores"] for hand in view["hands"]}
        for key, was in known.items():
            assert now[key] == was + [0] * (len(view["players"]) - len(was))
        assert view["dealer"] in view["seated"]


def test_a_name_added_by_mistake_comes_off_until_it_has_been_at_a_hand(guest):
    pad = Pad(guest)
    before = pad.add(**WON)
    change(pad, name="Flo", after=0)
    assert change(pad, strikes=5) == {**before, "version": 4}
    change(pad, name="Gus")
    pad.add(**WON)
    assert problem(pad.tell("players", strikes=5)) == (422, "illegal")
    change(pad, name="Hal")
    assert "Hal" not in change(pad, leaves=6)["summary"]


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ({"name": "ann"}, "Ann is at the table already"),
        ({"name": " "}, "has no name"),
        ({"name": "Flo", "after": 3}, "from 0 to 2, not 3"),
        ({"leaves": -1}, "from 0 to 2, not -1"),
        ({"leaves": 1}, "A game needs three"),
        ({"leaves": 1, "name": "Flo"}, "just one of"),
    ],
)
def test_an_impossible_change_of_players_is_refused_with_the_reason(guest, body, reason):
    pad = Pad(guest, NAMES[:3])
    reply = pad.tell("players", **body)
    assert (reply.status_code, pad.view()["version"]) == (422, 1)
    assert reason in reply.json()["detail"]
