"""The backups that a server makes by itself."""

import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from functools import partial
from types import SimpleNamespace

import pytest

from sheepshead.game.failures import Unavailable
from sheepshead.server.guests.directory import Directory
from sheepshead.server.store import database as opening
from sheepshead.server.store import snapshots, sqlite, upkeep
from sheepshead.server.store.backups import DAY, SPARE_BYTES, Backups
from sheepshead.server.store.beside import backup_folder, backups_of
from sheepshead.server.store.database import Database
from sheepshead.server.store.failures import BadDatabase
from sheepshead.server.store.restoring import restore
from tests.support.backups import (
    FIXTURES,
    cut_a_row,
    dump_of,
    numbers_of_backups,
    played_on,
    run_sql,
    scribble_on,
)
from tests.support.databases import ready_made

NOON = datetime(2031, 3, 4, 12, tzinfo=UTC).timestamp()


@pytest.fixture
def file(tmp_path):
    return played_on(tmp_path / "games.db")


@pytest.fixture
def disk(monkeypatch):
    usage = SimpleNamespace(free=10 * SPARE_BYTES)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    return usage


def start_on(file, *days):
    """A server that keeps three starts on each of those days. Gives the last one's trouble."""
    for day in days:
        backups = Backups(file, 3, lambda day=day: NOON + day * DAY)
        backups.make_if_due()
    return backups.trouble


def test_one_is_made_a_day_however_often_it_starts_and_the_newest_are_kept(file):
    assert start_on(file, 0, 0, 0.5, 0.99) is None
    (first,) = backups_of(file)
    assert (first.file.name, dump_of(first.file)) == ("0001-2031-03-04-1200.db", dump_of(file))
    modes = [each.stat().st_mode & 0o777 for each in (first.file, first.file.parent)]
    assert modes == [0o600, 0o700]
    (backup_folder(file) / "mine.db").touch()
    start_on(file, 1, 2, 3, 40)
    assert numbers_of_backups(file) == [3, 4, 5]
    assert (backup_folder(file) / "mine.db").exists()


def test_a_database_that_nobody_has_used_gets_none(tmp_path):
    assert start_on(ready_made(tmp_path / "games.db"), 0) is None
    assert [each.name for each in tmp_path.iterdir()] == ["games.db"]


def test_backups_go_on_when_the_clock_is_set_back(file):
    start_on(file, 0, 1, 2, -400, -399.5, -399)
    assert numbers_of_backups(file) == [3, 4, 5]


def test_a_clock_that_is_wrong_at_every_boot_pushes_out_no_more_than_one(file):
    start_on(file, 0, 1, *[-9000, 2] * 5)
    assert numbers_of_backups(file) == [2, 11, 12]


def empty_it(file):
    run_sql(file, "DELETE FROM guests")


def swap_it_for_another(file):
    played_on(file, "v6")


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (scribble_on, "damaged: "),
        (partial(scribble_on, name="sqlite_autoindex_entries_1"), "damaged: "),
        (cut_a_row, "a row of entries cannot be read"),
        (empty_it, "guests are missing"),
        (swap_it_for_another, "guests are missing"),
    ],
    ids=["a page", "an index", "a row", "emptied", "swapped"],
)
def test_damage_keeps_the_good_backups_and_is_remembered_until_it_is_mended(file, harm, cause):
    start_on(file, 0, 1, 2)
    harm(file)
    trouble = start_on(file, *range(3, 10))
    assert cause in trouble
    assert str(file.parent) not in trouble
    assert Backups(file, 3, lambda: NOON).trouble == trouble
    assert numbers_of_backups(file) == [1, 2, 3]
    played_on(file)
    assert start_on(file, 2) is None
    assert Backups(file, 3, lambda: NOON).trouble is None


def test_guests_whom_the_server_clears_out_are_not_taken_for_lost(tmp_path):
    file = ready_made(tmp_path / "games.db")
    with closing(Database(file, lambda: NOON)) as database:
        for _ in range(3):
            Directory(database).create()
        start_on(file, 0)
        assert upkeep.clear_some(database, [], NOON + 40 * DAY) == 3
        database.check()
    assert start_on(file, 40) is None
    assert numbers_of_backups(file) == [1, 2]


def test_a_file_that_takes_the_databases_name_is_not_backed_up(tmp_path):
    file = ready_made(tmp_path / "games.db")
    with closing(Database(file, keep_backups=3)) as database:
        played_on(tmp_path / "other.db").replace(file)
        with pytest.raises(Unavailable):
            database.back_up_if_due()
    assert backups_of(file) == []


def test_a_copy_that_comes_out_damaged_does_not_count(file, monkeypatch):
    monkeypatch.setattr(snapshots, "snapshot", lambda _, copy, __: cut_a_row(played_on(copy)))
    assert start_on(file, 0) == "No backup has been made: the log says why."
    assert list(backup_folder(file).iterdir()) == []


def test_a_kill_halfway_leaves_nothing_that_looks_like_a_backup(file, monkeypatch):
    def die(_source, copy, _give_up):
        copy.write_bytes(file.read_bytes()[:5000])
        raise SystemExit

    with monkeypatch.context() as killed, pytest.raises(SystemExit):
        killed.setattr(snapshots, "snapshot", die)
        killed.setattr(shutil, "rmtree", lambda *_, **__: None)
        start_on(file, 0)
    assert list(backup_folder(file).rglob("*.db")) == []
    assert start_on(file, 0) is None
    assert [each.name for each in backup_folder(file).iterdir()] == ["0001-2031-03-04-1200.db"]


