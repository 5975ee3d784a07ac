"""After an erase the name is nowhere, and before it the download has all that is kept."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import psycopg
import pytest
from sqlalchemy import select

from sheepshead.server.store.schema import metadata
from tests.support.clubs import NAMES, WON, Club, Pad
from tests.support.guest import Guest, wait_until
from tests.support.in_process import InProcessServer
from tests.support.party import arrive, gather

NAME, CLUB_NAME = "Zebulon Quist", "Zebulon Q"


def leave_a_name_everywhere(server):
    """Gives the guest, with the club and a pad that others go on using."""
    (host,) = gather(server, 1, start=False)
    zeb = arrive(host, NAME)
    club = Club(server, 4)
    club.tell("names", name=CLUB_NAME).raise_for_status()
    before_joining = club.pad([NAME, *NAMES[:4]])
    club.admit(CLUB_NAME, zeb)
    shared = Pad(club.people[0], [NAME.upper(), *NAMES[:4]])
    shared.tell("hands", zeb, **WON).raise_for_status()
    before_joining.add(**WON)
    Pad(zeb, [NAME, *NAMES[:2]])
    keyed = [
        (host, f"{host.path}/talk", {"phrase": "hello"}),
        (host, f"{host.path}/invite", {}),
        (club.people[0], "/api/pads", {"players": [CLUB_NAME, *NAMES[:4]], "club": club.id}),
        (club.people[0], f"{club.path}/seasons", {}),
    ]
    for guest, path, body in keyed:
        reply = guest.http.post(path, json=body, headers={"Idempotency-Key": "one"})
        assert "Zebulon" in reply.raise_for_status().text
    return zeb, club, shared


def test_after_an_erase_the_name_is_in_no_table_or_file(location, database):
    def is_stored():
        with database.reading() as connection:
            rows = [connection.execute(select(table)).all() for table in metadata.sorted_tables]
        return "zebulon" in repr([tuple(row) for table in rows for row in table]).lower()

    def is_in_a_file():
        files = [server.log, *location.parent.iterdir()]
        return any(b"zebulon" in file.read_bytes().lower() for file in files)

    on_sqlite = isinstance(location, Path)
    with InProcessServer(location) as server:
        zeb, _, shared = leave_a_name_everywhere(server)
        assert is_stored()
        zeb.http.delete("/api/me").raise_for_status()
        assert not is_stored()
        assert shared.view()["totals"] == [2, -1, 1, -1, -1]
        assert not (on_sqlite and is_in_a_file())


def test_erasing_leaves_the_name_of_a_visitor_who_is_someone_else(server):
    club, other_ed = Club(server, 4), Guest(server)
    earlier = club.pad()
    joining = {"invite": club.invite, "name": "Ed", "same_person": False}
    club.tell("members", other_ed, **joining).raise_for_status()
    other_ed.http.delete("/api/me").raise_for_status()
    assert earlier.view()["players"] == list(NAMES[:5])


def test_the_download_has_the_guests_names_and_standings_in_clubs(server):
    club = Club(server, 5)
    pad, bea = club.pad(), club.people[1]
    pad.add(**WON)
    club.tell("seasons", name="Winter").raise_for_status()
    pad.add(leaster=1)
    club.tell("leave", bea).raise_for_status()
    (kept,) = bea.http.get("/api/me/data").json()["memberships"]
    assert (kept["club"], kept["name"], kept["member"]) == ("Friday Night", "Bea", False)
    by_season = [(one["season"], one["total"], one["hands"]) for one in kept["standings"]]
    assert by_season == [("Season 1", -1, 1), ("Winter", 4, 1)]


@pytest.mark.parametrize("key", [{}, {"Idempotency-Key": "one"}], ids=["no key", "key"])
def test_erasing_beside_the_same_guests_club_write_is_no_deadlock(postgres_server, cluster, key):
    """Both are kept waiting for the club, so that they meet in the worst order every time."""
    club = Club(postgres_server, 5)
    ed, pad, phone = club.people[4], club.pad(), postgres_server.client()
    phone.cookies = dict(ed.http.cookies)
    write = partial(phone.post, f"{pad.path}/hands", json={"version": 1, **WON}, headers=key)
    before = (cluster.folder / "log").read_text()
    with psycopg.connect(postgres_server.database) as holder, ThreadPoolExecutor(2) as pool:
        holder.execute("SELECT 1 FROM clubs WHERE id = %s FOR UPDATE", [club.id])
        waiting = "SELECT count(*) FROM pg_locks WHERE NOT granted"
        erased = pool.submit(ed.http.delete, "/api/me")
        wait_until(lambda: holder.execute(waiting).fetchone() == (1,))
        written = pool.submit(write)
        wait_until(lambda: holder.execute(waiting).fetchone() == (2,))
        holder.rollback()
    assert (erased.result().status_code, written.result().status_code) == (200, 404)
    assert "deadlock" not in (cluster.folder / "log").read_text().removeprefix(before)
    assert phone.get("/healthz").status_code == 200
