import csv
import io
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.clubs import NAMES, RULES, WON, Club
from tests.support.guest import Guest, problem
from tests.support.party import finish_hand

AFTER_A_WIN = {"Ann": (2, 1), "Cy": (1, 1), "Bea": (-1, 1), "Dot": (-1, 1), "Ed": (-1, 1)}


def open_table(club, party):
    """They sit down with no invitation."""
    game = {"friends": True, "club": club.id, "bots": "novice", "grace": 3600}
    table_id = party[0].http.post("/api/tables", json=game).raise_for_status().json()["id"]
    for guest in party:
        guest.path = f"/api/tables/{table_id}"
        guest.tell("seats").raise_for_status()
    return table_id


def carry(owner, browser):
    key = owner.http.post("/api/me/link").raise_for_status().json()["key"]
    browser.http.post("/api/me/carry", json={"key": key}).raise_for_status()
    return browser


def test_members_find_a_table_with_the_clubs_rules_and_only_their_own_hands_count(server):
    club = Club(server, 3, rules={**RULES, "bump": True})
    ann, bea, cy = club.people
    table_id = open_table(club, [ann, bea])
    assert club.get(guest=cy).json()["tables"] == [
        {"id": table_id, "people": ["Ann", "Bea"], "free": 3, "started": False, "you": False}
    ]
    visitor = Guest(server)
    visitor.path = ann.path
    assert problem(visitor.tell("seats")) == (403, "wrong-invite")
    visitor.tell("seats", invite=ann.view()["invite"], name="Cy").raise_for_status()
    ann.tell("start")
    view = finish_hand([ann, bea, visitor])
    assert view["rules"]["bump"]
    scores = view["totals"]
    assert club.standings() == {"Ann": (scores[0], 1), "Bea": (scores[1], 1), "Cy": (0, 0)}
    (night,) = club.get("/nights").json()
    assert {row["name"]: row["total"] for row in night["scores"]} == {
        "Ann": scores[0],
        "Bea": scores[1],
    }


def test_a_pads_hands_count_and_follow_its_corrections(server):
    club = Club(server, 5)
    pad = club.pad(["ann ", "BEA", "Cy", "Dot", "Ed"])
    pad.add(**WON)
    assert list(club.standings().items()) == list(AFTER_A_WIN.items())
    assert club.get("/standings").json()[0].items() >= {"picks": 1, "picks_won": 1}.items()
    pad.tell("hands/1", picker=1, partner=None, points=40).raise_for_status()
    assert club.standings() == {**dict.fromkeys(NAMES[:5], (1, 1)), "Bea": (-4, 1)}
    assert club.get("/standings").json()[-1].items() >= {"picks": 1, "picks_won": 0}.items()
    pad.tell("hands/1/remove").raise_for_status()
    assert club.standings() == dict.fromkeys(NAMES[:5], (0, 0))
    assert club.get("/nights").json() == []


def test_someone_who_joins_during_the_night_has_all_of_it_counted(server):
    club = Club(server, 4)
    pad = club.pad()
    assert pad.add(**WON)["members"] == [*NAMES[:4], None]
    club.admit("Ed")
    pad.add(**WON)
    assert club.standings()["Ed"] == (-2, 2)


def test_a_name_without_a_phone_has_a_standing_which_its_owner_can_take_up(server):
    club = Club(server, 4)
    club.tell("names", name="Ed").raise_for_status()
    assert problem(club.tell("names", name="ed")) == (422, "illegal")
    assert problem(club.tell("hand-on", person=club.key_of("Ed"))) == (422, "illegal")
    club.pad().add(**WON)
    assert club.standings(guest=club.admit("Ed")) == AFTER_A_WIN


def test_a_new_season_starts_from_nothing_and_the_old_one_stays(server):
    club = Club(server, 5)
    pad = club.pad()
    pad.add(**WON)
    seasons = club.tell("seasons", name="Winter").json()["seasons"]
    assert seasons == [{"number": 2, "name": "Winter"}, {"number": 1, "name": "Season 1"}]
    assert set(club.standings().values()) == {(0, 0)}
    pad.add(leaster=3)
    assert club.standings("?season=1") == AFTER_A_WIN
    assert club.standings()["Dot"] == (4, 1)
    pad.tell("hands/1", **{**WON, "points": 100}).raise_for_status()
    assert (club.standings("?season=1")["Ann"], club.standings()["Ann"]) == ((4, 1), (-1, 1))
    assert problem(club.get("/standings?season=3")) == (404, "not-found")


