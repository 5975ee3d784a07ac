"""`sheepshead restore`."""

import gzip
import io
import os
import re
import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

import pytest

from sheepshead.server.store.backups import DAY, Backups
from sheepshead.server.store.beside import backup_folder, backups_of, refuse_a_lost_database
from sheepshead.server.store.failures import BadDatabase
from sheepshead.server.store.restoring import restore
from sheepshead.server.store.sqlite import server_lock
from tests.store.test_transfer import refusal
from tests.support.backups import cut_a_row, dump_of, played_on, run_sql, scribble_on

NOON = datetime(2031, 3, 4, 12, tzinfo=UTC).timestamp()


def backed_up(file):
    """With two backups, and then a change that is only in the -wal file, as after a kill."""
    played_on(file)
    for day, name in enumerate(["Older", "Newer"]):
        run_sql(file, f"UPDATE guests SET name = '{name}'")
        Backups(file, 3, lambda day=day: NOON + day * DAY).make_if_due()
    live = shutil.copy(file, file.with_name("live"))
    with closing(sqlite3.connect(live, isolation_level=None)) as connection:
        connection.executescript("PRAGMA journal_mode=WAL; UPDATE guests SET name = 'Latest'")
        for suffix in ("", "-wal", "-shm"):
            shutil.copy(f"{live}{suffix}", f"{file}{suffix}")
    live.unlink()
    return file


@pytest.fixture
def file(tmp_path):
    return backed_up(tmp_path / "data/games.db")


@pytest.fixture
def run(file, sheepshead):
    return lambda *more: sheepshead("restore", *more, "--database", f"sqlite:///{file}")


def name_in(file):
    ((name,),) = run_sql(file, "SELECT DISTINCT name FROM guests")
    return name


def names_replaced(file):
    return sorted(map(name_in, file.parent.glob("games.db.replaced-*/games.db")))


def test_it_takes_the_newest_and_says_what_from_when_and_where_the_old_one_went(file, run):
    said = run().stdout
    (folder,) = file.parent.glob("*.replaced-*")
    assert f"Restored {file} from {backups_of(file)[-1].file}, made 2031-03-05 12:00 UTC" in said
    assert "Guests: " in said
    assert str(folder) in said
    assert re.fullmatch(r"games\.db\.replaced-\d{4}-\d\d-\d\d-\d{4}", folder.name)
    assert {each.name for each in folder.iterdir()} == {"games.db", "games.db-wal", "games.db-shm"}
    assert [each.stat().st_mode & 0o777 for each in (file, folder)] == [0o600, 0o700]
    assert name_in(file) == "Newer"


def test_each_restore_keeps_what_it_replaces_and_can_be_undone(file, run):
    (first,) = restore(file).replaced
    assert run(backups_of(file)[0].file).returncode == 0
    assert name_in(file) == "Older"
    assert run(first / "games.db").returncode == 0
    assert (name_in(file), names_replaced(file)) == ("Latest", ["Latest", "Newer", "Older"])


def test_it_can_be_cut_off_at_any_step(tmp_path, monkeypatch):
    rename = Path.rename

    def die_at(step):
        steps = count()

        def rename_or_die(path, target):
            if next(steps) == step:
                raise SystemExit
            return rename(path, target)

        return rename_or_die

    for step in count():
        file = backed_up(tmp_path / str(step) / "games.db")
        with monkeypatch.context() as killed, suppress(SystemExit):
            killed.setattr(Path, "rename", die_at(step))
            restore(file)
            break
        with pytest.raises(BadDatabase, match="cut off"):
            refuse_a_lost_database(file)
        restore(file)
        refuse_a_lost_database(file)
        assert (name_in(file), names_replaced(file)[0]) == ("Newer", "Latest")
    assert step == 5


