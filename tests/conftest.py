import os
import subprocess
import sys
from contextlib import closing

import pytest
from hypothesis import settings

from benchmarks.serving import Server
from sheepshead.store.database import Database

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared between tests, each of which is a new guest."""
    with Server(tmp_path_factory.mktemp("server") / "games.db") as running:
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.fixture
def own_server(tmp_path):
    """For a test that stops it."""
    with Server(tmp_path / "games.db") as running:
        yield running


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
def database(tmp_path):
    with closing(Database(tmp_path / "games.db")) as opened:
        yield opened
