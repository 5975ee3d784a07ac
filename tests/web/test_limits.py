import asyncio
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed

from sheepshead.game.refusals import TooMany
from sheepshead.server import limits
from sheepshead.server.guests.directory import Directory
from sheepshead.server.limits import MAX_SOCKETS, RateLimit, TooFast, network_of
from sheepshead.server.middleware import guard
from sheepshead.server.tables.service import Tables
from tests.support.guest import Guest
from tests.support.tables import solo_table


def test_a_rate_limit_refills_and_counts_each_key_apart(monkeypatch):
    now = 0.0
    monkeypatch.setattr("time.monotonic", lambda: now)
    limit = RateLimit("requests", burst=2, per_second=1)
    limit.spend("a")
    limit.spend("a")
    with pytest.raises(TooFast):
        limit.spend("a")
    limit.spend("b")
    now = 1.0
    limit.spend("a")


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("192.0.2.1", "192.0.2.2", False),
        ("192.0.2.1", "::ffff:192.0.2.1", True),
        ("2001:db8::1", "2001:db8::ffff:2", True),
        ("2001:db8::1", "2001:db8:0:1::1", False),
    ],
)
def test_what_counts_as_one_address(one, other, same):
    assert (network_of(one) == network_of(other)) == same


def test_a_reunion_behind_one_address_is_never_refused(sqlite_server):
    with sqlite_server.client() as router:
        for _ in range(60):
            router.cookies.clear()
            game = {"rules": {"partner": "called-ace"}, "friends": True}
            assert router.post("/api/tables", json=game).status_code == 201


@pytest.fixture
def low_limits(monkeypatch, sized):
    """With --all, a flood meets the real ones."""

    def lower(what, burst, per_second):
        return RateLimit(what, -(-burst // sized(10, 1)), per_second)

    monkeypatch.setattr(limits, "RateLimit", lower)


@pytest.mark.usefixtures("low_limits")
@pytest.mark.parametrize(
    ("method", "path", "what"),
    [
        ("POST", "/api/tables", "new games"),
        ("POST", "/api/tables/0/hint", "hints"),
        ("GET", "/api/reviews/0", "reviews"),
        ("POST", "/api/imports", "imports"),
        ("GET", "/api/me/records", "downloads"),
        ("POST", "/api/me/carry", "new players"),
    ],
)
def test_a_flood_is_told_what_there_was_too_much_of(own_server, method, path, what):
    body = {"rules": {"partner": "called-ace"}, "friends": True, "key": "wrong"}
    guest = Guest(own_server).start()

    def send():
        if what == "new players":
            guest.http.cookies.clear()
        return guest.http.request(method, path, json=body)

    reply = next(reply for _ in range(3000) if (reply := send()).status_code == 429)
    assert reply.json()["code"] == "too-fast"
    assert what in reply.json()["detail"]
    assert reply.headers["retry-after"]


def test_a_guests_unfinished_tables_are_limited(database, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNFINISHED_TABLES", 2)
    tables, guest_id = Tables(database), Directory(database).create().id
    for _ in range(2):
        limits.check_room_for_a_table(tables.seats, guest_id)
        table = solo_table(tables, guest_id)
    with pytest.raises(TooMany, match="Finish or leave one"):
        limits.check_room_for_a_table(tables.seats, guest_id)
    tables.seats.put_away(table.id, guest_id)
    limits.check_room_for_a_table(tables.seats, guest_id)


def closing_of(listener):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            listener.recv(30)
    return closed.value.rcvd


def test_one_socket_too_many_is_closed_with_the_reason(sqlite_server):
    guest = Guest(sqlite_server).start()
    with ExitStack() as stack:
        for _ in range(MAX_SOCKETS):
            stack.enter_context(guest.socket()).recv(30)
        assert str(MAX_SOCKETS) in closing_of(stack.enter_context(guest.socket())).reason


def test_a_large_message_closes_its_socket(sqlite_server):
    with Guest(sqlite_server).start().socket() as listener:
        listener.send("x" * 2000)
        assert closing_of(listener).code == 1009


def test_a_flood_of_pings_is_cut_off(sqlite_server):
    with Guest(sqlite_server).start().socket() as listener, pytest.raises(ConnectionClosed):
        for number in range(100_000):
            listener.ping(f"{number:120}")


def test_a_body_that_never_comes_is_given_up_on(monkeypatch):
    monkeypatch.setattr(guard, "SECONDS_FOR_A_BODY", 0.01)
    scope, sent = {"type": "http", "method": "POST", "path": "/api/me", "headers": []}, []

    async def send(message):
        sent.append(message)

    asyncio.run(guard.Guard(None)(scope, asyncio.Event().wait, send))
    assert sent[0]["status"] == 408
