"""A solo game that its player has left."""

from tests.support.guest import problem


def test_a_discarded_game_takes_no_more_moves_and_tells_those_who_follow_it(guest):
    view = guest.start().turn()
    for _ in range(2):
        assert guest.tell("leave").json() == {"left": True}
    events = guest.http.get(f"{guest.path}/events", params={"since": view["version"]}).json()
    assert [(event["type"], event["view"]["legal"]) for event in events] == [("discarded", [])]
    for version in (view["version"], events[0]["version"]):
        assert problem(guest.send(version, view["legal"][0])) == (422, "illegal")
    assert problem(guest.tell("hint")) == (422, "illegal")
    assert guest.view()["history"] == view["history"]


def test_the_hands_of_a_discarded_game_are_kept(guest):
    view = guest.start(length={"hands": 5}).finish_hand()
    guest.tell("leave")
    assert problem(guest.send(view["version"], "next")) == (422, "illegal")
    assert len(guest.http.get("/api/me/hands").json()) == 1
