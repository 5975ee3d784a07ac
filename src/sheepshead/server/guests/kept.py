"""What a feature keeps for a guest. Merging, erasing, the download and clearing out follow."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, PrimaryKeyConstraint, Table, UniqueConstraint, exists, select

from sheepshead.server.guests.directory import Directory
from sheepshead.server.store.database import Database
from sheepshead.server.tables.service import Tables
from sheepshead.server.workers.slices import Slices

ROWS_AT_ONCE = 200


@dataclass(frozen=True)
class Stores:
    database: Database
    guests: Directory
    tables: Tables


@dataclass(frozen=True, kw_only=True)
class Kept:
    """Naming the tables is enough. The functions are for rows that need more than the usual."""

    tables: Sequence[Table] = ()
    """Each has a `guest_id`. A guest with a row in any is never cleared out."""
    not_worth_keeping: Sequence[Table] = ()
    """Those of them whose rows are no reason to keep a guest."""
    before_merging: Callable[[Stores, str], Slices[None]] | None = None
    """Slow work on the guest who is to go. It is run outside the transaction, and again inside
    to finish."""
    merge: Callable[[Stores, str, str], None] | None = None
    """Given the old guest and the new. Rows that it leaves go to the new guest, unless that guest
    has one with the same key."""
    shuts_out: Callable[[Stores, str, str], bool] | None = None
    """Whether the first guest's devices were shut out of something that the second has. If so, a
    merge of the two signs them out."""
    sign_out: Callable[[Stores, str, str], None] | None = None
    """Stops whatever the guest's devices could use to get back in, but for this cookie's."""
    before_erasing: Callable[[Stores, str], Slices[None]] | None = None
    """Deletes what is bulky, a little at a time, before the transaction that erases the rest."""
    erase: Callable[[Stores, str], None] | None = None
    """Rows that it leaves are deleted."""
    download: Callable[[Stores, str], Mapping[str, object]] | None = None
    """Sections of the guest's data. One that can be long is an iterator, which is read while the
    download is sent (see `json_array`). Without this, each table is a section with its rows."""

    def sections(self, stores: Stores, guest_id: str) -> Mapping[str, object]:
        if self.download:
            return self.download(stores, guest_id)
        return {table.name: _rows_of(stores.database, table, guest_id) for table in self.tables}


def hand_rows_on(connection: Connection, table: Table, old: str, new: str) -> None:
    held = table.alias()
    keys = (
        each
        for each in table.constraints
        if isinstance(each, PrimaryKeyConstraint | UniqueConstraint)
    )
    clashes = (
        exists().where(
            held.c.guest_id == new, *(held.c[c.name] == c for c in key if c.name != "guest_id")
        )
        for key in keys
        if "guest_id" in key.columns
    )
    unheld = [~clash for clash in clashes]
    connection.execute(table.update().where(table.c.guest_id == old, *unheld), {"guest_id": new})
    delete_rows(connection, table, old)


def delete_rows(connection: Connection, table: Table, guest_id: str) -> None:
    connection.execute(table.delete().where(table.c.guest_id == guest_id))


def _rows_of(database: Database, table: Table, guest_id: str) -> Iterator[dict[str, object]]:
    shown = [column for column in table.c if column.name != "guest_id"]
    query = select(*shown).where(table.c.guest_id == guest_id).order_by(*table.primary_key)
    done = 0
    while True:
        with database.reading() as connection:
            rows = connection.execute(query.offset(done).limit(ROWS_AT_ONCE)).mappings().all()
        if not rows:
            return
        yield from map(dict, rows)
        done += len(rows)
