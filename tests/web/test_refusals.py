import re
import sqlite3
from contextlib import closing

import pytest
from websockets.exceptions import InvalidStatus

from sheepshead.server.store import sqlite
from sheepshead.server.store.database import Database
from sheepshead.server.store.schema import guests
from tests.support.guest import Guest, problem

RULES = {"partner": "called-ace"}


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "rules"),
        ({"rules": {**RULES, "jokers": True}}, "jokers"),
        ({"rules": {**RULES, "bump": "yes"}}, "bump"),
        ({"rules": RULES, "bots": "python bot.py"}, "bots"),
        ({"rules": RULES, "length": {"hands": 0}}, "length"),
        ([], "JSON object"),
    ],
)
def test_a_bad_new_game_is_refused_by_name_and_makes_no_guest(guest, body, cause):
    reply = guest.http.post("/api/tables", json=body)
    assert problem(reply) == (422, "malformed")
    assert cause in reply.json()["detail"]
    assert not guest.http.cookies


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("{", (422, "malformed")),
        ("[" * 9000, (422, "malformed")),
        (b"\xff\xfe\x00", (422, "malformed")),
        ('{"version": "V", "action": "pass"}', (422, "malformed")),
        ('{"version": NaN, "action": "pass"}', (422, "malformed")),
        ('{"version": V, "action": "dance \\ud800"}', (422, "malformed")),
        ('{"version": V, "action": "recrack"}', (422, "illegal")),
        ('{"version": V, "action": "next"}', (422, "illegal")),
        ('{"version": 0, "action": "pass"}', (409, "stale")),
        ('{"version": 99999999999999999999999, "action": "pass"}', (409, "stale")),
        (" " * 20_000, (413, "too-large")),
        ([b" " * 9000] * 3, (413, "too-large")),
    ],
    ids=range(12),
)
def test_a_bad_move_changes_nothing(guest, body, expected):
    view = guest.start().turn()
    if isinstance(body, str):
        body = body.replace("V", str(view["version"]))
    assert problem(guest.http.post(f"{guest.path}/actions", content=body)) == expected
    assert guest.view() == view


def test_a_table_is_closed_to_strangers(guest, server):
    view = guest.start().turn()
    for stranger in (Guest(server), Guest(server).start()):
        stranger.path = guest.path
        for route in ("", "/hands", "/events"):
            assert problem(stranger.http.get(guest.path + route)) == (404, "no-such-table")
        assert problem(stranger.send(view["version"], view["legal"][0])) == (404, "no-such-table")
        assert stranger.http.post(f"{guest.path}/settings", json={}).status_code == 404
        with pytest.raises(InvalidStatus, match="403"), stranger.socket():
            pass


@pytest.mark.parametrize("origin", ["http://example.com", "null", "http://127.0.0.1:1", "http://["])
def test_a_foreign_origin_may_not_write_or_listen(guest, origin):
    guest.start()
    reply = guest.http.post("/api/tables", json={"rules": RULES}, headers={"Origin": origin})
    assert problem(reply) == (403, "foreign-origin")
    with pytest.raises(InvalidStatus, match="403"), guest.socket(Origin=origin):
        pass


def test_the_cookie_is_set_on_a_post_and_renewed(guest, server):
    assert "set-cookie" not in guest.http.get("/").headers
    assert "set-cookie" not in guest.http.get("/api/me").headers
    cookie = guest.http.post("/api/me", json={}, headers={"Origin": server.url}).headers[
        "set-cookie"
    ]
    assert {"HttpOnly", "SameSite=lax", "Max-Age=34560000"} <= set(cookie.split("; "))
    assert guest.http.get("/api/me").headers["set-cookie"] == cookie
    with closing(Database(server.database)) as database, database.reading() as connection:
        stored = str([tuple(row) for row in connection.execute(guests.select())])
    assert guest.http.cookies["sheepshead"] not in stored


def test_settings_are_changed_one_at_a_time(guest):
    guest.http.post("/api/me", json={"name": " <b>Jo</b> 🐑 שלום ", "rules": RULES})
    profile = guest.http.post("/api/me", json={"pace": "slow"}).json()
    assert (profile["name"], profile["rules"], profile["pace"]) == (
        "<b>Jo</b> 🐑 שלום",
        RULES,
        "slow",
    )
    for name in ('"' + "x" * 500 + '"', '"a\\u0000"', '"\\ud800"', "7"):
        assert problem(guest.http.post("/api/me", content=f'{{"name": {name}}}')) == (
            422,
            "malformed",
        )
    assert guest.http.get("/api/me").json() == profile


@pytest.mark.parametrize("path", ["/", "/how-to-play"])
def test_pages_are_locked_down_and_load_nothing_from_elsewhere(guest, path):
    page = guest.http.get(path)
    policy = page.headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    links = re.findall(r'(?:src|href)="([^"#]+)"', page.text)
    assert links
    for link in links:
        assert re.match("/[^/]*", link) and not link.startswith("//")
        assert guest.http.get(link).status_code == 200


def test_unknown_addresses(guest):
    assert problem(guest.http.get("/docs")) == (404, "not-found")
    assert problem(guest.http.delete("/api/tables")) == (405, "wrong-method")
    assert "/api/tables/{table_id}/actions" in guest.http.get("/openapi.json").json()["paths"]


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(sqlite, "BUSY_SECONDS", 0.2)


def test_a_locked_database_refuses_the_move_and_takes_it_later(impatient, own_server):
    guest = Guest(own_server).start()
    view = guest.turn()
    with closing(sqlite3.connect(own_server.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert problem(guest.send(view["version"], view["legal"][0])) == (503, "unavailable")
    assert guest.send(view["version"], view["legal"][0]).status_code == 200
