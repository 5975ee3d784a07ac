"""The game behind the real Caddy, on the file that we ship."""

import json
import os
import socket
import subprocess
from contextlib import suppress

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.caddy import CADDYFILE, SITE, Caddy, has_ipv6
from tests.support.guest import Guest, wait_until
from tests.support.serving import Server

pytestmark = pytest.mark.only_with_all
COOKIE = "__Host-sheepshead"
VISITOR = "127.0.0.77"


@pytest.fixture
def game(tmp_path):
    with Server(tmp_path / "games.db", "--trusted-proxies", "127.0.0.1", "--access-log") as server:
        yield server


@pytest.fixture
def caddy(tmp_path, game):
    with Caddy(tmp_path, [game]) as proxy:
        yield proxy


def socket_of(guest, caddy, address="127.0.0.1"):
    return connect(
        f"wss://{SITE}:{caddy.port}{guest.path}/events",
        sock=caddy.connect(address),
        ssl=caddy.trust(),
        origin=caddy.url,
        additional_headers={"Cookie": f"{COOKIE}={guest.http.cookies[COOKIE]}"},
        open_timeout=60,
    )


def hear_up_to(version, events):
    while json.loads(events.recv(60))["view"]["version"] < version:
        pass


def send_raw(caddy, request):
    with caddy.trust().wrap_socket(caddy.connect(VISITOR), server_hostname=SITE) as line:
        line.sendall(request.encode())


@pytest.mark.parametrize("address", ["127.0.0.1", "::1"])
def test_a_game_over_https_has_a_secure_cookie_and_a_socket(caddy, address):
    if address == "::1" and not has_ipv6():
        pytest.skip("This machine has no IPv6.")
    # Not every machine gives localhost an IPv6 address.
    host = "[::1]" if address == "::1" else address
    request = f"GET /api/me HTTP/1.0\r\nHost: {SITE}\r\n\r\n".encode()
    with caddy.trust().wrap_socket(caddy.connect(address), server_hostname=SITE) as line:
        line.sendall(request)
        reply = line.makefile().read().lower()
    assert "sheepshead-build: " in reply
    assert "strict-transport-security: max-age=" in reply

    plain = f"http://{host}:{caddy.plain_port}/learn?a=b"
    redirect = httpx.get(plain, headers={"Host": SITE}, trust_env=False, timeout=60)
    assert redirect.headers["location"] == f"https://{SITE}/learn?a=b"

    guest = Guest(caddy).start()
    assert [(each.name, each.secure) for each in guest.http.cookies.jar] == [(COOKIE, True)]
    with socket_of(guest, caddy, address) as events:
        hear_up_to(guest.move()["version"], events)


def test_each_visitor_has_their_own_limits_whatever_they_claim(caddy):
    def refused(client, claim):
        headers = {"X-Forwarded-For": f"198.51.100.{claim % 250}"}
        return client.post("/api/imports", headers=headers).status_code == 429

    with caddy.client(VISITOR) as one, caddy.client("127.0.0.78") as another:
        assert any(refused(one, claim) for claim in range(1000))
        assert not any(refused(another, claim) for claim in range(10))


def test_no_log_holds_a_secret_or_a_visitors_address_even_with_the_game_down(caddy, game):
    with caddy.client(VISITOR) as browser:
        pad = browser.post("/api/pads", json={"players": list("ABCDE")}).json()["id"]
        token, browser.headers["Referer"] = browser.cookies[COOKIE], f"{caddy.url}/pad/{pad}"
        plain = f"http://{SITE}:{caddy.plain_port}"
        addresses = [f"{plain}/pad/{pad}", f"{plain}/.well-known/acme-challenge/{pad}"]
        addresses += [f"/pad/{pad}", f"/api/pads/{pad}", f"/nothing?pad={pad}"]
        statuses = [browser.get(address).status_code for address in addresses]
        statuses.append(browser.post(f"/api/pads/{pad}", content=b" " * 20_000).status_code)
        assert statuses == [308, 308, 200, 200, 404, 413]

        # A phone that loses its signal partway, and a caller that does not speak TLS.
        send_raw(caddy, f"POST /pad/{pad} HTTP/1.1\r\nHost: {SITE}\r\nContent-Length: 9\r\n\r\n1")
        with caddy.connect(VISITOR) as line, suppress(ConnectionError):
            line.sendall(f"GET /pad/{pad} HTTP/1.0\r\n\r\n".encode())
            line.recv(100)

        with socket.socket() as holder:
            game.kill()
            # So that no other test's server takes the port.
            holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            holder.bind(("127.0.0.1", game.port))
            assert browser.get(f"/pad/{pad}?pad={pad}").status_code in (502, 503)
    wait_until(lambda: '"status":50' in caddy.log.read_text())
    caddy.stop()
    logs = caddy.log.read_text() + game.log.read_text()
    assert [secret for secret in (pad, token, VISITOR) if secret in logs] == []


def test_a_restart_closes_sockets_and_the_game_goes_on(caddy):
    guest = Guest(caddy).start()
    with socket_of(guest, caddy) as events:
        hear_up_to(guest.turn()["version"], events)
        caddy.stop()
        with pytest.raises(ConnectionClosed):
            events.recv(60)
    assert caddy.process.returncode == 0
    caddy.start()
    with socket_of(guest, caddy) as events:
        hear_up_to(guest.move()["version"], events)


def test_with_one_of_two_servers_down_every_request_is_answered(tmp_path, game):
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        down = Server(tmp_path / "never.db")
        down.port = holder.getsockname()[1]
        with Caddy(tmp_path, [down, game]) as caddy, caddy.client() as client:
            # The first check has been acted on once the second is logged.
            wait_until(lambda: caddy.log.read_text().count(f'"host":"127.0.0.1:{down.port}"') > 1)
            for number in range(20):
                reply = client.post("/api/me", json={"name": f"Ann {number}"})
                assert reply.raise_for_status().json()["name"] == f"Ann {number}"


def test_the_file_as_shipped_needs_only_a_name_and_times_out_slow_headers_on_every_port(tmp_path):
    env = {"PATH": os.environ["PATH"], "HOME": tmp_path, "SHEEPSHEAD_SITE": "cards.example.org"}
    adapted = subprocess.check_output(["caddy", "adapt", "--config", CADDYFILE], env=env, text=True)
    servers = json.loads(adapted)["apps"]["http"]["servers"].values()
    timeouts = {port: each["read_header_timeout"] for each in servers for port in each["listen"]}
    assert timeouts == {":80": 15e9, ":443": 15e9}
    assert '"upstreams":[{"dial":"127.0.0.1:6120"}]' in adapted
