"""Carrying games to another guest, and erasing them, lose nothing when they are cut off."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select

from sheepshead.game.failures import Unavailable
from sheepshead.server.guests.directory import Directory
from sheepshead.server.guests.own_tables import TABLES_AT_ONCE
from sheepshead.server.store import schema
from sheepshead.server.store.seats import admit_only
from sheepshead.server.tables.service import Tables
from sheepshead.server.workers.slices import all_at_once
from tests.support.guest import Guest
from tests.support.stores import guest_data_in, stores_on
from tests.support.tables import friends_table, solo_table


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
                lambda key, guest: all_at_once(merging_at(database).open_link(key, guest.token)),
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
        all_at_once(merging.open_link(key, old.token))
    for tables in (stores.tables, Tables(database)):
        assert [tables.visit(game, old.id).version for game in games[:3]] == [1, 1, 1]


def test_a_link_that_was_replaced_takes_nothing(server):
    one, other = Guest(server).start(), Guest(server).start()
    key = one.http.post("/api/me/link").json()["key"]
    one.http.post("/api/me/link")
    assert other.http.post("/api/me/carry", json={"key": key}).status_code == 404
    assert other.view()["seat"] == 0


@pytest.mark.parametrize("slices_done", [1, 2])
def test_a_long_merge_that_is_cut_off_loses_nothing_and_can_be_done_again(database, slices_done):
    stores = stores_on(database)
    old, new = stores.guests.create(), stores.guests.create()
    key = stores.guests.new_link_key(new.id)
    games = [solo_table(stores.tables, old.id).id for _ in range(3 * TABLES_AT_ONCE)]
    merging = merging_at(database).open_link(key, old.token)
    for _ in range(slices_done):
        next(merging)
    held = [stores.tables.seats.tables_of(guest.id) for guest in (old, new)]
    assert sorted(held[0] + held[1]) == sorted(games)
    assert len(held[1]) == slices_done * TABLES_AT_ONCE
    assert games[-1] in held[0]
    assert stores.guests.find(old.token) == old.id

    assert all_at_once(merging_at(database).open_link(key, old.token)).id == new.id
    # The first was only slow after all.
    assert all_at_once(merging).id == stores.guests.find(old.token) == new.id
    assert {stores.tables.visit(game, new.id).version for game in games} == {2}


def test_a_long_erasing_goes_in_slices_and_leaves_nothing(database):
    stores = stores_on(database)
    guest, friend = stores.guests.create(), stores.guests.create()
    shared = friends_table(stores.tables, guest.id).id
    with database.writing() as connection:
        admit_only(connection, shared, [guest.id, friend.id], database.now())
    for _ in range(3 * TABLES_AT_ONCE - 1):
        solo_table(stores.tables, guest.id)
    left = [
        len(stores.tables.seats.tables_of(guest.id)) for _ in merging_at(database).erase(guest.id)
    ]
    assert left == [2 * TABLES_AT_ONCE, TABLES_AT_ONCE]
    assert stores.guests.find(guest.token) is None
    assert guest.id not in stores.tables.load(shared).admitted
    with database.reading() as connection:
        assert connection.scalars(select(schema.tables.c.id)).all() == [shared]
