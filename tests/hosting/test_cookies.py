"""Servers that share a host share its cookies, and must leave each other's alone."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.guest import Guest
from tests.support.in_process import InProcessServer

FIXTURES = Path(__file__).parents[1] / "fixtures"


def same_browser_at(server, guest):
    twin = Guest(server)
    twin.http.cookies = guest.http.cookies.jar
    return twin


def games_of(guest):
    return [view["id"] for view in guest.http.get("/api/tables").json()]


def cookie_set_by(reply):
    """Its name, and its attributes."""
    pair, *attributes = reply.headers["set-cookie"].split("; ")
    return pair.partition("=")[0], attributes


def test_one_browser_keeps_its_games_on_each_server(server, own_server, server_process):
    first = Guest(server)
    guests = [first, same_browser_at(server_process, first), same_browser_at(own_server, first)]
    started = [[guest.start().view()["id"]] for guest in guests]
    assert [games_of(guest) for guest in guests] == started
    assert sorted(first.http.cookies) == ["sheepshead", "sheepshead-2", "sheepshead-3"]
    for guest in guests:
        with guest.socket() as listener:
            assert json.loads(listener.recv(30))["view"]["id"] == guest.view()["id"]


@pytest.mark.parametrize("played_there", [False, True])
def test_erasing_on_one_server_leaves_the_others_cookie(server, own_server, played_there):
    here = Guest(server).start()
    there = same_browser_at(own_server, here)
    if played_there:
        there.start()
    there.http.delete("/api/me").raise_for_status()
    assert list(here.http.cookies) == ["sheepshead"]
    assert games_of(here) == [here.view()["id"]]


@pytest.mark.parametrize("played_there", [False, True])
def test_a_private_link_to_one_server_leaves_the_others_cookie(server, own_server, played_there):
    here, phone = Guest(server).start(), Guest(own_server).start()
    there, expected = same_browser_at(own_server, here), games_of(phone)
    if played_there:
        expected += games_of(there.start())
    key = phone.http.post("/api/me/link").json()
    there.http.post("/api/me/carry", json=key).raise_for_status()
    assert sorted(games_of(there)) == sorted(expected)
    assert games_of(here) == [here.view()["id"]]
    assert len(here.http.cookies) == 2


def test_a_cookie_from_the_last_release_outlives_a_visit_to_another_server(tmp_path, server):
    saved = json.loads((FIXTURES / "v6.json").read_text())
    with InProcessServer(Path(shutil.copy(FIXTURES / "v6.db", tmp_path))) as upgraded:
        regular = Guest(upgraded)
        regular.http.cookies.set("sheepshead", saved["cookie"], domain="127.0.0.1")
        same_browser_at(server, regular).start()
        assert regular.http.get("/api/me").json()["name"] == saved["profile"]["name"]
        assert games_of(regular)


def test_a_cookie_that_is_not_a_games_is_never_read_or_written(server):
    guest = Guest(server).start()
    reply = server.client().post("/api/me", headers={"Cookie": f"sheepshead-x={guest.token}"})
    assert cookie_set_by(reply)[0] == "sheepshead"
    assert guest.token not in reply.headers["set-cookie"]


@pytest.mark.parametrize(
    ("header", "value", "secure"),
    [
        ("X-Forwarded-Proto", "https", True),
        ("X-Forwarded-Proto", "HTTPS, http", True),
        ("Forwarded", "for=192.0.2.1;proto=https", True),
        ("Origin", "https://HOST", True),
        ("Referer", "https://HOST/learn", True),
        ("X-Forwarded-Proto", "http", False),
        ("Origin", "http://HOST", False),
        ("Referer", "https://HOST0/learn", False),
        ("Referer", "https://example.org/", False),
    ],
)
def test_a_cookie_is_secure_behind_a_proxy_that_was_not_named(server, header, value, secure):
    headers = {header: value.replace("HOST", f"127.0.0.1:{server.port}")}
    _, new = cookie_set_by(server.client().post("/api/me", headers=headers))
    name, renewed = cookie_set_by(Guest(server).start().http.post("/api/me", headers=headers))
    assert ("Secure" in new, "Secure" in renewed, name) == (secure, secure, "sheepshead")


def test_a_cookie_made_over_https_stays_secure_and_apart_from_a_plain_servers(server):
    first = server.client().post("/api/me", headers={"X-Forwarded-Proto": "https"})
    name, _ = cookie_set_by(first)
    assert name != cookie_set_by(server.client().post("/api/me"))[0]
    cookie = {"Cookie": first.headers["set-cookie"].partition(";")[0]}
    for method in ("GET", "DELETE"):
        again, attributes = cookie_set_by(
            server.client().request(method, "/api/me", headers=cookie)
        )
        assert (again, "Secure" in attributes) == (name, True)
