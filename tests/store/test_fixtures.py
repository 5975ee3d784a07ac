"""Databases that releases wrote must open whole in every later one. Never rewrite a fixture."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from benchmarks.serving import Server
from sheepshead.store.database import Database
from sheepshead.store.schema import metadata
from tests.web.guest import Guest

FIXTURES = sorted((Path(__file__).parents[1] / "fixtures").glob("*.db"))


def test_there_is_a_fixture():
    assert FIXTURES


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda file: file.name)
def test_a_saved_game_opens_and_plays_on(fixture, tmp_path):
    saved = json.loads(fixture.with_suffix(".json").read_text())
    with Server(Path(shutil.copy(fixture, tmp_path))) as server:
        guest = Guest(server)
        guest.http.cookies.set("sheepshead", saved["cookie"], domain="127.0.0.1")
        guest.path = f"/api/tables/{saved['view']['id']}"
        assert guest.view().items() >= saved["view"].items()
        assert guest.http.get("/api/me").json().items() >= saved["profile"].items()
        hands = guest.http.get(f"{guest.path}/hands").json()
        assert [hand["scores"] for hand in hands] == saved["scores"]
        history = guest.http.get("/api/me/hands").json()[::-1]
        assert [hand["score"] for hand in history] == [scores[0] for scores in saved["scores"]]
        guest.finish_hand()
        assert len(guest.http.get(f"{guest.path}/hands").json()) == len(hands) + 1


def test_the_migrations_build_the_schema(tmp_path):
    with closing(Database(tmp_path / "db")) as database, database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
