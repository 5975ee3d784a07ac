"""The host's word on who is who, over HTTP."""

from tests.support.clubs import Club
from tests.support.guest import Guest, problem, wait_until
from tests.support.party import arrive, finish_hand, gather, time_out


def test_a_new_device_scores_for_the_member_and_gets_nothing_else_of_his(server):
    club = Club(server, 2)
    ann, bea = club.people
    game = {"club": club.id, "friends": True, "bots": "novice", "length": {"hands": 3}}
    table = ann.http.post("/api/tables", json=game).raise_for_status().json()
    ann.path = bea.path = f"/api/tables/{table['id']}"
    ann.invite = table["invite"]
    bea.tell("seats").raise_for_status()
    ann.tell("start").raise_for_status()
    phone = arrive(ann, "Bea")
    time_out(server, bea.token)
    wait_until(lambda: ann.people()[1]["away"])
    ann.tell("hand-back", person=ann.people()[2]["key"], seat=1).raise_for_status()

    score = finish_hand([ann, phone])["totals"][1]
    assert club.standings()["Bea"] == (score, 1)
    assert club.get(guest=phone).status_code == 404
    assert club.get(guest=bea).status_code == 200


def test_the_seat_goes_to_someone_else_and_its_player_is_found_again_later(server):
    host, friend = gather(server, 2, length={"hands": 3})
    score = finish_hand([host, friend])["totals"][1]
    dot = arrive(host, "Dot")
    _, absent, person = (one["key"] for one in host.people())
    for route in ("give-seat", "same-person"):
        assert problem(host.tell(route, person=person, absent=absent)) == (422, "illegal")
        assert problem(dot.tell(route, person=person, absent=absent)) == (403, "not-host")
        stranger = Guest(server)
        stranger.path = host.path
        assert stranger.tell(route, person=person, absent=absent).status_code == 404

    time_out(server, friend.token)
    wait_until(lambda: host.people()[1]["away"])
    friends = host.tell("give-seat", person=person, absent=absent).json()["friends"]
    assert [(one["name"], one["seat"], one["total"]) for one in friends["people"][1:]] == [
        ("Dot", 1, 0)
    ]
    assert friends["left"] == [{"key": absent, "name": "Friend 1", "total": score}]

    phone = arrive(host, "Friend 1")
    host.tell("same-person", person=host.people()[2]["key"], absent=absent).raise_for_status()
    assert (phone.people()[2]["total"], host.view()["friends"]["left"]) == (score, [])
