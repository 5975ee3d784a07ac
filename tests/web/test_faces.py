"""A player's face."""

from sheepshead.server.guests.faces import FACES
from tests.support.guest import Guest, problem
from tests.support.party import gather


def test_every_face_is_drawn_and_no_two_are_alike(guest):
    drawings = {
        guest.http.get(f"/static/faces/{face}.svg").raise_for_status().text for face in FACES
    }
    assert len(drawings) == len(set(FACES.values())) == len(FACES)


def test_a_face_that_is_not_offered_is_refused(guest):
    assert problem(guest.http.post("/api/me", json={"face": "Hilda"})) == (422, "malformed")
    assert guest.http.get("/api/me").json()["face"] == "sheep"


def test_friends_see_a_face_at_its_seat_until_it_is_taken_off(server):
    host, friend = gather(server, 2)
    for chosen, shown in (("braids", "braids"), ("sheep", None)):
        friend.http.post("/api/me", json={"face": chosen}).raise_for_status()
        events = host.http.get(f"{host.path}/events").json()
        for view in (host.view(), events[-1]["view"]):
            assert [player["face"] for player in view["players"]] == [None, shown, None, None, None]


def test_a_merge_keeps_the_face_that_was_opened_or_else_the_other(server):
    for opened, kept in (("sheep", "goatee"), ("feather", "feather")):
        first, second = Guest(server), Guest(server)
        first.http.post("/api/me", json={"face": opened})
        second.http.post("/api/me", json={"face": "goatee"})
        guests = server.services.guests
        guests.merge(guests.find(second.token), guests.find(first.token))
        assert second.http.get("/api/me").json()["face"] == kept
