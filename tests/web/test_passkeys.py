"""Saving a guest with a passkey, and opening it elsewhere."""

import pytest
from sqlalchemy import select

from sheepshead.features.keeping import passkeys, schema
from sheepshead.server.store.upkeep import DAY, clear_some
from tests.support.authenticator import Authenticator
from tests.support.guest import Guest, problem
from tests.support.in_process import InProcessServer


@pytest.fixture
def key(guest):
    key = Authenticator()
    key.save(guest.start()).raise_for_status()
    return key


def tables_of(guest):
    return {f"/api/tables/{view['id']}" for view in guest.http.get("/api/tables").json()}


def send(guest, answer):
    return guest.http.post("/api/me/carry", json={"passkey": answer})


def test_it_opens_the_games_and_keeps_those_that_the_device_had(guest, key, server):
    phone, phones_key = Guest(server).start(), Authenticator()
    phones_key.save(phone).raise_for_status()
    phones_link = phone.http.post("/api/me/link").json()
    key.open(phone).raise_for_status()
    third, fourth = Guest(server), Guest(server)
    phones_key.open(third).raise_for_status()
    fourth.http.post("/api/me/carry", json=phones_link).raise_for_status()
    for each in (guest, phone, third, fourth):
        assert tables_of(each) == {guest.path, phone.path}
    listed = guest.http.get("/api/me/keeping").json()["passkeys"]
    assert [(one["id"], bool(one["used_at"])) for one in listed] == [
        (key.id, True),
        (phones_key.id, True),
    ]
    assert guest.http.get("/api/me/data").json()["passkeys"] == listed


def test_a_replayed_answer_is_refused(key, server):
    phone, other = Guest(server), Guest(server)
    answer = key.sign(phone)
    send(phone, answer).raise_for_status()
    assert problem(send(other, answer)) == (409, "stale")
    assert not other.http.cookies


def test_a_foreign_passkey_is_refused(key, server):
    phone, unknown = Guest(server), Authenticator()

    def options():
        return phone.http.post("/api/me/passkeys/opening").json()

    assert problem(unknown.open(phone)) == (404, "not-found")
    for answer in (
        {**unknown.sign(phone), "id": key.id, "rawId": key.id},
        key.get(options(), "https://elsewhere.test"),
        key.get({**options(), "rpId": "elsewhere.test"}, server.url),
        {**key.sign(phone), "response": {"clientDataJSON": "é", "signature": 7}},
        {},
    ):
        assert problem(send(phone, answer)) == (422, "illegal")
    made_up = key.get({**options(), "challenge": "AAAA"}, server.url)
    assert problem(send(phone, made_up)) == (409, "stale")
    assert not phone.http.cookies


def test_only_its_guest_can_remove_it_and_then_it_is_refused(guest, key, server):
    path = f"/api/me/passkeys/{key.id}"
    Guest(server).start().http.delete(path).raise_for_status()
    key.open(Guest(server)).raise_for_status()
    assert guest.http.delete(path).json()["passkeys"] == []
    assert problem(key.open(Guest(server))) == (404, "not-found")


def test_erasing_removes_passkeys_and_codes(guest, key, server):
    code = guest.http.post("/api/me/code").json()
    guest.http.delete("/api/me").raise_for_status()
    assert problem(key.open(Guest(server))) == (404, "not-found")
    assert Guest(server).http.post("/api/me/carry", json=code).status_code == 404
    with server.services.database.reading() as connection:
        assert key.id not in connection.scalars(select(schema.passkeys.c.id)).all()


def test_saving_may_be_sent_twice_but_not_by_someone_else(guest, server):
    key, other = Authenticator(), Guest(server).start()
    options = guest.http.post("/api/me/passkeys/saving").json()
    assert options["authenticatorSelection"]["residentKey"] == "required"
    body = {"passkey": key.create(options, server.url)}
    assert problem(other.http.post("/api/me/passkeys", json=body)) == (409, "stale")
    for _ in range(2):
        assert len(guest.http.post("/api/me/passkeys", json=body).json()["passkeys"]) == 1
    assert problem(key.save(other)) == (422, "illegal")


def test_a_guests_passkeys_are_limited(guest, key, monkeypatch):
    monkeypatch.setattr(passkeys, "MAX_PASSKEYS", 1)
    assert problem(guest.http.post("/api/me/passkeys/saving")) == (429, "too-many")


def test_a_challenge_outlasts_its_server_but_not_ten_minutes(location):
    with InProcessServer(location) as server:
        key, phone = Authenticator(), Guest(server)
        key.save(Guest(server)).raise_for_status()
        early, late = key.sign(phone), key.sign(phone)
        server.kill()
        server.start()
        send(phone, early).raise_for_status()
        server.clock.advance(600)
        assert problem(send(Guest(server), late)) == (409, "stale")


def test_a_guest_with_nothing_but_a_passkey_is_never_cleared_out(own_server):
    key, idle, services = Authenticator(), Guest(own_server), own_server.services
    key.save(Guest(own_server)).raise_for_status()
    for route in ("code", "keeping/offered", "passkeys/saving"):
        idle.http.post(f"/api/me/{route}").raise_for_status()
    assert clear_some(services.database, services.guest_data.worth_keeping, 1e6 * DAY) == 1
    key.open(Guest(own_server)).raise_for_status()
