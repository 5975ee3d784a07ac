"""Running a card night: the door, the rounds and the result."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from sheepshead.features.card_nights.name_lists import names_in
from tests.support.card_nights import Night, crowd, seated
from tests.support.clubs import NAMES, WON, Club
from tests.support.guest import Guest

FIVE = list(NAMES[:5])


def season(club):
    return {name: total for name, (total, hands) in club.standings().items() if hands}


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ann\r\n\r\n  Bea  Lee \n", ["Ann", "Bea Lee"]),
        ("Ann, Walt, Jr., Cy; Dot, and Ed,", ["Ann", "Walt, Jr.", "Cy", "Dot", "Ed"]),
        (
            "1. Ann\n2) Bob 2\n#3 Cy\n- Dot\n• Ed\n6.\n7.Flo",
            ["Ann", "Bob 2", "Cy", "Dot", "Ed", "Flo"],
        ),
        ("1. Ann 2. Bea 3. Cy", ["Ann", "Bea", "Cy"]),
        ('1\tAnn\tMeyer\n"Walt, III"', ["Ann Meyer", "Walt, III"]),
    ],
)
def test_a_pasted_list_is_read(text, names):
    assert names_in(text) == names


def test_the_night_the_season_and_the_money_add_up(server):
    night = Night(Club(server), crowd(23), cents=5)
    for number in (1, 2, 3):
        drawn = night.runner.http.post(f"{night.path}/rounds").raise_for_status().json()
        assert (drawn["round"], sorted(seated(drawn))) == (number, crowd(23))
        for table in drawn["tables"]:
            assert table["hands"] == 4 * len(table["players"])
            assert night.pad(table).view()["players"] == table["players"]
        night.hand_in(drawn)
    view = night.do("settings", ended=True)
    totals = night.totals()
    assert night.club.standings() == {"Ann": (0, 0)} | {name: (totals[name], 60) for name in totals}
    assert [one["night"] for one in night.club.get("/nights").json()] == ["2099-02-06"]
    for one in view["standings"]:
        assert one["total"] == sum(one["rounds"])
        assert one["place"] == 1 + sum(total > one["total"] for total in totals.values())
    for place, drawn in enumerate(view["draws"]):
        best = max(one["rounds"][place] for one in view["standings"])
        winners = [one["name"] for one in view["standings"] if one["rounds"][place] == best]
        assert drawn["winners"] == sorted(winners)
    paid = Counter()
    for payment in view["settle_up"]:
        paid.update({payment["from"]: -payment["cents"], payment["to"]: payment["cents"]})
    assert all(paid[name] == 5 * total for name, total in totals.items())
    assert "February 6, 2099: 23 players, 3 rounds\n1. Player" in view["summary"]
    assert night.tell("rounds", extra=True).status_code == 422
    night.do("settings", ended=False)
    assert night.tell("rounds").status_code == 422
    assert night.do("rounds", extra=True)["round"] == night.view()["rounds"] == 4


def test_two_hundred_are_signed_in_and_seated(server):
    night = Night(Club(server), crowd(200))
    assert sorted(seated(night.do("rounds"))) == crowd(200)
    assert night.tell("players", names=crowd(251)[200:]).status_code == 429
    assert len(night.club.get().json()["members"]) == 201


def test_the_door_signs_each_person_in_once(server):
    club = Club(server, 3)
    night, text = Night(club), "ann\nBob\nBob\nCy"
    club.pad(["Ann", "Bea", "Cy", "Vic", "Val"]).add(**WON)
    club.tell("remove", person=club.key_of("Cy")).raise_for_status()
    read = night.do("players/preview", text=text + "\nVic")
    assert [one["found"] for one in read] == ["member", "new", "twice", "namesake", "namesake"]
    assert night.here() == set()
    for _ in range(2):
        view = night.do("players", text=text, same_person={"Cy": True})
        assert night.here() == {"Ann", "Bob", "Cy"}
        assert "Bob is in the list more than once" in view["notes"][0]
    names = [read[2]["instead"], "Vic", "Val"]
    night.do("players", names=names, members=[club.key_of("Bea")], same_person={"Val": False})
    assert len(night.here()) == 7
    assert season(club) == {"Ann": 2, "Bea": -1, "Cy": 1, "Vic": -1}
    assert "at most 40" in night.tell("players", text="Zed\n" + "x" * 41).json()["detail"]
    assert "Zed" not in night.here()


def test_a_second_tap_draws_no_second_round(server):
    night = Night(Club(server), crowd(10))
    with ThreadPoolExecutor(2) as pool:
        one, other = pool.map(lambda _: night.do("rounds", round=1), range(2))
    assert one == other == night.do("rounds", round=1)
    night.do("rounds/1/tables/1/totals", scores=[0] * 5)
    refused = night.tell("rounds", round=2)
    assert refused.json() == {"code": "stale", "detail": "Not finished yet: table 2 in round 1."}
    assert night.tell("rounds", round=3, anyway=True).status_code == 409
    night.do("rounds", round=2, anyway=True)
    late = one["tables"][1]
    night.pad(late).add(**WON)
    assert night.view()["standings"][0]["rounds"] == [2, 0]
    assert night.tell("settings", ended=True).status_code == 409
    assert night.do("settings", ended=True, anyway=True)["draws"][1]["winners"] == []


def test_the_seating_can_change_until_there_are_scores(server):
    night = Night(Club(server), crowd(11))
    night.do("pin", person=night.key_of("Player 003"), table=2)
    first, second = night.do("rounds")["tables"]
    assert "Player 003" in second["players"]
    swap = {"person": first["keys"][1], "other": second["keys"][2]}
    version = night.view()["version"]
    night.do("rounds/1/swap", version=version, **swap)
    assert night.tell("rounds/1/swap", version=version, **swap).status_code == 409
    assert night.pad(first).view()["players"][1] == second["players"][2]
    assert night.pad(second).view()["players"][2] == first["players"][1]
    night.do("players/drop", person=night.key_of("Player 000"))
    night.do("players", names=["Late"])
    everyone = {*crowd(11)[1:], "Late"}
    (drawn,) = night.do("rounds/1/redraw")["draws"]
    assert set(seated(drawn)) == everyone
    assert "Player 003" in drawn["tables"][1]["players"]
    assert night.runner.http.get(night.pad(first).path).status_code == 404
    assert night.do("rounds/1/remove")["state"] == "planned"
    assert night.here() == everyone
    first, second = night.do("rounds")["tables"]
    night.pad(first).add(leaster=1)
    swap = {"person": first["keys"][0], "other": second["keys"][0]}
    for route, body in (("redraw", {}), ("remove", {}), ("swap", swap)):
        assert "Table 1 has scores" in night.tell(f"rounds/1/{route}", **body).json()["detail"]


def test_the_night_follows_those_who_come_and_go_on_a_pad(server):
    night = Night(Club(server), FIVE)
    (table,) = night.do("rounds")["tables"]
    pad, gone = night.pad(table, Guest(server)), table["players"][4]
    pad.add(**WON)
    pad.tell("players", name="Flo", after=2).raise_for_status()
    pad.tell("players", leaves=4).raise_for_status()
    pad.add(picker=5, partner=0, points=74)
    staying = {*FIVE, "Flo"} - {gone}
    assert night.here() == staying
    assert set(seated(night.do("rounds"))) == staying
    assert night.totals() == season(night.club)
    assert (night.totals()["Flo"], night.totals()[gone]) == (2, -1)
    night.do("players", names=[gone])
    night.do("rounds/2/remove")
    assert set(seated(night.do("rounds"))) == {*FIVE, "Flo"}


def test_paper_totals_are_checked_and_never_count_twice(server):
    night = Night(Club(server), FIVE)
    (table,) = night.do("rounds")["tables"]
    route = "rounds/1/tables/1/totals"
    night.pad(table).add(**WON)
    assert (
        "add up to +1, not zero" in night.tell(route, scores=[9, -2, -2, -2, -2]).json()["detail"]
    )
    assert "five totals" in night.tell(route, scores=[1, -1]).json()["detail"]
    for scores in ([8, -2, -2, -2, -2], [8, -2, -2, -2, -2], [-2, 8, -2, -2, -2]):
        view = night.do(route, scores=scores)
        (now,) = view["draws"][0]["tables"]
        assert (now["totals"], now["played"], now["finished"], now["paper"]) == (scores, 20, 1, 1)
        expected = zip(table["players"], scores, strict=True)
        assert night.club.standings() == {name: (score, 20) for name, score in expected}
    assert [one["place"] for one in view["standings"]] == [1, 2, 2, 2, 2]
    night.do("settings", starts="2099-02-07T19:00:00-06:00")
    assert [one["night"] for one in night.club.get("/nights").json()] == ["2099-02-07"]


def test_who_may_do_what(server):
    club = Club(server, 2)
    night, stranger = Night(club, FIVE, call="https://meet.example.com/a"), Club(server).people[0]
    (table,) = night.do("rounds")["tables"]
    person = {"person": table["keys"][0]}
    for route, body in {
        "settings": {}, "board": {}, "players": {}, "players/preview": {}, "players/drop": person,
        "pin": {**person, "table": 1}, "rounds": {"round": 1}, "rounds/1/redraw": {},
        "rounds/1/remove": {}, "rounds/1/swap": {**person, "other": table["keys"][1]},
    }.items():  # fmt: skip
        assert night.tell(route, club.people[1], **body).status_code == 403
        assert night.tell(route, stranger, **body).status_code == 404
    assert night.tell("rounds/1/tables/1/totals", stranger, scores=[0] * 5).status_code == 404
    for path in (night.path, f"{night.path}/calendar.ics", f"{club.path}/card-nights"):
        assert stranger.http.get(path).status_code == 404
    view, television = night.view(), Guest(server).http
    board = television.get(f"/api{view['board']}")
    assert board.json()["standings"] == view["standings"]
    assert not any(secret in board.text for secret in (table["pad"], night.id, club.id, "meet."))
    assert television.get(f"/api{night.do('board')['board']}").status_code == 200
    assert television.get(f"/api{view['board']}").status_code == 404


def test_the_night_follows_joining_renaming_and_erasing(server):
    club = Club(server, 3)
    night = Night(club, FIVE)
    night.do("coming", club.people[1], coming=True)
    night.hand_in(night.do("rounds"))
    before = night.totals()
    club.tell("members", club.people[2], name="Cyril").raise_for_status()
    club.tell("unite", person=club.key_of("Ed"), into=club.key_of("Dot")).raise_for_status()
    assert club.people[1].http.get("/api/me/data").json()["card_nights"][0]["coming"] is True
    club.people[1].http.delete("/api/me").raise_for_status()
    assert night.totals() == {
        "Ann": before["Ann"],
        "Former member": before["Bea"],
        "Cyril": before["Cy"],
        "Dot": before["Dot"] + before["Ed"],
    }
    assert night.here() == {"Ann", "Cyril", "Dot"}
    view = night.view()
    assert "Bea" not in str(view)
    for guest in (club.people[2], club.people[0]):
        club.tell("leave", guest).raise_for_status()
    assert Guest(server).http.get(f"/api{view['board']}").status_code == 404
