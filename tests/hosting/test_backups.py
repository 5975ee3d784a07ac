"""A whole server backs itself up, says when it cannot, and plays on after a restore."""

import shutil
from types import SimpleNamespace

import pytest

from sheepshead.server.process.housekeeping import SECONDS_BETWEEN_CHECKS
from sheepshead.server.store.backups import DAY
from sheepshead.server.store.beside import backup_folder, backups_of, damage_note
from tests.support.backups import cut_a_row, numbers_of_backups, played_on, run_sql, scribble_on
from tests.support.guest import Guest, problem, wait_until
from tests.support.in_process import InProcessServer
from tests.support.serving import Server


@pytest.fixture
def site(tmp_path):
    with InProcessServer(tmp_path / "games.db", keep_backups=2) as running:
        yield running


def start_and_back_up(site):
    site.kill()
    site.clock.advance(DAY)
    logged = len(site.logged("info"))
    site.start()
    wait_until(lambda: any(each["message"] == "Backed up" for each in site.logged("info")[logged:]))


def health(site, **query):
    return site.client().get("/healthz", params=query)


def test_a_server_with_no_settings_backs_up(tmp_path):
    server = Server(played_on(tmp_path / "games.db"))
    del server.env["SHEEPSHEAD_KEEP_BACKUPS"]
    with server:
        assert [each.occasion for each in backups_of(server.database)] == ["before-upgrade-from-3"]


def test_a_server_that_stays_up_backs_up_again(site):
    Guest(site).start().turn()
    start_and_back_up(site)
    (*_, last) = numbers_of_backups(site.database)
    wait_until(lambda: site.clock.advance(DAY) or max(numbers_of_backups(site.database)) > last)


@pytest.mark.parametrize("destroy", ["missing", "empty"])
def test_the_database_is_destroyed_and_restored_and_the_game_goes_on(site, sheepshead, destroy):
    guest, file = Guest(site).start(length={"hands": 5}), site.database
    guest.finish_hand()
    view = guest.turn()
    start_and_back_up(site)
    site.kill()
    file.unlink() if destroy == "missing" else file.write_bytes(b"")

    url = f"sqlite:///{file}"
    refused = sheepshead("serve", "--port", 0, "--database", url)
    assert refused.returncode == 2
    for words in (f"is {destroy}", "sheepshead restore", f"move away {backup_folder(file)}"):
        assert words in refused.stderr
    assert sheepshead("restore", "--database", url).returncode == 0
    site.start()
    assert guest.view() == view
    guest.move()
    assert guest.finish_hand()["hands_played"] == 2


def test_damage_fails_the_health_check_through_a_restart_until_a_restore(site, sheepshead):
    guest = Guest(site).start()
    view = guest.turn()
    start_and_back_up(site)
    site.kill()
    cut_a_row(site.database)
    site.clock.advance(DAY)
    site.start()
    wait_until(lambda: health(site).status_code == 503)
    site.kill()
    site.start()
    assert problem(health(site)) == (503, "unavailable")
    assert "a row of entries cannot be read" in health(site).json()["detail"]
    assert health(site, backups=False).status_code == 200
    assert Guest(site).start().finish_hand()["result"]

    site.kill()
    assert sheepshead("restore", "--database", f"sqlite:///{site.database}").returncode == 0
    site.start()
    assert (health(site).status_code, guest.view()) == (200, view)


def test_a_backup_that_cannot_be_made_fails_the_health_check(site, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))
    guest = Guest(site).start()
    site.kill()
    site.clock.advance(3 * DAY)
    site.start()
    wait_until(lambda: health(site).status_code == 503)
    assert "the disk is nearly full" in health(site).json()["detail"]
    assert guest.finish_hand()["result"]


def test_an_erased_name_is_in_no_file_once_the_backups_have_been_replaced(site):
    def is_in_a_file():
        files = [each for each in site.database.parent.rglob("*") if each.is_file()]
        return any(b"Zebulon" in each.read_bytes() for each in files)

    zeb = Guest(site).start()
    zeb.http.post("/api/me", json={"name": "Zebulon"}).raise_for_status()
    start_and_back_up(site)
    zeb.http.delete("/api/me").raise_for_status()
    for is_kept in (True, False):
        start_and_back_up(site)
        site.kill()
        assert is_in_a_file() == is_kept


def test_damage_fails_the_health_check_at_the_start_with_no_backup_due(site):
    Guest(site).start().turn()
    start_and_back_up(site)
    site.kill()
    scribble_on(site.database)
    site.start()
    wait_until(lambda: "A backup found the database damaged" in health(site).text)


@pytest.mark.parametrize("payload", ['{"record', "[]"], ids=["cut JSON", "other JSON"])
def test_damage_that_a_request_meets_fails_the_health_check_from_then_on(site, payload):
    guest = Guest(site).start()
    guest.turn()
    start_and_back_up(site)
    site.kill()
    # This passes the check at start-up, and keeps the table from being read into memory.
    run_sql(site.database, "UPDATE entries SET payload = '[]' WHERE version = 1")
    site.start()
    wait_until(lambda: not site.services.database.backups.wants_a_check)
    run_sql(site.database, f"UPDATE entries SET payload = '{payload}' WHERE version = 1")
    assert problem(guest.http.get(guest.path)) == (503, "unavailable")
    assert problem(health(site)) == (503, "unavailable")
    assert "damaged" in health(site).json()["detail"]
    assert health(site, backups=False).status_code == 200
    if payload != "[]":
        note = damage_note(site.database)
        wait_until(lambda: site.clock.advance(SECONDS_BETWEEN_CHECKS) or note.exists())
        assert "a row of entries cannot be read" in health(site).json()["detail"]
