"""The commands of docs/backups.md, run in a temporary folder and as the present user."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

import psycopg
import pytest

from sheepshead.server.store.backups import Backups
from sheepshead.server.store.beside import backup_folder, backups_of
from tests.store.test_transfer import everything_in
from tests.support.backups import dump_of, played_on
from tests.support.postgres import Cluster, programs

PAGE = Path(__file__).parents[2] / "docs/backups.md"
STAND_INS = f"""
umask 022
sheepshead() {{ '{sys.executable}' -m sheepshead "$@"; }}
systemctl() {{ :; }}
runuser() {{ shift 3; "$@"; }}
docker() {{
    [ "$1 $2" = "compose run" ] || return 0
    while [ "$1" != sheepshead ]; do shift; done
    shift
    (export SHEEPSHEAD_DATABASE="$IN_THE_IMAGE"; "$@")
}}
"""


def run_section(heading, folder, **variables):
    script = re.search(rf"# {heading}\n.*?```sh\n(.*?)```", PAGE.read_text(), re.DOTALL)[1]
    script = script.replace("/var/", f"{folder}/").replace("-o sheepshead", f"-o {os.getuid()}")
    script = script.replace("/opt/sheepshead/bin/", "")
    env = os.environ | {name: str(value) for name, value in variables.items()}
    subprocess.run(["sh", "-ec", f"{STAND_INS}\n{script}"], env=env, check=True)


@pytest.fixture
def games(tmp_path):
    return played_on(tmp_path / "lib/sheepshead/sheepshead.db")


@pytest.mark.parametrize(
    "how", ["under systemd", "under compose", "an older one under compose", "a copy under compose"]
)
def test_restoring_sqlite(tmp_path, games, how):
    before = dump_of(games)
    Backups(games, 1, time.time).make_if_due()
    backup = backups_of(games)[0].file
    if "a copy" in how:
        backup = backup_folder(games).rename(tmp_path / "elsewhere") / backup.name
    if "older" in how:
        backup = backup.name
    games.write_text("damaged")
    run_section(f"Restore {how}", tmp_path, backup=backup, IN_THE_IMAGE=f"sqlite:///{games}")
    assert dump_of(games) == before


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
        (backup,) = (tmp_path / "backups/sheepshead").iterdir()
        assert backup.stat().st_mode & 0o777 == 0o600
        with psycopg.connect(f"{url}/sheepshead") as connection:
            connection.execute("TRUNCATE guests CASCADE")
        run_section("Restore PostgreSQL", tmp_path, backup=backup, **env)
        assert everything_in(f"{url}/sheepshead") == before
