"""Only their owner can read a database's files, whichever release made them."""

import os
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from sheepshead.server.store.database import Database
from sheepshead.server.store.failures import BadDatabase
from sheepshead.server.store.transfer import back_up
from tests.support.guest import Guest
from tests.support.serving import Server

FIXTURES = Path(__file__).parents[1] / "fixtures"
PRIVATE = {f"games.db{suffix}": 0o600 for suffix in ("", "-wal", "-shm", ".lock", ".address")}


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def mode_of(path):
    return path.stat().st_mode & 0o777


def modes_in(folder):
    return {file.name: mode_of(file) for file in folder.iterdir()}


def test_a_new_database_and_its_new_folder_are_private(tmp_path):
    with Server(tmp_path / "new/games.db", cold=True) as server:
        Guest(server).start()
        assert modes_in(tmp_path / "new") == PRIVATE
        assert mode_of(tmp_path / "new") == 0o700


@pytest.mark.parametrize(("folder", "mode"), [("sheepshead", 0o700), ("shared", 0o755)])
def test_readable_files_are_made_private_and_so_is_only_our_own_folder(tmp_path, folder, mode):
    (tmp_path / folder).mkdir()
    server = Server(tmp_path / folder / "games.db")
    server.env["XDG_DATA_HOME"] = str(tmp_path)
    with server:
        guest = Guest(server).start()
        view = guest.turn()
        server.kill()
        (tmp_path / folder).chmod(0o755)
        for name in PRIVATE:
            (tmp_path / folder / name).chmod(0o644)
        server.start()
        assert (modes_in(tmp_path / folder), mode_of(tmp_path / folder)) == (PRIVATE, mode)
        assert guest.view() == view


def test_a_file_that_is_not_ours_keeps_its_permissions(tmp_path):
    (tmp_path / "letter.txt").write_text("Dear Marge, " * 100)
    with pytest.raises(BadDatabase):
        Database(tmp_path / "letter.txt")
    assert modes_in(tmp_path) == {"letter.txt": 0o644}


def test_files_that_cannot_be_made_private_still_open_with_a_warning(tmp_path, monkeypatch, caplog):
    def refuse(*_):
        raise PermissionError(1, "Operation not permitted")

    file = shutil.copyfile(FIXTURES / "v6.db", tmp_path / "games.db")
    monkeypatch.setattr(Path, "chmod", refuse)
    with closing(Database(file)) as database:
        database.check()
    assert f"{file} cannot be made private: Operation not permitted." in caplog.messages


@pytest.mark.parametrize(("fixture", "clubs"), [("v1", 0), ("v6", 1)])
def test_a_backup_is_private_and_says_what_it_holds(tmp_path, sheepshead, fixture, clubs):
    (tmp_path / "sheepshead").mkdir()
    file = shutil.copyfile(FIXTURES / f"{fixture}.db", tmp_path / "sheepshead/sheepshead.db")
    with closing(sqlite3.connect(file)) as connection, connection:
        at = datetime(2099, 3, 4, 5, 6, tzinfo=UTC).timestamp()
        connection.execute("UPDATE entries SET at = ? WHERE version = 1", [at])
        hands = len(connection.execute("SELECT * FROM hands").fetchall())
    env = {"XDG_DATA_HOME": str(tmp_path), "SHEEPSHEAD_DATABASE": ""}
    unnamed = sheepshead("backup", tmp_path / "one.db", env=env).stdout
    named = sheepshead("backup", tmp_path / "two.db", "--database", f"sqlite:///{file}").stdout
    for said in (unnamed, named):
        assert f"Backed up {file} to" in said
        assert f"Hands: {hands}. Clubs: {clubs}." in said
        assert "2099-03-04 05:06 UTC" in said
    assert ("--database" in unnamed, "--database" in named) == (True, False)
    assert mode_of(tmp_path / "one.db") == 0o600


def test_a_backup_of_an_unused_database_says_so(tmp_path):
    Database(tmp_path / "games.db").close()
    assert str(back_up(tmp_path / "games.db", tmp_path / "copy.db")) == (
        "Guests: 0. Tables: 0. Hands: 0. Clubs: 0. Score pads: 0. Last played at a table: never."
    )
