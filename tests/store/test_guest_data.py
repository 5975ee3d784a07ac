"""A table that a feature keeps is merged, erased, downloaded and cleared out."""

import json

from sqlalchemy import Column, Integer, MetaData, String, Table, UniqueConstraint, select

from sheepshead.features.pads import schema as pad_schema
from sheepshead.features.pads.service import Pads
from sheepshead.server.guests.guest_data import GuestData
from sheepshead.server.guests.kept import Kept, hand_rows_on
from sheepshead.server.store import schema
from sheepshead.server.store.upkeep import DAY, clear_some
from sheepshead.server.workers.slices import all_at_once
from tests.support.stores import guest_data_in, stores_on
from tests.support.tables import solo_table

NOTES = Table(
    "trial",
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
    all_at_once(data.open_link(stores.guests.new_link_key(new.id), old.token))
    assert sorted(
        note["text"] for note in json.loads(b"".join(data.download(new.id)))["trial"]
    ) == ["kept", "moved"]
    all_at_once(data.erase(new.id))
    with database.reading() as connection:
        assert connection.scalars(select(NOTES.c.text)).all() == ["his"]
    clear_some(database, data.worth_keeping, now=1e6 * DAY)
    assert [stores.guests.find(guest.token) for guest in (other, idle)] == [other.id, None]


def test_the_download_reads_each_pad_and_game_only_when_it_is_to_be_sent(database):
    stores, pads = stores_on(database), Pads(database)
    guest = stores.guests.create().id
    for _ in range(3):
        pads.create(guest, list("ABCDE"), {})
        solo_table(stores.tables, guest)
    pieces, sent = guest_data_in(stores).download(guest), b""
    for table, section in ((schema.tables, b'"games":[{'), (pad_schema.pads, b'"pads":[{')):
        while section not in sent:
            sent += next(pieces)
        with database.writing() as connection:
            connection.execute(table.delete())
    data = json.loads(sent + b"".join(pieces))
    assert (len(data["games"]), len(data["pads"])) == (1, 1)


def test_a_merge_respects_any_unique_key(database):
    table = Table(
        "trial",
        MetaData(),
        Column("id", Integer, primary_key=True),
        Column("guest_id", String),
        Column("name", String),
        UniqueConstraint("guest_id", "name"),
    )
    rows = [(1, "old", "both"), (2, "old", "moved"), (3, "new", "both")]
    with database.writing() as connection:
        table.create(connection)
        connection.execute(table.insert().values(rows))
        hand_rows_on(connection, table, "old", "new")
        assert sorted(connection.execute(select(table))) == [(2, "new", "moved"), rows[2]]
