"""A database that is damaged, deleted or full, a clock that is set back, and slow imports."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from sheepshead import to_record
from sheepshead.server.guests.directory import Directory
from sheepshead.server.tables.service import Tables
from sheepshead.server.tables.stored_tables import LEASE_SECONDS
from tests.support.backups import cut_a_row, run_sql, scribble_on
from tests.support.guest import Guest, problem, wait_until
from tests.support.serving import family_of
from tests.support.set_deals import set_deal
from tests.support.tables import friends_table


def warnings(server):
    return " ".join(line["message"] for line in server.logged("warning"))


def changed_by(statement):
    return lambda file: run_sql(file, statement)


@pytest.mark.parametrize(
    "damage",
    [
        scribble_on,
        cut_a_row,
        changed_by("UPDATE entries SET payload = '[]' WHERE version = 1"),
        changed_by(
            """UPDATE entries SET payload = '{"seat": 0, "action": "crack"}' WHERE version = 2"""
        ),
        changed_by("UPDATE entries SET version = version + 100 WHERE version > 1"),
    ],
    ids=["a page", "cut JSON", "other JSON", "an illegal move", "a gap"],
)
def test_damage_gives_503_and_the_log_says_what_to_do(own_server, damage):
    guest = Guest(own_server).start()
    guest.move()
    guest.turn()
    own_server.kill()
    damage(own_server.database)
    own_server.start()
    reply = guest.http.get(guest.path)
    assert problem(reply) == (503, "unavailable")
    assert "damaged" in reply.json()["detail"]
    assert "restore a backup" in warnings(own_server)


def test_a_file_that_is_no_database_is_refused_at_the_start(tmp_path, sheepshead):
    (tmp_path / "games.db").write_bytes(b"\xff" * 8192)
    done = sheepshead("serve", "--port", "0", "--database", f"sqlite:///{tmp_path}/games.db")
    assert (done.returncode, "restore a backup" in done.stderr) == (2, True)


@pytest.mark.parametrize("suffix", ["", "-wal"])
def test_with_its_file_deleted_the_server_takes_no_move_and_rescues_the_games(
    server_process, suffix
):
    guest, file = Guest(server_process).start(), server_process.database
    view = guest.turn()
    Path(f"{file}{suffix}").unlink()
    assert problem(guest.send(view["version"], view["legal"][-1])) == (503, "unavailable")
    assert guest.http.get("/healthz").status_code == 503
    assert "deleted or replaced" in warnings(server_process)

    server_process.kill()
    server_process.database = Path(f"{file}.rescued")
    server_process.start()
    assert guest.view() == view


def test_a_rescue_is_neither_overlooked_at_the_start_nor_kept_from_happening_again(
    server_process, sheepshead
):
    guest, file = Guest(server_process).start(), server_process.database
    view = guest.turn()
    Path(f"{file}.rescued").write_text("an earlier rescue")
    file.unlink()
    assert guest.http.get("/healthz").status_code == 503
    server_process.kill()

    done = sheepshead("serve", "--port", "0", "--database", f"sqlite:///{file}")
    assert (done.returncode, ".rescued" in done.stderr) == (2, True)
    assert Path(f"{file}.rescued").read_text() == "an earlier rescue"
    server_process.database = Path(f"{file}.rescued-2")
    server_process.start()
    assert guest.view() == view


def test_a_full_disk_shows_in_the_health_check_until_there_is_room(server_process):
    guest = Guest(server_process).start()
    guest.turn()
    # The -wal file's size would not do: housekeeping may empty that file at any moment.
    server_process.fill_the_disk(room=0)
    assert guest.http.get("/healthz").status_code == 503
    server_process.fill_the_disk(room=None)
    wait_until(lambda: guest.http.get("/healthz").status_code == 200)


def test_a_clock_that_is_set_back_leaves_nobody_present_and_no_table_unwatched(database, clock):
    tables, host = Tables(database), Directory(database).create().id
    table = friends_table(tables, host)
    assert tables.log.claim_due(LEASE_SECONDS) == [table.id]
    assert (tables.log.claim_due(LEASE_SECONDS), tables.stored.present(table.id)) == ([], {host})
    clock.set(clock() - 3600)
    assert tables.log.claim_due(LEASE_SECONDS) == [table.id]
    assert host in tables.attend(table.id).group.away
    assert host not in tables.visit(table.id, host).group.away


def test_a_hand_is_played_while_imports_are_stuck(server_process):
    records = json.dumps([to_record(set_deal())] * 1000)

    def bring_records():
        with server_process.client() as stranger:
            return stranger.post("/api/imports", content=records)

    guest = Guest(server_process).start()
    server_process.client().post("/api/imports", content=json.dumps(to_record(set_deal())))
    workers = family_of(server_process.process.pid)[1:]
    for worker in workers:
        worker.suspend()
    with ThreadPoolExecutor() as pool:
        imports = [pool.submit(bring_records) for _ in range(3)]
        try:
            assert guest.finish_hand()["result"]
            assert not any(each.done() for each in imports)
        finally:
            for worker in workers:
                worker.resume()
        assert [len(each.result().json()) for each in imports] == [1000] * 3
