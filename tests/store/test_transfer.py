import gzip
import shutil
import threading
from contextlib import closing

import pytest
from sqlalchemy import Column, Integer, MetaData, Table

from sheepshead.server.store import schema, transfer
from sheepshead.server.store.database import Database
from sheepshead.server.store.schema import metadata
from tests.store.test_fixtures import FIXTURES
from tests.support.backups import run_sql
from tests.support.guest import Guest
from tests.support.in_process import InProcessServer


def refusal(ran):
    assert (ran.returncode, ran.stderr.count("\n")) == (2, 1), ran.stderr
    return ran.stderr


def everything_in(location):
    with closing(Database(location)) as database, database.reading() as connection:
        return {
            name: connection.execute(table.select().order_by(*table.primary_key)).all()
            for name, table in metadata.tables.items()
        }


def test_a_backup_taken_during_play_has_every_earlier_move(own_server, sheepshead, tmp_path):
    guest, stop = Guest(own_server).start(length={"hands": 100}), threading.Event()
    guest.finish_hand()
    before = guest.move()

    def play():
        while not stop.is_set():
            guest.move()

    player = threading.Thread(target=play)
    player.start()
    ran = sheepshead(
        "backup", tmp_path / "copy.db", "--database", f"sqlite:///{own_server.database}"
    )
    stop.set()
    player.join()
    assert ran.returncode == 0, ran.stderr
    with InProcessServer(tmp_path / "copy.db") as restored:
        assert guest.at(restored).view()["version"] >= before["version"]
        assert guest.at(restored).finish_hand()["hands_played"] >= 2


@pytest.mark.parametrize(
    ("source", "target", "cause"),
    [
        ("games.db", "games.db", "already exists"),
        ("games.db", "letter.txt", "already exists"),
        ("games.db", "nowhere/copy.db", "Cannot write"),
        ("missing.db", "copy.db", "There is no database"),
        ("letter.txt", "copy.db", "not a database"),
    ],
)
def test_a_refused_backup_leaves_nothing(sheepshead, tmp_path, source, target, cause):
    shutil.copy(FIXTURES[0], tmp_path / "games.db")
    (tmp_path / "letter.txt").write_text("Dear Marge, " * 100)
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    env = {"SHEEPSHEAD_DATABASE": f"sqlite:///{tmp_path / source}"}
    assert cause in refusal(sheepshead("backup", tmp_path / target, env=env))
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_a_copy_has_every_row_and_is_made_only_once(cluster, sheepshead, tmp_path):
    file, url = tmp_path / "games.db", cluster.new_database()
    shutil.copy(FIXTURES[-1], file)
    ((guests,),) = run_sql(file, "SELECT count(*) FROM guests")
    assert f"Guests: {guests}." in sheepshead("copy", f"sqlite:///{file}", url).stdout
    assert "already holds players" in refusal(sheepshead("copy", file, url))
    assert everything_in(url) == everything_in(file)


def test_a_file_that_is_being_served_is_not_copied(cluster, server_process, sheepshead):
    assert "Stop it first" in refusal(
        sheepshead("copy", server_process.database, cluster.new_database())
    )


@pytest.mark.parametrize(
    ("ending", "cause"), [("@127.0.0.1:{}/missing", "does not exist"), ("%zz@[/", "cannot be read")]
)
def test_a_bad_address_is_refused_without_its_password(cluster, sheepshead, ending, cause):
    url = "postgresql://sheepshead:schmear" + ending.format(cluster.port)
    said = refusal(sheepshead("serve", "--port", 0, "--database", url))
    assert cause in said
    assert "schmear" not in said


@pytest.mark.parametrize("location", ["postgres"], indirect=True)
def test_rows_that_the_database_numbers_go_on_from_the_last_one_copied(
    location, tmp_path, monkeypatch
):
    notes = Table("trial", MetaData(), Column("id", Integer, primary_key=True))
    for each in metadata.tables.values():
        each.to_metadata(notes.metadata)
    monkeypatch.setattr(schema, "metadata", notes.metadata)
    file = tmp_path / "games.db"
    for where in (file, location):
        with closing(Database(where)) as database, database.writing() as connection:
            notes.create(connection)
            if where == file:
                connection.execute(notes.insert(), [{"id": 1}, {"id": 7}])
    transfer.copy(file, location, lambda done, total: None)
    with closing(Database(location)) as database, database.writing() as connection:
        assert connection.scalar(notes.insert().returning(notes.c.id)) == 8


def test_a_packed_backup_is_not_called_damaged(sheepshead, tmp_path):
    (tmp_path / "games.db.gz").write_bytes(gzip.compress(b"SQLite format 3"))
    ran = sheepshead("copy", tmp_path / "games.db.gz", "postgresql:///unused")
    assert "unpack it first" in refusal(ran)
