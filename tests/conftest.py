import gc
import os
from contextlib import closing
from itertools import filterfalse
from unittest.mock import patch

import pytest
from hypothesis import settings

from sheepshead.server.store import sqlite
from sheepshead.server.store.database import Database
from tests.support import commands
from tests.support.clock import MovableClock
from tests.support.databases import ready_made
from tests.support.in_process import InProcessServer
from tests.support.postgres import Cluster
from tests.support.runtime import fetched
from tests.support.serving import Server
from tests.support.sites import KINDS

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="Run the tests marked only_with_all too.")


def pytest_configure(config):
    examples = 100 if config.getoption("--all") else 30
    settings.register_profile(
        "seeded", derandomize=True, deadline=None, database=None, max_examples=examples
    )
    settings.load_profile("seeded")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--all"):
        config.hook.pytest_deselected(items=list(filter(_is_only_with_all, items)))
        items[:] = filterfalse(_is_only_with_all, items)


def pytest_collection_finish():
    """Tests hold thousands of hands, which the garbage collector would keep visiting."""
    gc.freeze()
    gc.set_threshold(100_000)


def _is_only_with_all(item):
    parameters = item.callspec.params.values() if hasattr(item, "callspec") else ()
    on_postgres = "cluster" in item.fixturenames or any(
        isinstance(each, str) and each == "postgres" for each in parameters
    )
    needs_more = on_postgres or "runtime" in item.fixturenames
    return needs_more or bool(item.get_closest_marker("only_with_all"))


@pytest.fixture(scope="session", autouse=True)
def _no_waiting_for_the_disk():
    """A server in a process of its own still waits."""
    with patch.object(sqlite, "_PRAGMAS", (*sqlite._PRAGMAS, "synchronous=OFF")):
        yield


@pytest.fixture(scope="session")
def sized(request):
    """`sized(50, 300)` is the size of a sample: the second with --all, and else the first."""
    return lambda few, many: many if request.config.getoption("--all") else few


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
    """It ends with its file of tests. Its background work would reach what later tests patch."""
    with InProcessServer(location) as running:
        yield running
    assert running.logged("error") == []


@pytest.fixture(scope="module")
def sqlite_server(tmp_path_factory):
    yield from _shared_server(tmp_path_factory.mktemp("server") / "games.db")


@pytest.fixture(scope="module")
def postgres_server(cluster):
    yield from _shared_server(cluster.new_database())


@pytest.fixture
def server(sqlite_server):
    """Shared between a file's tests, each of which is a new guest."""
    return sqlite_server


@pytest.fixture
def own_server(tmp_path):
    """For a test that stops it, harms it or uses up its limits."""
    with InProcessServer(tmp_path / "games.db") as running:
        yield running


@pytest.fixture
def clocked_server(own_server):
    """For a test that moves its `clock`. It must log no error."""
    yield own_server
    assert own_server.logged("error") == []


@pytest.fixture(scope="session")
def runtime():
    """The folder of the real runtime. A test that uses it runs only with --all."""
    return fetched()


@pytest.fixture
def runtime_server(tmp_path, runtime):
    """Like `own_server`, and it offers the game for download."""
    with InProcessServer(tmp_path / "games.db", runtime=runtime) as running:
        yield running


@pytest.fixture
def server_process(tmp_path):
    """For a test that is about processes: a real kill, a signal, the workers."""
    with Server(ready_made(tmp_path / "served.db")) as running:
        yield running


@pytest.fixture
def sheepshead():
    """Runs the command. A test that is about its process uses `commands.in_a_process`."""
    return commands.in_this_process


@pytest.fixture
def clock():
    return MovableClock()


@pytest.fixture
def database(location, clock):
    with closing(Database(ready_made(location), clock)) as opened:
        yield opened