def from_a_later_release(file):
    run_sql(file, "UPDATE alembic_version SET version_num = '999'")


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (scribble_on, "Name another, such as"),
        (cut_a_row, "a row of entries cannot be read"),
        (lambda file: file.write_text("Dear Marge, " * 100), "not a database"),
        (lambda file: file.write_text(""), "is empty. Name another"),
        (lambda file: file.write_bytes(gzip.compress(file.read_bytes())), "unpack it first"),
        (from_a_later_release, "newer Sheepshead"),
    ],
    ids=["a page", "a row", "a letter", "nothing", "packed", "later"],
)
def test_a_bad_backup_changes_nothing(file, run, harm, cause):
    harm(backups_of(file)[-1].file)
    assert cause in refusal(run())
    assert (name_in(file), names_replaced(file)) == ("Latest", [])


def test_other_refusals(file, run, sheepshead, tmp_path):
    with server_lock(file):
        assert "Stop it first" in refusal(run())
    assert "no backup at" in refusal(run(tmp_path / "missing.db"))
    assert "pg_restore" in refusal(sheepshead("restore", "--database", "postgresql:///games"))
    env = {"XDG_DATA_HOME": str(tmp_path), "HOME": str(tmp_path), "SHEEPSHEAD_DATABASE": ""}
    assert "give --database" in refusal(sheepshead("restore", env=env))
    assert (name_in(file), names_replaced(file)) == ("Latest", [])


@pytest.mark.parametrize(("later_by", "name"), [(60, "Rescued"), (-60, "Newer")])
def test_a_rescue_is_taken_if_it_is_newer_and_is_then_put_away(file, later_by, name):
    file.unlink()
    Path(f"{file}.rescued").write_text("an earlier rescue")
    rescue = played_on(Path(f"{file}.rescued-2"))
    run_sql(rescue, "UPDATE guests SET name = 'Rescued'")
    os.utime(rescue, (backups_of(file)[-1].file.stat().st_mtime + later_by,) * 2)
    (folder,) = restore(file).replaced
    assert name_in(file) == name
    assert (len(list(folder.glob("*.rescued*"))), list(file.parent.glob("*.rescued*"))) == (2, [])


def test_a_new_machine_is_restored_from_standard_input(file, tmp_path):
    backup, new = backups_of(file)[0].file, tmp_path / "new/games.db"
    assert restore(new, io.BytesIO(backup.read_bytes())).replaced == []
    assert dump_of(new) == dump_of(backup)
    assert {each.name for each in new.parent.iterdir()} <= {"games.db", "games.db.lock"}


def test_another_sites_games_are_not_taken_for_damage_once_restored(file, tmp_path):
    restore(file, played_on(tmp_path / "other.db", "v6"))
    backups = Backups(file, 3, lambda: NOON + DAY)
    backups.make_if_due()
    assert backups.trouble is None
    assert [each.occasion for each in backups_of(file)] == [None, None, "after-restore"]


def test_all_that_root_makes_goes_to_the_servers_user(file, monkeypatch):
    """Only root can really give a file away, so for anyone else the giving is just noted."""
    owner, given = os.geteuid() or 10001, {}
    os.chown(backup_folder(file), owner, -1)
    before = {each.stat().st_ino for each in file.parent.rglob("*")}
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    monkeypatch.setattr(
        os, "chown", lambda path, user, *_, **__: given.update({path.stat().st_ino: user})
    )
    restore(file)
    made = {each.stat().st_ino for each in file.parent.rglob("*")} - before
    assert file.stat().st_ino in made
    assert {given.get(each) for each in made} == {owner}


def test_a_backups_bare_name_will_do_and_a_wrong_one_gets_the_choices(file, run):
    older, newer = (each.file.name for each in backups_of(file))
    assert f"{newer}, {older}" in refusal(run("0001.db"))
    assert "made 2031-03-04 12:00 UTC" in run(older).stdout
    assert name_in(file) == "Older"


def test_a_refusal_of_standard_input_names_no_file_of_ours(file, tmp_path):
    run_sql(tmp_path / "recipes.db", "CREATE TABLE recipes (name)")
    others = (tmp_path / "recipes.db").read_bytes()
    for given, fault in [(b"", "empty"), (others, "not a Sheepshead database")]:
        with pytest.raises(BadDatabase, match=rf"standard input is {fault}\.$"):
            restore(file, io.BytesIO(given))
