"""Slips, requests that are sent twice, and HEAD."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from sheepshead.server.bodies import Body
from tests.support.guest import Guest, problem
from tests.support.party import gather

RULES = {"partner": "called-ace"}
KEY = {"Idempotency-Key": "one"}


@pytest.mark.parametrize(
    ("path", "body", "meant"),
    [
        ("/api/tables", {"rules": RULES, "bot": "novice"}, '"bots"'),
        ("/api/tables", {"rules": RULES, "freinds": True}, '"friends"'),
        ("/api/tables", {"rules": RULES, "lenght": {"hands": 3}}, '"length"'),
        ("/api/tables", {"rules": RULES, "Name": "Ann"}, '"name"'),
        ("/api/tables", {"rules": RULES, "crack": True}, 'inside "rules"'),
        ("/api/tables", RULES, 'inside "rules"'),
        ("/api/me", {"blitz": True}, 'inside "rule_changes"'),
        ("/api/me", {"large_card": True}, '"large_cards"'),
    ],
)
def test_a_slip_is_told_what_was_probably_meant(guest, path, body, meant):
    reply = guest.http.post(path, json=body)
    assert problem(reply) == (422, "malformed")
    assert meant in reply.json()["detail"]
    assert guest.http.get("/api/tables").json() == []


def test_other_unknown_fields_are_ignored(guest):
    others = {"client": "mine", "game": 3, "note": "", "seed": 1, "id": 7, "comment": None}
    assert guest.http.post("/api/tables", json={"rules": RULES, **others}).status_code == 201


def test_a_near_miss_beside_the_real_field_is_no_slip():
    class Move(Body):
        action: str

    assert Move.model_validate({"action": "pass", "actions": []}).action == "pass"


def test_a_game_that_is_asked_for_many_times_at_once_is_made_once(guest, server):
    guest.http.post("/api/me", json={})

    def ask(_):
        return guest.http.post("/api/tables", json={"rules": RULES}, headers=KEY)

    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(ask, range(6)))
    assert {reply.status_code for reply in replies} == {201}
    assert all(reply.json() == replies[0].json() for reply in replies)
    assert len(guest.http.get("/api/tables").json()) == 1

    stranger = Guest(server).http.post("/api/tables", json={"rules": RULES}, headers=KEY)
    assert stranger.json()["id"] != replies[0].json()["id"]


def test_a_phrase_that_is_sent_again_is_said_once(server):
    (host,) = gather(server, 1, start=False)
    for _ in range(8):
        host.http.post(
            f"{host.path}/talk", json={"phrase": "hello"}, headers=KEY
        ).raise_for_status()
    events = host.http.get(f"{host.path}/events").json()
    assert [event["said"] for event in events if event["said"]] == ["Hello!"]


def test_a_refused_request_does_not_use_up_its_key(server):
    (host,) = gather(server, 1)

    def say(phrase):
        return host.http.post(f"{host.path}/talk", json={"phrase": phrase}, headers=KEY)

    assert problem(say("ouch")) == (422, "illegal")
    assert say("hello").status_code == 200


def test_head_works_wherever_get_does(guest):
    guest.start()
    paths = ["/", "/learn", "/statistics", "/healthz", "/api/me", guest.path, "/api/tables/none"]
    for path in paths:
        whole, head = guest.http.get(path), guest.http.head(path)
        assert (head.status_code, head.content) == (whole.status_code, b"")
        assert head.headers["content-type"] == whole.headers["content-type"]


def test_a_key_with_another_body_is_refused_and_with_the_same_one_is_not(guest):
    def make(text):
        return guest.http.post("/api/clubs", content=text, headers=KEY)

    guest.start()
    first = make('{"name": "Ours", "rules": {"partner": "called-ace"}}')
    again = make('{ "rules":{"partner":"called-ace"}, "name":"Ours" }')
    assert (again.status_code, again.json()) == (201, first.json())
    other = make('{"name": "Theirs", "rules": {"partner": "called-ace"}}')
    assert problem(other) == (422, "malformed")
    assert "Idempotency-Key" in other.json()["detail"]
    assert [club["name"] for club in guest.http.get("/api/clubs").json()] == ["Ours"]
