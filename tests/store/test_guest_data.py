"""A table that a feature keeps is merged, erased, downloaded and cleared out."""

from sqlalchemy import Column, Integer, MetaData, String, Table, select

from sheepshead.server.guests.guest_data import GuestData
from sheepshead.server.guests.kept import Kept
from sheepshead.server.store.upkeep import DAY, clear_some
from tests.support.stores import stores_on

NOTES = Table(
    "notes",
    MetaData(),
    Column("guest_id", String, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("text", String),
)


def test_naming_a_table_is_all_that_a_feature_need_do(database):
    stores = stores_on(database)
    data = GuestData(stores, [Kept(tables=[NOTES])])
    old, new, other, idle = (stores.guests.create() for _ in range(4))
    rows = [(old.id, 1, "dropped"), (old.id, 2, "moved"), (new.id, 1, "kept"), (other.id, 1, "his")]
    with database.writing() as connection:
        NOTES.create(connection)
        connection.execute(NOTES.insert().values(rows))
    data.open_link(stores.guests.new_link_key(new.id), old.token)
    assert sorted(note["text"] for note in data.download(new.id)["notes"]) == ["kept", "moved"]
    data.erase(new.id)
    with database.reading() as connection:
        assert connection.scalars(select(NOTES.c.text)).all() == ["his"]
    clear_some(database, data.worth_keeping, now=1e6 * DAY)
    assert [stores.guests.find(guest.token) for guest in (other, idle)] == [other.id, None]
