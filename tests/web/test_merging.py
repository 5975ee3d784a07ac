"""Carrying games to another guest is one transaction."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from sheepshead.game.failures import Unavailable
from sheepshead.server.guests.directory import Directory
from sheepshead.server.tables.service import Tables
from tests.support.guest import Guest
from tests.support.stores import guest_data_in, stores_on
from tests.support.tables import solo_table


def merging_at(database):
    return guest_data_in(stores_on(database))


def two_guests(database):
    guests = [Directory(database).create() for _ in range(2)]
    games = [solo_table(Tables(database), guest.id).id for guest in guests for _ in range(3)]
    return guests, [Directory(database).new_link_key(guest.id) for guest in guests], games


def test_two_guests_who_open_each_others_link_at_once_keep_every_game(database):
    for _ in range(5):
        guests, keys, games = two_guests(database)
        with ThreadPoolExecutor(2) as pool:
            opened = pool.map(
                lambda key, guest: merging_at(database).open_link(key, guest.token),
                reversed(keys),
                guests,
            )
            assert any(list(opened))
        for guest in guests:
            now = Directory(database).find(guest.token)
            assert all(Tables(database).visit(game, now) for game in games)


def test_a_merge_that_fails_at_its_last_step_leaves_all_as_it_was(database, monkeypatch):
    (old, _), (_, key), games = two_guests(database)
    merging = guest_data_in(stores := stores_on(database))

    def fail(*_):
        raise Unavailable

    monkeypatch.setattr(Directory, "merge", fail)
    with pytest.raises(Unavailable):
        merging.open_link(key, old.token)
    for tables in (stores.tables, Tables(database)):
        assert [tables.visit(game, old.id).version for game in games[:3]] == [1, 1, 1]


def test_a_link_that_was_replaced_takes_nothing(server):
    one, other = Guest(server).start(), Guest(server).start()
    key = one.http.post("/api/me/link").json()["key"]
    one.http.post("/api/me/link")
    assert other.http.post("/api/me/carry", json={"key": key}).status_code == 404
    assert other.view()["seat"] == 0
