"""The hosting page's examples, run in a temporary folder and as the present user."""

import os
import re
import shutil
import ssl
import subprocess
import sys
from pathlib import Path

import httpx
import psycopg
import pytest

from tests.hosting.nginx import nginx
from tests.store.test_transfer import everything_in
from tests.support.guest import wait_until
from tests.support.postgres import Cluster, programs
from tests.support.serving import Server

ROOT = Path(__file__).parents[2]
STAND_INS = 'umask 022; systemctl() { :; }; runuser() { shift 3; "$@"; }'


def run_section(heading, folder, **variables):
    page = (ROOT / "docs/hosting.md").read_text()
    script = re.search(rf"# {heading}\n.*?```sh\n(.*?)```", page, re.DOTALL)[1]
    script = script.replace("/var/", f"{folder}/").replace("-o sheepshead", f"-o {os.getuid()}")
    script = script.replace("/opt/sheepshead/bin/sheepshead", f"{sys.executable} -m sheepshead")
    env = os.environ | {name: str(value) for name, value in variables.items()}
    subprocess.run(["sh", "-ec", f"{STAND_INS}\n{script}"], env=env, check=True)


def private_backup_in(folder):
    (backup,) = (folder / "backups/sheepshead").iterdir()
    assert backup.stat().st_mode & 0o777 == 0o600
    return backup


@pytest.fixture
def games(tmp_path):
    (tmp_path / "lib/sheepshead").mkdir(parents=True)
    return shutil.copy(ROOT / "tests/fixtures/v3.db", tmp_path / "lib/sheepshead/sheepshead.db")


def test_backing_up_and_restoring_sqlite(tmp_path, games):
    before = everything_in(games)
    run_section("Back up SQLite", tmp_path)
    games.write_text("damaged")
    run_section("Restore SQLite", tmp_path, backup=private_backup_in(tmp_path))
    assert everything_in(games) == before


@pytest.mark.only_with_all
def test_backing_up_and_restoring_postgresql(tmp_path, games, sheepshead):
    with Cluster() as cluster:
        url = f"postgresql://sheepshead@127.0.0.1:{cluster.port}"
        with psycopg.connect(f"{url}/postgres", autocommit=True) as connection:
            connection.execute("CREATE DATABASE sheepshead")
        assert sheepshead("copy", games, f"{url}/sheepshead").returncode == 0
        before = everything_in(f"{url}/sheepshead")
        env = {"PGHOST": "127.0.0.1", "PGPORT": cluster.port, "PGUSER": "sheepshead"}
        env |= {"PGDATABASE": "postgres", "PATH": f"{programs()}:{os.environ['PATH']}"}
        run_section("Back up PostgreSQL", tmp_path, **env)
        with psycopg.connect(f"{url}/sheepshead") as connection:
            connection.execute("TRUNCATE guests CASCADE")
        run_section("Restore PostgreSQL", tmp_path, backup=private_backup_in(tmp_path), **env)
        assert everything_in(f"{url}/sheepshead") == before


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
