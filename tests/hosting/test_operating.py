"""Logs, metrics, forwarded headers and shutting down."""

import json
import logging
import re

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from sheepshead.server.process.logs import JsonLines, QuietRepeats
from tests.support.guest import Guest, wait_until
from tests.support.party import finish_hand, gather
from tests.support.serving import Server, family_of


def test_logs_and_metrics_count_requests_and_hold_no_secret(tmp_path):
    with Server(tmp_path / "games.db", "--access-log", metrics=True) as server:
        host, friend = party = gather(server, 2)
        finish_hand(party)
        host.http.get(f"/join/{host.invite}?invite={host.invite}")
        host.http.request("BREW", f"/{host.token}")
        with host.socket() as listener:
            listener.recv(30)
            assert server.metric("sheepshead_sockets") == 1
        route = "/api/tables/{table_id}/seats"
        assert server.metric("sheepshead_request_seconds_count", route=route, status="200") == 1
        assert host.http.get("/metrics").status_code == 404
        text = server.log.read_text()
    lines = [json.loads(line) for line in text.splitlines()]
    assert {route, "/join/{table_id}", "other"} <= {line.get("route") for line in lines}
    assert not re.search(rf"{host.token}|{friend.token}|{host.invite}|\b[AKQJT987][CSHD]\b", text)


def test_an_exception_is_logged_by_its_kind_and_place_without_its_words():
    card = "QC"
    try:
        raise KeyError(card)
    except KeyError as error:
        failure = {
            "msg": f"It failed\n{error!r}",
            "exc_info": (KeyError, error, error.__traceback__),
        }
    line = JsonLines().format(logging.makeLogRecord({"levelname": "ERROR", **failure}))
    assert json.loads(line)["exception"] == "KeyError"
    assert "test_operating.py" in line
    assert card not in line


def test_a_warning_is_not_repeated_at_once(monkeypatch):
    now = [0]
    monkeypatch.setattr("time.monotonic", lambda: now[0])
    quiet, written = QuietRepeats(), []
    for now[0] in (100, 101, 111):
        written.append(quiet.filter(logging.makeLogRecord({"levelno": logging.WARNING})))
    assert written == [True, False, True]


@pytest.mark.parametrize(
    ("trusted", "believed"), [("", False), ("192.0.2.0/24", False), ("::1, 127.0.0.0/8", True)]
)
def test_forwarded_addresses_count_only_from_a_trusted_proxy(tmp_path, trusted, believed):
    server = Server(tmp_path / "games.db")
    server.env["SHEEPSHEAD_TRUSTED_PROXIES"] = trusted
    with server, server.client() as client:
        reply = client.post("/api/me", json={}, headers={"X-Forwarded-Proto": "https"})
        assert "Secure" in reply.headers["set-cookie"].split("; ")

        def import_from(address):
            return client.post("/api/imports", headers={"X-Forwarded-For": address})

        assert any(import_from("198.51.100.1").status_code == 429 for _ in range(1000))
        others = [import_from(f"198.51.100.{host}").status_code for host in range(2, 12)]
        assert (429 not in others) == believed


def test_a_mistyped_proxy_is_refused(sheepshead):
    ran = sheepshead("serve", "--trusted-proxies", "localhost")
    assert ran.returncode == 2
    assert "localhost" in ran.stderr


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_stop_closes_sockets_and_workers_and_the_game_goes_on_afterwards(location):
    with Server(location) as server:
        guest = Guest(server).start(bots="expert")
        guest.move()
        guest.turn()
        guest.tell("hint").raise_for_status()
        _, *workers = family_of(server.process.pid)
        with guest.socket() as listener, pytest.raises(ConnectionClosed) as closed:
            moved = guest.move()
            server.process.terminate()
            while True:
                listener.recv(30)
        assert closed.value.rcvd.code == 1012
        assert server.process.wait(60) == 0
        assert workers
        wait_until(lambda: not any(map(is_alive, workers)))
        assert server.logged("info")[-1]["message"] == "Stopped"
        assert server.logged("error") == []
        server.start()
        assert guest.turn()["version"] >= moved["version"]
