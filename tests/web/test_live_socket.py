"""The page's own socket, which sends differences and takes moves."""

import json

from tests.support.differences import changed


def test_a_hand_played_over_it_shows_the_same_views_as_the_events(guest):
    guest.start()
    views = [None]
    with guest.socket(route="live") as socket:
        while not (views[-1] and views[-1]["result"]):
            for *_, change in json.loads(socket.recv(30)):
                views.append(changed(views[-1], change))
            if views[-1]["legal"] and not views[-1]["result"]:
                move = {"version": views[-1]["version"], "action": views[-1]["legal"][-1]}
                socket.send(json.dumps(move))
    assert views[1:] == [event["view"] for event in guest.http.get(f"{guest.path}/events").json()]


def test_a_bad_move_is_refused_and_changes_nothing(guest):
    view = guest.start().turn()
    with guest.socket(view["version"], route="live") as socket:
        for text in ("{", '{"version": 0, "action": "pass"}', '{"version": 1, "action": "dance"}'):
            socket.send(text)
            assert json.loads(socket.recv(30)) == {"type": "refused"}
    assert guest.view() == view


def test_it_takes_randomness_once_and_says_when_that_came_too_late(guest):
    view = guest.start().turn()
    with guest.socket(view["version"], route="live") as socket:

        def answer_to(deal_hash):
            socket.send(json.dumps({"hash": deal_hash, "randomness": "ab"}))
            return next(one for one in map(json.loads, socket) if isinstance(one, dict))["type"]

        hashes = [view["next_deal_hash"], view["next_deal_hash"], view["deal_hash"], "0"]
        assert list(map(answer_to, hashes)) == ["taken", "taken", "refused", "refused"]
    assert guest.view()["version"] == view["version"] + 1


def test_a_move_does_not_wait_behind_a_ping(guest, monkeypatch):
    monkeypatch.setattr("sheepshead.server.routes.socket.SECONDS_BETWEEN_PINGS", 3600)
    view = guest.start().turn()
    with guest.socket(view["version"], route="live") as socket:
        socket.send("ping")
        assert json.loads(socket.recv(30))["type"] == "pong"
        socket.send(json.dumps({"version": view["version"], "action": view["legal"][-1]}))
        assert json.loads(socket.recv(30))[0][0] == "acted"
