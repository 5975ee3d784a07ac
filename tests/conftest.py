import os
import subprocess
import sys
from contextlib import closing

import pytest
from hypothesis import settings

import sheepshead.features.installed
from sheepshead.server.store.database import Database
from tests.support.clock import Clock
from tests.support.postgres import Cluster
from tests.support.serving import Server
from tests.support.sites import KINDS

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def cluster():
    with Cluster() as running:
        yield running


@pytest.fixture(params=KINDS)
def location(request, tmp_path):
    """A new database. A test that uses it runs on each kind."""
    if request.param == "sqlite":
        return tmp_path / "games.db"
    return request.getfixturevalue("cluster").new_database()


def _shared_server(location):
    with Server(location) as running:
        yield running
    assert running.logged("error") == []


@pytest.fixture(scope="session")
def sqlite_server(tmp_path_factory):
    yield from _shared_server(tmp_path_factory.mktemp("server") / "games.db")


@pytest.fixture(scope="session")
def postgres_server(cluster):
    yield from _shared_server(cluster.new_database())


@pytest.fixture
def server(sqlite_server):
    """Shared between tests, each of which is a new guest."""
    return sqlite_server


@pytest.fixture
def own_server(tmp_path):
    """For a test that stops it."""
    with Server(tmp_path / "games.db") as running:
        yield running


@pytest.fixture
def clocked_server(tmp_path):
    """Its `clock` can be moved."""
    server = Server(tmp_path / "games.db")
    server.clock = Clock(tmp_path / "clock", server.env)
    with server:
        yield server
    assert server.logged("error") == []


@pytest.fixture
def sheepshead():
    def run(*arguments, stdin="", env=None):
        return subprocess.run(
            [sys.executable, "-m", "sheepshead", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            env={**os.environ, "PYTHONUTF8": "1", **(env or {})},
            timeout=300,
        )

    return run


@pytest.fixture
def database(location):
    with closing(Database(location)) as opened:
        yield opened
