import json
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

import pytest

from sheepshead import from_record
from sheepshead.features.pads.outcome import bands, most_doubles
from sheepshead.features.pads.pad import rules_for
from sheepshead.features.pads.reckoner import all_terms
from sheepshead.rules.options import STANDARD
from tests.support.clubs import NAMES, RULES, WON, Pad
from tests.support.guest import Guest, problem


def reported(hand):
    """A finished hand as someone at the table would write it down."""
    result = hand.result
    if result.kind == "thrown-in":
        return {"passed": True}
    if result.kind == "leaster":
        return {"leaster": next(iter(result.winners), None)}
    if result.kind == "schwanzer":
        return {"schwanzer": result.scores.index(min(result.scores))}
    side, words = result.picking_side, " ".join(action for _, action in hand.history).split()
    taken = sum(result.tricks[seat] for seat in side)
    return {
        "picker": side[0],
        "partner": side[1] if len(side) > 1 else None,
        "points": sum(result.points[seat] for seat in side),
        "tricks": {0: "none", sum(result.tricks): "all"}.get(taken),
        "doubles": sum(map(words.count, ("crack", "recrack", "blitz"))),
    }


@pytest.mark.parametrize("file", ["standard", "house", "more"])
def test_the_pad_agrees_with_every_finished_case(sqlite_server, file):
    lines = (Path(__file__).parents[1] / f"cases/{file}.jsonl").read_text().splitlines()
    cases = [case for case in map(json.loads, lines) if "scores" in case["expect"]]
    guest = Guest(sqlite_server)
    assert cases
    for case in cases:
        pad = Pad(guest, NAMES[: len(case["hands"])], case["rules"])
        hand = {**reported(from_record(case)), "stake": case.get("stake", 1)}
        view = pad.add(**hand)
        assert view["totals"] == case["expect"]["scores"], case["name"]
        if "points" in hand and not hand["tricks"]:
            points = hand.pop("points")
            band = next(
                name for name, ends in view["bands"].items() if ends[0] <= points <= ends[1]
            )
            assert pad.tell("hands/1", **hand, band=band).json()["totals"] == view["totals"]


@pytest.mark.parametrize(
    ("count", "out"), [(3, [[], []]), (5, [[], []]), (6, [[0], [1]]), (7, [[0, 6], [0, 1]])]
)
def test_the_deal_goes_round_and_whoever_sits_out_scores_nothing(guest, count, out):
    pad = Pad(guest, NAMES[:count])
    assert (pad.view()["dealer"], sorted(pad.view()["sitting_out"])) == (0, out[0])
    view = pad.add(picker=2, points=61)
    assert (view["dealer"], sorted(view["sitting_out"])) == (1, out[1])
    assert [chair for chair, total in enumerate(view["totals"]) if not total] == out[0]
    assert (view["totals"][2], sum(view["totals"])) == (min(count, 5) - 1, 0)


def test_a_correction_or_a_removal_carries_through_a_doubler(guest):
    pad = Pad(guest, rules={**RULES, "all_pass": "doubler"})
    assert pad.add(passed=True)["stake"] == 2
    assert pad.add(**WON)["totals"] == [4, -2, 2, -2, -2]
    assert pad.tell("hands/1", **WON).json()["totals"] == [4, -2, 2, -2, -2]
    view = pad.tell("hands/1/remove").json()
    assert (view["totals"], view["dealer"]) == ([2, -1, 1, -1, -1], 2)
    assert view["hands"][0]["story"] == "Ann picked with Cy and won with 74 points"
    assert problem(pad.tell("hands/2/remove")) == (404, "not-found")
    assert problem(pad.tell("hands/1/remove", version=1)) == (409, "stale")


def test_two_phones_never_count_a_hand_twice(guest, server):
    pad, other = Pad(guest), Guest(server).start()
    for version in range(1, 6):
        with ThreadPoolExecutor(2) as pool:
            sent = [
                pool.submit(pad.tell, "hands", who, **WON, version=version)
                for who in (guest, other)
            ]
        assert [reply.result().json()["version"] for reply in sent] == [version + 1] * 2
    in_words = {"picker": 0, "partner": 2, "band": "won"}
    assert len(pad.tell("hands", other, **in_words, version=5).json()["hands"]) == 5
    assert problem(pad.tell("hands", other, leaster=1, version=5)) == (409, "stale")
    assert pad.view()["totals"] == [10, -5, 5, -5, -5]


@pytest.mark.parametrize(
    ("count", "hand", "reason"),
    [
        (5, {**WON, "partner": 0}, "Ann cannot be both the picker and the partner"),
        (5, {**WON, "points": 130}, "from 0 to 120 points, not 130"),
        (5, {**WON, "points": 119}, "No card is worth 1"),
        (5, {**WON, "tricks": "all"}, "has 120 points, not 74"),
        (5, {**WON, "tricks": "none"}, "at most 22 points"),
        (5, {**WON, "picker": 5}, "from 0 to 4, not 5"),
        (5, {**WON, "doubles": 3}, "from 0 to 2 doubles"),
        (5, {**WON, "leaster": 1}, "just one of"),
        (5, {"picker": 1}, "how the hand came out"),
        (5, {"passed": True}, "a leaster is played"),
        (5, {"leaster": 1, "points": 9}, "no partners, points"),
        (4, WON, "With four players the picker has no partner"),
        (6, WON, "Ann sits out this hand"),
    ],
)
def test_an_impossible_hand_is_refused_with_the_reason(sqlite_server, count, hand, reason):
    pad = Pad(Guest(sqlite_server), NAMES[:count])
    reply = pad.tell("hands", **hand)
    assert (problem(reply), pad.view()["version"]) == ((422, "illegal"), 1)
    assert reason in reply.json()["detail"]