def test_a_server_that_is_stopping_gives_up_its_backup(file, monkeypatch):
    monkeypatch.setattr(snapshots, "_STEPS_BETWEEN_ASKING", 10)
    backups = Backups(file, 3, lambda: NOON)
    backups.stop()
    backups.make_if_due()
    assert (backups.trouble, backups_of(file)) == (None, [])


def test_a_nearly_full_disk_is_left_to_the_games_and_shows_after_three_days(file, disk):
    start_on(file, 0, 1, 2)
    disk.free = SPARE_BYTES // 2
    assert start_on(file, 3, 4.9) is None
    assert start_on(file, 5).endswith("for 3 days or more: the disk is nearly full.")
    assert numbers_of_backups(file) == [1, 2, 3]
    disk.free = 2 * SPARE_BYTES
    assert start_on(file, 5) is None


def test_the_oldest_give_way_if_that_makes_room_but_never_the_newest(file, disk):
    start_on(file, 0, 1, 2)
    disk.free = SPARE_BYTES - backups_of(file)[0].file.stat().st_size // 2
    start_on(file, 3)
    assert numbers_of_backups(file) == [3, 4]
    start_on(file, 4)
    assert numbers_of_backups(file) == [3, 4]


def test_an_upgrade_is_backed_up_first_and_failing_at_it_again_pushes_nothing_out(
    file, monkeypatch
):
    before = dump_of(file)
    start_on(file, 0, 1)
    with monkeypatch.context() as broken:
        broken.setattr(opening.command, "upgrade", lambda *_: 1 / 0)
        for day in range(2, 7):
            with pytest.raises(ZeroDivisionError):
                Database(file, lambda day=day: NOON + day * DAY, 3)
    for _ in range(2):
        Database(file, lambda: NOON + 7 * DAY, 3).close()
    assert numbers_of_backups(file) == [1, 2, 8]
    newest = backups_of(file)[-1]
    assert (newest.occasion, dump_of(newest.file)) == ("before-upgrade-from-3", before)
    assert dump_of(file) != before


def test_with_no_room_for_its_backup_an_upgrade_changes_nothing(file, disk):
    before, disk.free = dump_of(file), 0
    with pytest.raises(BadDatabase, match=r"nearly full.*--keep-backups 0"):
        Database(file, keep_backups=3)
    assert dump_of(file) == before
    Database(file, keep_backups=0).close()


@pytest.mark.parametrize("version", sorted(FIXTURES.glob("v*.db")), ids=lambda file: file.stem)
def test_every_releases_database_passes_the_check(tmp_path, version):
    assert start_on(played_on(tmp_path / "games.db", version.stem), 0) is None
    assert numbers_of_backups(tmp_path / "games.db") == [1]


def test_an_erase_that_waits_for_a_backup_holds_up_no_move(tmp_path, monkeypatch):
    def move_and_finish_the_backup(_seconds):
        moves.append(Directory(database).create())
        backup.rollback()

    file, moves = ready_made(tmp_path / "games.db"), []
    between_tries = SimpleNamespace(monotonic=lambda: 0, sleep=move_and_finish_the_backup)
    monkeypatch.setattr(sqlite, "time", between_tries)
    with closing(Database(file)) as database, closing(sqlite3.connect(file)) as backup:
        Directory(database).create()
        backup.executescript("BEGIN; SELECT * FROM guests")
        database.wipe_old_pages()
        assert (len(moves), (tmp_path / "games.db-wal").stat().st_size) == (1, 0)


def test_a_doubt_brings_one_check_and_no_backup(file):
    backups = Backups(file, 3, lambda: NOON)
    backups.make_if_due()
    cut_a_row(file)
    backups.make_if_due()
    assert (backups.wants_a_check, backups.trouble) == (False, None)
    backups.doubt()
    assert backups.wants_a_check
    backups.make_if_due()
    backups.doubt()
    assert (backups.wants_a_check, numbers_of_backups(file)) == (False, [1])
    assert "damaged" in backups.trouble


def test_restores_cost_no_backup_and_their_own_go_in_turn(file):
    start_on(file, 0, 1, 2)
    for _ in range(3):
        restore(file, backups_of(file)[0].file)
        start_on(file, 2)
    assert numbers_of_backups(file) == [1, 2, 3, 4, 5, 6]
    start_on(file, 3, 4)
    assert numbers_of_backups(file) == [3, 4, 5, 6, 7, 8]
    start_on(file, 5)
    assert numbers_of_backups(file) == [7, 8, 9]


def test_a_restore_costs_no_backup_by_an_upgrade_or_for_room(file, disk):
    start_on(file, 0, 1)
    Database(file, lambda: NOON + DAY, 3).close()
    restore(file, backups_of(file)[0].file)
    Database(file, lambda: NOON + DAY, 3).close()
    assert numbers_of_backups(file) == [1, 2, 3, 4]
    restore(file, backups_of(file)[0].file)
    disk.free = SPARE_BYTES
    start_on(file, 1)
    assert numbers_of_backups(file) == [1, 2, 3, 4]