def test_only_members_see_a_club_and_only_one_runs_it(server):
    club, stranger = Club(server, 2), Guest(server).start()
    pad, bea = club.pad(), club.people[1]
    for outsider in (stranger, Guest(server)):
        for route in ("", "/standings", "/standings.csv", "/nights"):
            assert problem(club.get(route, outsider)) == (404, "not-found")
        assert problem(outsider.http.get(pad.path)) == (404, "not-found")
        assert problem(pad.tell("hands", outsider, **WON)) == (404, "not-found")
        assert problem(club.tell("members", outsider, invite="x")) == (403, "wrong-invite")
        for route, body in (("pads", {"players": NAMES}), ("tables", {"friends": True})):
            reply = outsider.http.post(f"/api/{route}", json={**body, "club": club.id})
            assert problem(reply) == (404, "not-found")
    for route in ("seasons", "invite", "settings"):
        assert problem(club.tell(route, bea)) == (403, "not-host")
    for route in ("remove", "hand-on"):
        assert problem(club.tell(route, bea, person=club.key_of("Ann"))) == (403, "not-host")
    assert not club.tell("hand-on", person=club.key_of("Bea")).json()["runs"]
    assert club.tell("settings", bea, name="Oma’s").json()["name"] == "Oma’s"


def test_a_removed_member_is_told_and_needs_a_new_invitation(server):
    club = Club(server, 5)
    bea, old = club.people[1], club.invite
    club.pad().add(**WON)
    club.tell("remove", person=club.key_of("Bea")).raise_for_status()
    assert "You were removed" in club.get(guest=bea).json()["detail"]
    assert "You were removed" in club.tell("members", bea, invite=old).json()["detail"]
    assert club.standings() == {name: AFTER_A_WIN[name] for name in AFTER_A_WIN if name != "Bea"}
    club.invite = club.tell("invite").json()["invite"]
    assert problem(club.tell("members", Guest(server), invite=old)) == (403, "wrong-invite")
    assert club.standings(guest=club.admit("Bea", bea)) == AFTER_A_WIN


def test_a_standing_follows_the_private_link_and_two_of_them_add_up(server):
    club = Club(server, 5)
    club.pad().add(**WON)
    ann, bea = club.people[:2]
    assert club.get(guest=carry(ann, Guest(server))).json()["runs"]
    carry(bea, ann)
    merged = club.standings(guest=ann)
    assert merged == {"Bea": (1, 2), "Cy": (1, 1), "Dot": (-1, 1), "Ed": (-1, 1)}
    assert club.get(guest=bea).json()["runs"]


def test_erasing_a_guest_takes_the_name_and_leaves_the_others_totals(server):
    club = Club(server, 5)
    ann, bea = club.people[:2]
    pad = club.pad()
    pad.add(**WON)
    ann.http.delete("/api/me").raise_for_status()
    assert club.standings(guest=bea) == {name: AFTER_A_WIN[name] for name in NAMES[1:5]}
    assert club.get(guest=bea).json()["runs"]
    for reply in (club.get("/nights", bea), club.get(guest=bea), bea.http.get(pad.path)):
        assert "Ann" not in reply.raise_for_status().text
    assert bea.http.get(pad.path).json()["totals"] == [2, -1, 1, -1, -1]


def test_a_club_goes_with_its_last_member(server):
    club = Club(server)
    open_table(club, club.people)
    club.pad().add(**WON)
    club.tell("leave").raise_for_status()
    assert problem(club.tell("members", invite=club.invite)) == (404, "not-found")
    club.people[0].tell("start").raise_for_status()
    assert finish_hand(club.people)["hands_played"] == 1


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("Zoë, “Oma”", "Zoë, “Oma”"),
        ("=1+1", "'=1+1"),
        ("@sum", "'@sum"),
        ("007", "'007"),
        ("May 2", "'May 2"),
        ("a;=1+1", "a;'=1+1"),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet(sqlite_server, name, cell):
    club = Club(sqlite_server)
    club.admit(name)
    club.pad(["Ann", name, "Cy"]).add(picker=0, points=61)
    reply = club.get("/standings.csv")
    assert reply.content.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(io.StringIO(reply.content.decode("utf-8-sig")))) == [
        ["name", "total", "hands", "picks", "picks_won", club.get("/nights").json()[0]["night"]],
        ["Ann", "2", "1", "1", "1", "2"],
        [cell, "-1", "1", "0", "0", "-1"],
    ]


def test_two_members_with_one_name_are_told_apart(server):
    club = Club(server)
    club.admit("ann")
    assert list(club.standings()) == ["Ann", "ann 2"]


def test_a_request_that_is_sent_again_does_nothing_twice(guest):
    guest.start()
    again = {"headers": {"Idempotency-Key": "one"}, "json": {"name": "Ours", "rules": RULES}}
    made = [guest.http.post("/api/clubs", **again).json() for _ in range(2)]
    assert made[0] == made[1]
    again = {"headers": {"Idempotency-Key": "two"}, "json": {}}
    for _ in range(2):
        seen = guest.http.post(f"/api/clubs/{made[0]['id']}/seasons", **again).json()
    assert len(seen["seasons"]) == 2
    assert len(guest.http.get("/api/clubs").json()) == 1


def test_hands_from_several_pads_at_once_all_count(server):
    club = Club(server, 5)
    pads = [club.pad() for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda pad: [pad.add(**WON) for _ in range(5)], pads))
    assert club.standings()["Ann"] == (40, 20)
