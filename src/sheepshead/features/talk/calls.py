"""The call that a table holds, or has from its club."""

from sqlalchemy import func, select

from sheepshead.features.clubs.schema import clubs
from sheepshead.features.talk.schema import calls
from sheepshead.game.commands.seating import as_host
from sheepshead.game.model.table import Table
from sheepshead.game.refusals import Illegal
from sheepshead.server.calls import Call, call_at
from sheepshead.server.guests.kept import Stores


def is_among_friends(table: Table) -> bool:
    """Whether anything typed may be added: the table is not open, and no stranger is at it."""
    return table.kind.shared and not table.group.runs_itself


class TableCalls:
    """A `server.calls.Calls`."""

    def __init__(self, stores: Stores) -> None:
        self._database, self._bell = stores.database, stores.tables.bell

    def hold(self, table: Table, guest_id: str, address: str) -> None:
        if address and table.kind.shared and not is_among_friends(table):
            raise Illegal("A call is for a table of friends, and this one is open to strangers.")
        as_host(table, guest_id)
        with self._database.writing() as connection:
            connection.execute(calls.delete().where(calls.c.table_id == table.id))
            if address:
                row = {"table_id": table.id, "guest_id": guest_id, "address": address}
                connection.execute(calls.insert(), row)
            self._bell.ring([table.id])

    def shown_to(self, table: Table, guest_id: str) -> Call | None:
        if not table.kind.shared or guest_id in table.group.strangers:
            return None
        own = select(calls.c.address).where(calls.c.table_id == table.id).scalar_subquery()
        of_club = select(clubs.c.call).where(clubs.c.id == table.group.counts_for).scalar_subquery()
        with self._database.reading() as connection:
            return call_at(connection.scalar(select(func.coalesce(own, of_club))))
