"""A transaction that gives way to another starts again, and PostgreSQL is none the worse."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest
from sqlalchemy import select, text

from sheepshead.game.failures import Conflict, Unavailable
from sheepshead.server.guests.directory import Directory
from sheepshead.server.store.database import Database
from sheepshead.server.store.schema import guests


@pytest.fixture
def database(cluster):
    with closing(Database(cluster.new_database())) as opened:
        yield opened


def mark(database, guest_id, letter):
    with database.writing() as connection:
        change = guests.update().where(guests.c.id == guest_id)
        connection.execute(change.values(name=guests.c.name + letter))


def names_in(database):
    with database.reading() as connection:
        return ["".join(sorted(name)) for name in connection.scalars(select(guests.c.name))]


@pytest.mark.parametrize("ignored", [(), (Conflict,)], ids=["raised", "ignored by a part"])
def test_the_loser_of_a_deadlock_starts_again(database, ignored):
    first, second = (Directory(database).create().id for _ in range(2))
    both_hold_one, tries = threading.Barrier(2), []

    def mark_both(letter, one, other):
        def work():
            tries.append(letter)
            mark(database, one, letter)
            if tries.count(letter) == 1:
                both_hold_one.wait(60)
            with suppress(*ignored):
                mark(database, other, letter)

        database.atomically(work)

    with ThreadPoolExecutor() as pool:
        list(pool.map(mark_both, "ab", (first, second), (second, first)))
    database.check()
    assert len(tries) > 2
    assert names_in(database) == ["ab", "ab"]


def test_a_serialization_failure_starts_again(database):
    guest_id, tries = Directory(database).create().id, []

    def work():
        tries.append(1)
        with database.reading() as connection:
            connection.execute(text("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"))
        names_in(database)
        if len(tries) == 1:
            with ThreadPoolExecutor() as pool:
                pool.submit(mark, database, guest_id, "a").result()
        mark(database, guest_id, "b")

    database.atomically(work)
    database.check()
    assert (len(tries), names_in(database)) == (2, ["ab"])


def test_giving_up_on_a_lock_does_not_make_the_database_unwell(database):
    guest_id = Directory(database).create().id

    def wait_briefly():
        with database.writing() as connection:
            connection.execute(text("SET LOCAL lock_timeout = '1ms'"))
            mark(database, guest_id, "b")

    with database.writing(), ThreadPoolExecutor() as pool:
        mark(database, guest_id, "a")
        with pytest.raises(Unavailable, match="lock timeout"):
            pool.submit(wait_briefly).result()
    database.check()
