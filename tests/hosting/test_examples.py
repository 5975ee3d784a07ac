"""The hosting page's examples, run in a temporary folder and as the present user."""

import ssl

import httpx
import pytest

from tests.hosting.nginx import nginx
from tests.support.guest import wait_until
from tests.support.serving import Server


@pytest.mark.only_with_all
def test_nginx_serves_certbots_challenge_and_redirects_the_rest(tmp_path, server):
    challenge = ".well-known/acme-challenge/token"
    (tmp_path / "webroot" / challenge).parent.mkdir(parents=True)
    (tmp_path / "webroot" / challenge).write_text("proof")
    with nginx(tmp_path, [server, server]) as (plain, _):
        assert httpx.get(f"http://127.0.0.1:{plain}/{challenge}", trust_env=False).text == "proof"
        assert httpx.get(f"http://127.0.0.1:{plain}/learn", trust_env=False).status_code == 301


@pytest.mark.only_with_all
def test_no_log_holds_a_secret_address_even_when_the_server_is_down(tmp_path):
    with (
        Server(tmp_path / "games.db", "--access-log") as server,
        nginx(tmp_path, [server, server]) as (plain, secure),
    ):
        pad = server.client().post("/api/pads", json={"players": list("ABCDE")}).json()["id"]
        trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
        site = f"https://127.0.0.1:{secure}"
        headers = {"Referer": f"{site}/pad/{pad}"}
        with httpx.Client(verify=trust, trust_env=False, headers=headers, timeout=60) as browser:
            addresses = [f"http://127.0.0.1:{plain}/pad/{pad}", f"{site}/pad/{pad}"]
            addresses += [f"{site}/api/pads/{pad}", f"{site}/nothing?pad={pad}"]
            statuses = [browser.get(address).status_code for address in addresses]
            statuses.append(browser.post(addresses[2], content=b" " * 3_000_000).status_code)
            server.kill()
            statuses.append(browser.get(addresses[1]).status_code)
        assert statuses == [301, 200, 200, 404, 413, 502]
        wait_until(lambda: any(" 502 " in log.read_text() for log in tmp_path.glob("*log")))
        logs = [*tmp_path.glob("*log"), server.log]
        assert [log.name for log in logs if pad in log.read_text()] == []
