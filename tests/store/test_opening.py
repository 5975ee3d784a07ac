"""What is refused at the start: an old SQLite, and PostgreSQL elsewhere without TLS."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing

import psycopg
import pytest
from sqlalchemy import text

from sheepshead.server.store.database import Database
from sheepshead.server.store.failures import BadDatabase
from sheepshead.server.store.transfer import back_up
from tests.support.postgres import Cluster

CERTIFY = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=tavern "
    "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
)
SERVICES = """
[far]
host=db.example.org
[checked]
host=db.example.org
sslmode=verify-full
[near]
host=/run/postgresql
"""


def test_sqlite_before_3_35_is_refused_before_any_file_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    plain_words = r"needs SQLite 3\.35 or later, and this Python has 3\.34\.1\."
    with pytest.raises(BadDatabase, match=plain_words):
        Database(tmp_path / "games.db")
    with pytest.raises(BadDatabase, match=plain_words):
        back_up(tmp_path / "games.db", tmp_path / "copy.db")
    assert list(tmp_path.iterdir()) == []
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 35, 0))
    Database(tmp_path / "games.db").close()


@pytest.mark.parametrize(
    ("url", "variables", "sslmode"),
    [
        ("db.example.org/games", {}, "require"),
        ("192.0.2.1/games", {}, "require"),
        ("[2001:db8::1]/games", {}, "require"),
        ("localhost.example.org/games", {}, "require"),
        ("localhost,db.example.org/games", {}, "require"),
        ("/games?host=db.example.org", {}, "require"),
        ("localhost/games?hostaddr=192.0.2.1", {}, "require"),
        ("/games", {"PGHOST": "db.example.org"}, "require"),
        ("localhost/games", {"PGHOSTADDR": "192.0.2.1"}, "require"),
        ("/games?service=far", {}, "require"),
        ("/games", {"PGSERVICE": "far"}, "require"),
        ("db.example.org/games", {"PGSSLMODE": "prefer"}, "require"),
        ("db.example.org/games?sslmode=disable", {}, "disable"),
        ("db.example.org/games?sslmode=verify-full", {}, "verify-full"),
        ("db.example.org/games", {"PGSSLMODE": "verify-full"}, None),
        ("db.example.org/games?sslrootcert=system", {}, None),
        ("/games?service=checked", {}, None),
        ("/games?service=near", {"PGSERVICE": "far"}, None),
        ("/games", {}, None),
        ("localhost/games", {"PGHOST": "db.example.org"}, None),
        ("127.0.0.1,[::1]:5433/games", {}, None),
        ("%2Frun%2Fpostgresql/games", {}, None),
    ],
)
def test_the_driver_is_told_to_require_tls(tmp_path, monkeypatch, url, variables, sslmode):
    told = []

    def note_and_fail(*_, **parameters):
        told.append(parameters.get("sslmode"))
        raise psycopg.OperationalError("Nothing is connected to.")

    monkeypatch.setattr(psycopg, "connect", note_and_fail)
    for name in [name for name in os.environ if name.startswith("PG")]:
        monkeypatch.delenv(name)
    (tmp_path / "services").write_text(SERVICES)
    for name, value in {"PGSERVICEFILE": str(tmp_path / "services"), **variables}.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(BadDatabase):
        Database(f"postgresql://{url}")
    assert told == [sslmode]
    assert os.environ.get("PGSERVICE") == variables.get("PGSERVICE")


@pytest.mark.only_with_all
def test_a_postgres_elsewhere_is_refused_until_it_has_tls():
    def is_encrypted(url):
        with closing(Database(url)) as database, database.reading() as connection:
            return connection.scalar(
                text("SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()")
            )

    with Cluster() as cluster:
        # The system reads this as loopback, and we take it for another machine's name.
        url = cluster.new_database().replace("127.0.0.1", "127.1")
        with pytest.raises(BadDatabase, match=r"needs TLS.*sslmode=disable"):
            Database(url)
        assert not is_encrypted(f"{url}?sslmode=disable")

        cluster.stop()
        data = cluster.folder / "data"
        subprocess.run(CERTIFY.split(), cwd=data, check=True, capture_output=True)
        shutil.chown(data / "privkey.pem", data.owner())
        with (data / "postgresql.conf").open("a") as settings:
            settings.write("ssl=on\nssl_cert_file='fullchain.pem'\nssl_key_file='privkey.pem'\n")
        cluster.start()
        assert is_encrypted(url)
