"""A browser that asks for a wrong address gets a page with a way on. A program gets JSON."""

import re
import sqlite3
from contextlib import closing

import pytest

from sheepshead.server.guests.use_cases import GuestUseCases
from tests.support.clubs import Club
from tests.support.guest import Guest, problem

BROWSER = {"Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"}
JUNK = ("junk", "", "-1", "9" * 30, "0001-01-01", "9999-12-31", "\0", "é")


@pytest.mark.parametrize(
    ("address", "status"),
    [
        ("/lessons", 404),
        ("/api", 404),
        ("/join", 404),
        ("/learn/junk", 404),
        ("/pad/junk/more", 404),
        ("/static/junk.html", 404),
        ("/daily?day=junk", 422),
        ("/statistics?skip=-1", 422),
        ("/clubs/junk?season=junk", 422),
    ],
)
def test_a_wrong_address_is_a_page_whose_links_all_open(sqlite_server, address, status):
    client = sqlite_server.client()
    reply = client.get(address, headers=BROWSER)
    assert (reply.status_code, reply.headers["content-type"]) == (
        status,
        "text/html; charset=utf-8",
    )
    assert "content-security-policy" in reply.headers
    links = set(re.findall(r'<a [^>]*href="([^"]*)"', reply.text))
    assert {"/home", "/learn", "/daily"} <= links
    assert {client.get(link).status_code for link in links} == {200}


def test_no_junk_in_a_pages_address_gets_anything_but_a_page(server):
    club = Club(server, 1)
    client = club.people[0].http
    parameters = {
        "/home": ["left"],
        "/daily": ["day", "month", "partner", "practice"],
        "/statistics": ["skip", "players"],
        "/pad": ["club"],
        f"/clubs/{club.id}": ["season", "before"],
    }
    asked = [
        (page, {name: junk}) for page in parameters for name in parameters[page] for junk in JUNK
    ]
    folders = ("table", "join", "learn", "review", "clubs", "pad")
    asked += [(f"/{folder}/{junk}", {}) for folder in folders for junk in ("junk", "%00", "%ff")]
    replies = [client.get(page, params=query, headers=BROWSER) for page, query in asked]
    assert [
        (reply.status_code, str(reply.url))
        for reply in replies
        if reply.is_server_error or not reply.headers["content-type"].startswith("text/html")
    ] == []


def test_a_program_and_every_api_route_still_get_json(sqlite_server):
    client = sqlite_server.client()
    assert problem(client.get("/lessons")) == (404, "not-found")
    assert problem(client.get("/api/junk", headers=BROWSER)) == (404, "not-found")
    assert problem(client.get("/api/daily?day=junk", headers=BROWSER)) == (422, "malformed")


def test_a_page_that_the_database_fails_offers_to_try_again(own_server):
    guest = Guest(own_server).start()
    with closing(sqlite3.connect(own_server.database)) as connection, connection:
        connection.execute("UPDATE guests SET settings = '{'")
    reply = guest.http.get("/learn", headers=BROWSER)
    assert (reply.status_code, reply.headers["retry-after"]) == (503, "1")
    assert 'href="">Try again</a>' in reply.text


def test_a_fault_in_the_server_is_logged_and_its_page_offers_to_try_again(own_server, monkeypatch):
    monkeypatch.setattr(GuestUseCases, "profile", lambda *_: 1 / 0)
    reply = own_server.client().get("/you", headers=BROWSER)
    assert reply.status_code == 500
    assert 'href="">Try again</a>' in reply.text
    assert "division" not in reply.text
    assert "ZeroDivisionError" in own_server.log.read_text()
