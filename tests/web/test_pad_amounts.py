"""Other results, doubling by agreement, and who pays whom."""

import random
from functools import cache

import pytest

from sheepshead.features.pads.money import settle_up
from tests.support.clubs import NAMES, RULES, WON, Club, Pad
from tests.support.guest import Guest

RENEGE = {"scores": [-4, 1, 1, 1, 1], "note": "Renege"}


@pytest.fixture
def guest(sqlite_server):
    return Guest(sqlite_server)


def club_of(server, count):
    club = Club(server)
    for name in NAMES[1:count]:
        club.tell("names", name=name).raise_for_status()
    return club


def test_a_penalty_leaves_the_deal_and_the_doubler_and_a_moster_takes_both(guest):
    pad = Pad(guest, rules={**RULES, "all_pass": "doubler"})
    pad.add(passed=True)
    pad.add(**RENEGE)
    view = pad.add(**RENEGE, version=2)
    assert (view["totals"], view["hands"][-1]["story"]) == (RENEGE["scores"], "Renege")
    assert (view["dealer"], view["stake"], view["played"]) == (1, 2, 0)
    view = pad.add(scores=[4, -1, -1, -1, -1], note="Moster", hands=1)
    assert (view["totals"], view["dealer"], view["stake"], view["played"]) == ([0] * 5, 2, 1, 1)


def test_a_penalty_stays_in_the_standings_when_the_only_hand_is_removed(server):
    club = club_of(server, 5)
    pad = club.pad()
    pad.add(**WON)
    pad.add(**RENEGE)
    assert club.standings()["Ann"] == (-2, 1)
    pad.tell("hands/1/remove").raise_for_status()
    assert (club.standings()["Ann"], club.standings()["Bea"]) == ((-4, 0), (1, 0))
    assert len(club.get("/nights").json()) == 1
    pad.tell("hands/1/remove").raise_for_status()
    assert (club.standings()["Ann"], club.get("/nights").json()) == ((0, 0), [])


@pytest.mark.parametrize(("count", "dealt"), [(4, 20), (5, 20), (6, 24), (7, 28)])
def test_a_sheets_totals_count_as_the_hands_that_each_played_with_no_picks(
    sqlite_server, count, dealt
):
    club = club_of(sqlite_server, count)
    view = club.pad(NAMES[:count]).add(scores=[9, -9] + [0] * (count - 2), hands=dealt)
    assert (view["played"], view["dealer"], view["hands"][0]["sitting_out"]) == (dealt, 0, [])
    rows = club.get("/standings").json()
    assert [(row["hands"], row["picks"]) for row in rows] == [(20, 0)] * count


def test_whoever_has_a_score_in_another_kind_of_hand_played_it(guest):
    pad = Pad(guest, NAMES[:6])
    assert pad.add(scores=[0, 1, -1, 0, 0, 0], hands=1)["hands"][0]["sitting_out"] == [0]
    assert pad.add(scores=[1, 1, 1, -1, -1, -1], hands=1)["hands"][1]["sitting_out"] == []


@pytest.mark.parametrize(
    ("hand", "reason"),
    [
        ({"scores": [-1, 1, 1, 1, 1]}, "add up to +3, not zero"),
        ({"scores": [-6, 1, 1, 1, 1]}, "add up to −2, not zero"),
        ({"scores": [-1, 1]}, "Give five amounts"),
        ({"scores": [10_000, -10_000, 0, 0, 0]}, "at most 9,999"),
        ({"scores": [0] * 5}, "Every amount is zero"),
        ({**RENEGE, "note": "x" * 101}, "at most 100 characters"),
        ({**RENEGE, "hands": 1001}, "1000"),
        ({**RENEGE, "hands": 1, "sitting_out": [1]}, "Bea sat out"),
        ({**RENEGE, "seated": [0, 1, 1]}, "each once"),
        ({**RENEGE, "picker": 0}, "Leave out who picked"),
        ({**WON, "hands": 20}, 'go with "scores"'),
    ],
)
def test_impossible_amounts_are_refused_with_the_reason(guest, hand, reason):
    pad = Pad(guest)
    reply = pad.tell("hands", **hand)
    assert (reply.status_code, pad.view()["version"]) == (422, 1)
    assert reason in reply.json()["detail"]


def test_a_hand_is_doubled_by_agreement_with_cracking_off(guest):
    pad = Pad(guest)
    assert pad.add(**WON, doubles=1)["totals"] == [4, -2, 2, -2, -2]
    hand = pad.add(leaster=1, doubles=1)["hands"][1]
    assert hand["scores"] == [-2, 8, -2, -2, -2]
    assert hand["story"] == "Bea won the leaster: doubled, ×2"


def test_money_is_off_until_a_point_has_a_worth(guest):
    pad = Pad(guest)
    view = pad.add(scores=[-7, 0, 7, 2, -2])
    assert (view["cents"], view["settle_up"]) == (None, None)
    pad.tell("settings", cents=5).raise_for_status()
    view = pad.tell("settings", ended=True).json()
    assert view["settle_up"] == [
        {"from": 0, "to": 2, "cents": 35},
        {"from": 4, "to": 3, "cents": 10},
    ]
    assert view["summary"].endswith("At $0.05 a point:\nAnn pays Cy $0.35\nEd pays Dot $0.10")
    assert pad.tell("settings", cents=-5).status_code == 422
    assert pad.tell("settings", cents=None).json()["settle_up"] is None


@cache
def fewest_payments(totals):
    """By trying every way for the first person to be squared with one other."""
    if not (totals := [total for total in totals if total]):
        return 0
    first, *rest = totals
    return 1 + min(
        fewest_payments(tuple(sorted([*rest[:at], other + first, *rest[at + 1 :]])))
        for at, other in enumerate(rest)
        if other * first < 0
    )


@pytest.mark.parametrize("people", [3, 5, 8, 10, 12, 23, 200])
def test_payments_square_everyone_and_are_the_fewest_for_up_to_twelve(people):
    rng = random.Random(people)
    for _ in range(10):
        totals = [rng.randint(-25, 25) for _ in range(people - 1)]
        totals.append(-sum(totals))
        payments, cash = settle_up(totals, 5), [0] * people
        for payer, payee, cents in payments:
            assert totals[payer] < 0 < totals[payee]
            cash[payer] -= cents
            cash[payee] += cents
        assert cash == [5 * total for total in totals]
        assert len(payments) < people
        if people <= 12:
            assert len(payments) == fewest_payments(tuple(sorted(totals)))