@pytest.mark.parametrize(
    ("names", "reason"),
    [
        (["Ann", "Bea"], "three to twelve players, not two"),
        (list("ABCDEFGHIJKLM"), "not thirteen"),
        (["Ann", " ", "Cy"], "Player 2 has no name"),
        (["Ann", "ann", "Cy"], "Two players are called ann"),
    ],
)
def test_impossible_names_are_refused_with_the_reason(guest, names, reason):
    assert reason in guest.http.post("/api/pads", json={"players": names}).json()["detail"]
    assert not guest.http.cookies


def test_new_rules_leave_past_hands_alone_and_the_night_ends_with_a_summary(guest):
    pad, lost = Pad(guest), {**WON, "points": 60}
    pad.add(**lost)
    pad.tell("settings", rules={**RULES, "bump": True}, players=["Anna", *NAMES[1:5]])
    pad.add(**lost)
    view = pad.tell("settings", ended=True).json()
    assert view["ended"]
    assert view["summary"].split(": 2 hands\n")[1].splitlines() == [
        "1. Bea +3",
        "1. Dot +3",
        "1. Ed +3",
        "4. Cy −3",
        "5. Anna −6",
    ]


def test_a_pad_is_in_its_keepers_data_and_goes_with_the_last_of_them(guest, server):
    own, shared, other = Pad(guest), Pad(guest), Guest(server)
    shared.tell("hands", other, **WON).raise_for_status()
    assert {pad["id"] for pad in guest.http.get("/api/me/data").json()["pads"]} == {
        own.id,
        shared.id,
    }
    guest.http.delete("/api/me")
    assert [other.http.get(pad.path).status_code for pad in (own, shared)] == [404, 200]


def test_a_hand_keeps_the_rules_that_it_was_played_by(guest):
    pad, lost = Pad(guest), {**WON, "points": 60}
    played_by = pad.add(**lost)["rules"]
    pad.tell("settings", rules={**RULES, "bump": True, "crack": True, "blitz": True})
    assert pad.tell("hands/1", **{**lost, "partner": 1}).json()["totals"] == [-2, -1, 1, 1, 1]
    assert problem(pad.tell("hands/1", **lost, doubles=3)) == (422, "illegal")
    pad.add(**lost, rules=played_by)
    view = pad.add(**lost)
    assert [hand["scores"][0] for hand in view["hands"]] == [-2, -2, -4]
    assert [hand["rules"] for hand in view["hands"]] == [played_by, played_by, view["rules"]]
    assert problem(pad.tell("hands", **lost, rules={"seats": 4})) == (422, "malformed")


def test_a_hand_with_an_id_repeats_only_the_hand_with_that_id(guest, server):
    pad, other = Pad(guest), Guest(server)
    pad.add(leaster=1)
    pad.add(**WON, id="mine")
    assert problem(pad.tell("hands", other, **WON, id="theirs", version=2)) == (409, "stale")
    pad.tell("hands/2", leaster=3)
    pad.tell("hands/1/remove")
    again = pad.tell("hands", other, **WON, id="mine", version=2).json()
    assert [(hand["id"], hand["leaster"]) for hand in again["hands"]] == [("mine", 3)]


@pytest.mark.parametrize(("count", "dealers"), [(5, [0, 1, 2]), (6, [0, 0, 1])])
def test_a_hand_that_waited_goes_in_its_place(guest, count, dealers):
    pad, won = Pad(guest, NAMES[:count], {**RULES, "all_pass": "doubler"}), {**WON, "picker": 3}
    pad.add(**won)
    pad.add(**won)
    pad.tell("settings", ended=True)
    view = pad.add(passed=True, before=1)
    assert [hand["scores"][3] for hand in view["hands"]] == [0, 4, 2]
    assert ([hand["dealer"] for hand in view["hands"]], view["ended"]) == (dealers, True)
    for before in (0, 4):
        assert problem(pad.tell("hands", passed=True, before=before)) == (404, "not-found")


def test_the_page_is_given_the_terms_for_any_rules():
    switches = [name for name, value in STANDARD.items() if value is False]
    terms = all_terms()
    for values in product((False, True), repeat=len(switches)):
        chosen = dict(zip(switches, values, strict=True))
        rules = rules_for(5, chosen)
        (found,) = (one for one in terms if one["when"].items() <= chosen.items())
        assert found["most_doubles"] == most_doubles(rules)
        assert found["bands"] == {name: [of[0], of[-1]] for name, of in bands(rules).items()}
