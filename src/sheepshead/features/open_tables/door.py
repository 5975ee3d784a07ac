"""Who may come to an open table, and who must go.

Whatever seats, blocks or bars someone first takes its turn at the one door that all servers share.
So two arrivals cannot both see an empty site, and nobody slips in beside a block or a bar."""

from contextlib import suppress
from functools import partial

from sheepshead.features.open_tables.bars import Barred, Bars
from sheepshead.features.open_tables.blocks import Blocks
from sheepshead.features.open_tables.index import Index
from sheepshead.game.commands import open_door, seating
from sheepshead.game.model.table import Table
from sheepshead.game.refusals import Illegal, NoSuchTable, TableFull, TooMany
from sheepshead.game.safe_names import fault_in
from sheepshead.server.guests.kept import Stores

MAX_OWN_TABLES = 2
"""The open tables at which one guest may be host, or a friend of the host."""
NO_SEAT = "That table has no seat for you now."
"""The same for a full table and for a block, which the blocked person is not told of."""
_DOOR = 0x5EE9_D002


class Door:
    """Use it in a transaction."""

    def __init__(self, stores: Stores) -> None:
        self._database, self._guests, self._tables = stores.database, stores.guests, stores.tables
        self._blocks, self._bars = Blocks(stores.database), Bars(stores.database)

    def take_turn(self) -> None:
        self._database.take_turn(_DOOR)

    def tables_of(self, guest_id: str) -> list[Table]:
        """Where the guest is, among the tables that are open or have a stranger."""
        tables = []
        for table_id in Index(self._database).tables_of(guest_id):
            with suppress(NoSuchTable):
                tables.append(self._tables.load(table_id))
        return [table for table in tables if guest_id in table.admitted]

    def check_person(self, guest_id: str | None, name: str | None = None) -> None:
        """Raises `Barred` or `Illegal` unless they may meet strangers under this name, or with
        None under their own."""
        if guest_id and self._bars.has_guest(guest_id):
            raise Barred(
                "Whoever runs this site has barred you from open tables. "
                "You can still play with friends, or against the computer."
            )
        name = self._guests.profile(guest_id).name if name is None else name
        if self._bars.has_name(name):
            raise Barred("That name cannot be used at open tables on this site. Choose another.")
        if fault := fault_in(name):
            raise Illegal(fault)

    def check_company(self, table: Table, guest_id: str) -> None:
        """Raises `TableFull` if a block stands between the guest and anyone at the table."""
        if self._blocks.kept_from(guest_id, table.admitted):
            raise TableFull(NO_SEAT)

    def check_opening(self, guest_id: str, table: Table | None = None) -> None:
        """For a host who opens this table, or a new one."""
        self.take_turn()
        self.check_person(guest_id)
        if table and any(map(self.is_barred, table.admitted)):
            raise Barred("Someone here cannot play at open tables, so this one stays private.")
        self._make_room(guest_id)

    def check_invited(self, table: Table, guest_id: str) -> None:
        """For someone who comes by invitation to a table that is open or has a stranger."""
        self.take_turn()
        self.check_person(guest_id)
        self.check_company(self._tables.load(table.id), guest_id)
        self._make_room(guest_id)

    def is_barred(self, guest_id: str) -> bool:
        name = self._guests.names([guest_id]).get(guest_id, "")
        return self._bars.has_guest(guest_id) or self._bars.has_name(name)

    def leave(self, table_id: str, guest_id: str) -> None:
        """At once. A hand that they have begun still counts as theirs."""
        self._tables.change(table_id, partial(seating.leave, guest_id=guest_id), guest_id)

    def send_away_if_barred(self, guest_id: str) -> int:
        """Gives the number of tables that the guest had to leave."""
        tables = self.tables_of(guest_id)
        if not (tables and self.is_barred(guest_id)):
            return 0
        for table in tables:
            self.leave(table.id, guest_id)
        return len(tables)

    def part(self, table: Table, blocker: str, blocked: str) -> None:
        """Has one of the two go before the next deal. It is the blocker, so that a block throws
        nobody out, unless the blocker is host and could remove the other anyway."""
        group, both = table.group, {blocker, blocked}
        if not (both.issubset(table.admitted) and both.isdisjoint(group.parting)):
            return
        goes = blocked if blocker == group.rightful_host and blocked in group.strangers else blocker
        self._tables.change(table.id, partial(open_door.leave_after_hand, guest_id=goes))

    def _make_room(self, guest_id: str) -> None:
        """At the limit, the guest's own tables that nobody is at are closed. Raises `TooMany`."""
        own = [
            table
            for table in self.tables_of(guest_id)
            if table.group.open and guest_id not in table.group.strangers
        ]
        if len(own) < MAX_OWN_TABLES:
            return
        if sum(not table.paused for table in own) >= MAX_OWN_TABLES:
            raise TooMany(
                f"You are at {MAX_OWN_TABLES} open tables already, which is the limit. "
                "Close or leave one first."
            )
        now = self._database.now()
        for table in own:
            if table.paused and table.group.host == guest_id:
                close = partial(open_door.set_open, guest_id=guest_id, is_open=False, now=now)
                self._tables.change(table.id, close, guest_id)
