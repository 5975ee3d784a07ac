"""The host's word on who is who, over HTTP."""

import pytest

from tests.support.clubs import Club
from tests.support.guest import Guest, problem, wait_until
from tests.support.party import arrive, finish_hand, gather, time_out, whose_turn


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


def test_a_newcomer_with_a_players_name_is_pointed_to_that_player(server):
    host, _ = gather(server, 2, name="Ann")
    for name in ("friend 1", "Dot"):
        arrive(host, name)
    people = host.people()
    assert [one["namesake"] for one in people] == [None, None, people[1]["key"], None]


@pytest.mark.parametrize(("how", "name"), [("leaves", "Ann"), ("erases", "Guest 2")])
def test_a_finished_hand_keeps_its_players_name_until_the_next_deal(server, how, name):
    ann, friend = party = gather(server, 2, name="Ann", length={"hands": 3})
    finish_hand(party)
    gone = ann.tell("leave") if how == "leaves" else ann.http.delete("/api/me")
    gone.raise_for_status()
    view = friend.view()
    assert (view["players"][0]["name"], view["players"][0]["bot"]) == (name, False)
    friend.send(view["version"], "next").raise_for_status()
    wait_until(lambda: friend.view()["players"][0]["name"] == "Elmer")


def test_a_hand_that_a_player_began_is_played_on_for_her(server):
    ann, friend = party = gather(server, 2, name="Ann")
    moved = None
    while moved is not ann:
        moved, view = whose_turn(party)
        moved.send(view["version"], view["legal"][-1]).raise_for_status()
    ann.tell("leave").raise_for_status()
    assert friend.view()["players"][0]["name"] == "Computer for Ann"


def test_a_wrong_invitation_is_told_at_once_and_alike_whether_or_not_there_is_a_table(server):
    (host,), stranger = gather(server, 1, name="Ann"), Guest(server)

    def refusal(path, invite):
        reply = stranger.http.post(f"{path}/invitation", json={"invite": invite})
        assert "set-cookie" not in reply.headers
        return reply.raise_for_status().json()["refusal"]

    assert refusal(host.path, host.invite) is None
    assert "not right, or has been replaced" in refusal("/api/tables/abc", host.invite)
    assert refusal(host.path, "0" * 20) == refusal("/api/tables/abc", host.invite)
    assert len(host.people()) == 1


def test_talk_from_earlier_devices_is_shown_as_the_persons_and_erased_with_its_author(server):
    host, first = gather(server, 2, start=False, grace=3600)
    device = first
    for _ in range(2):
        device.tell("talk", text="Hello").raise_for_status()
        time_out(server, device.token)
        wait_until(lambda: host.people()[1]["away"])
        device = arrive(host, "Friend 1")
        _, absent, person = (one["key"] for one in host.people())
        host.tell("same-person", person=person, absent=absent).raise_for_status()

    def heard():
        lines = device.http.get(f"{host.path}/conversation").json()["lines"]
        return [(line["name"], line["person"], line["you"]) for line in lines]

    assert heard() == [("Friend 1", person, True)] * 2
    first.http.delete("/api/me").raise_for_status()
    assert len(heard()) == 1
