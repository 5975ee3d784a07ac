"""Databases that releases wrote must open whole in every later one. Never rewrite a fixture."""

import hashlib
import json
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from sheepshead.server import store
from sheepshead.server.store.schema import metadata
from tests.support.authenticator import Authenticator
from tests.support.guest import Guest
from tests.support.in_process import InProcessServer
from tests.support.party import finish_hand

FIXTURES = sorted(
    (Path(__file__).parents[1] / "fixtures").glob("*.db"), key=lambda file: int(file.stem[1:])
)


def returning(server, saved):
    guest = Guest(server)
    guest.http.cookies.set("sheepshead", saved["cookie"], domain="127.0.0.1")
    guest.path = f"/api/tables/{saved['view']['id']}"
    assert guest.view().items() >= saved["view"].items()
    return guest


def is_within(then, now):
    """Fields may have been added since."""
    if isinstance(then, dict):
        return all(is_within(then[name], now[name]) for name in then)
    if isinstance(then, list):
        return all(is_within(*pair) for pair in zip(then, now, strict=True))
    return then == now


def test_there_is_a_fixture_for_each_migration():
    migrations = Path(store.__file__).parent.glob("migrations/versions/v*.py")
    assert {file.stem for file in FIXTURES} == {file.name.split("_")[0] for file in migrations}


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda file: file.name)
def test_a_saved_game_opens_and_plays_on(fixture, location, tmp_path, sheepshead):
    saved = json.loads(fixture.with_suffix(".json").read_text())
    file = Path(shutil.copy(fixture, tmp_path / "games.db"))
    if location != file:
        assert sheepshead("copy", file, location).returncode == 0
        assert file.read_bytes() == fixture.read_bytes()
    with InProcessServer(location) as server:
        guest = returning(server, saved)
        assert guest.http.get("/api/me").json().items() >= saved["profile"].items()
        hands = guest.http.get(f"{guest.path}/hands").json()
        assert [hand["scores"] for hand in hands] == saved["scores"]
        history = guest.http.get("/api/me/hands").json()[::-1]
        assert [hand["score"] for hand in history] == [scores[0] for scores in saved["scores"]]
        guest.finish_hand()
        assert len(guest.http.get(f"{guest.path}/hands").json()) == len(hands) + 1
        if seed := saved.get("passkey"):
            assert Authenticator(seed).open(Guest(server)).json()["name"] == "Zoë"
        for other in saved.get("other_sizes", ()):
            assert returning(server, other).finish_hand()["hands_played"] > 1
        if club := saved.get("club"):
            member = Guest(server)
            member.http.cookies.set("sheepshead", club["cookie"], domain="127.0.0.1")
            for path, reply in club["replies"].items():
                assert is_within(reply, member.http.get(path).json())
            (listed,) = member.http.get("/api/clubs").json()
            founder = member.http.get(f"/api/clubs/{listed['id']}").json()["members"][0]
            assert (founder["name"], founder["runs"]) == ("Ann", True)
        if regular := saved.get("regular"):
            player = returning(server, regular)
            for path, reply in regular["replies"].items():
                assert is_within(reply, player.http.get(path).json())
            assert player.finish_game()["hands_played"] == 5
        if blocker := saved.get("blocker"):
            with server.client() as http:
                http.cookies.set("sheepshead", blocker["cookie"], domain="127.0.0.1")
                blocks = http.get("/api/me/blocks").json()
            assert [block["name"] for block in blocks] == blocker["blocked"]
        if device := saved.get("device"):
            with server.client() as http:
                http.cookies.set("sheepshead", device.pop("cookie"), domain="127.0.0.1")
                receipts = http.post("/api/me/device-hands", json=device).json()
                assert [each["outcome"] for each in receipts] == ["repeat", "repeat", "counted"]
                assert http.get("/api/me/statistics").json()["all"]["games"] == 1
        if party := [returning(server, friend) for friend in saved.get("friends", ())]:
            assert (
                finish_hand(party)["deal"]["proof"]["hash"]
                == saved["friends"][0]["view"]["deal_hash"]
            )


def test_the_migrations_build_the_schema(database):
    with database.writing() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_replies_that_version_6_stored_lose_other_peoples_names_and_still_answer(tmp_path):
    file = Path(shutil.copy(FIXTURES[5], tmp_path / "games.db"))
    saved = json.loads(FIXTURES[5].with_suffix(".json").read_text())["club"]
    pad = next(reply for path, reply in saved["replies"].items() if "/pads/" in path)
    talk = {"version": 9, "friends": {"people": [{"name": "Ann"}]}}
    with closing(sqlite3.connect(file)) as connection, connection:
        query = "SELECT id FROM guests WHERE token_hash = ?"
        (guest_id,) = connection.execute(query, [digest(saved["cookie"])]).fetchone()
        for key, reply in (("/api/pads one", pad), ("talk", talk)):
            row = [guest_id, digest(key), json.dumps(reply), time.time()]
            connection.execute("INSERT INTO replies VALUES (?, ?, ?, ?)", row)
    with InProcessServer(file) as server, server.client() as http:
        http.cookies.set("sheepshead", saved["cookie"], domain="127.0.0.1")
        body, key = {"players": pad["players"]}, {"Idempotency-Key": "one"}
        assert http.post("/api/pads", json=body, headers=key).json()["id"] == pad["id"]
    with closing(sqlite3.connect(file)) as connection:
        assert "Ann" not in str(connection.execute("SELECT reply FROM replies").fetchall())


def digest(text):
    return hashlib.sha256(text.encode()).hexdigest()
