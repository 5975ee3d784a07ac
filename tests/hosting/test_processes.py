"""Several servers on one PostgreSQL database."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from queue import Queue

import pytest

from sheepshead.game.model.entries import Hinted
from sheepshead.server.guests.directory import Directory
from sheepshead.server.store.database import Database
from sheepshead.server.tables.service import Tables
from tests.support.guest import Guest, wait_until
from tests.support.serving import Server
from tests.support.sites import new_site
from tests.support.tables import solo_table

pytestmark = pytest.mark.only_with_all


@pytest.fixture(scope="module")
def site():
    with new_site("postgres") as running:
        yield running
    assert [server.logged("error") for server in running.servers] == [[], []]


def test_servers_that_start_together_migrate_once(cluster):
    url = cluster.new_database()
    with ExitStack() as stack, ThreadPoolExecutor(3) as pool:
        servers = list(pool.map(stack.enter_context, [Server(url) for _ in range(3)]))
        guest = Guest(servers[0]).start()
        assert all(guest.at(server).view()["seat"] == 0 for server in servers)


def test_a_change_is_told_to_the_other_servers_only(cluster):
    url, heard = cluster.new_database(), Queue()
    with (
        closing(Database(url)) as ours,
        closing(Database(url)) as theirs,
        ours.listening(heard.put),
    ):
        assert heard.get(timeout=30) is None
        for database in (ours, theirs):
            tables, guest_id = Tables(database), Directory(database).create().id
            table = solo_table(tables, guest_id)
            tables.change(table.id, lambda table: Hinted())
        assert heard.get(timeout=30) == table.id


def test_a_socket_on_one_server_follows_a_game_played_on_both(site):
    guest = Guest(site.servers[0]).start()
    twins = [guest, guest.at(site.servers[1])]
    with guest.socket() as listener:
        while not (view := guest.turn())["result"]:
            twins.reverse()
            twins[0].move()
        versions = [json.loads(listener.recv(30))["version"] for _ in range(view["version"])]
    assert versions == list(range(1, view["version"] + 1))


def test_two_moves_at_two_servers_give_one_result(site):
    guest = Guest(site.servers[0]).start(length={"hands": 100})
    twins, line = [guest, guest.at(site.servers[1])], threading.Barrier(2)

    def send(twin, version, action):
        line.wait()
        return twin.send(version, action).status_code

    with ThreadPoolExecutor(2) as pool:
        for _ in range(15):
            view = guest.turn()
            first, last = view["legal"][0], view["legal"][-1]
            statuses = sorted(pool.map(send, twins, [view["version"]] * 2, (first, last)))
            assert statuses == ([200, 200] if first == last else [200, 409])


def test_health_and_moves_fail_while_the_database_is_away(site):
    guest = Guest(site.servers[0]).start()
    view = guest.turn()
    site.cluster.stop()
    try:
        assert guest.http.get("/healthz").status_code == 503
        assert guest.send(view["version"], view["legal"][0]).json()["code"] == "unavailable"
    finally:
        site.cluster.start()
    for server in site.servers:
        wait_until(lambda server=server: server.client().get("/healthz").status_code == 200)
    assert guest.send(view["version"], view["legal"][0]).status_code == 200
    guest.at(site.servers[1]).finish_hand()
