"""Finding a stranger a seat. Each has one, so taking another gives up the last."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from sheepshead.bots.levels import DEFAULT_LEVEL
from sheepshead.features.open_tables.door import NO_SEAT, Door
from sheepshead.features.open_tables.index import Index
from sheepshead.features.open_tables.listing import on_offer
from sheepshead.game.commands import open_door, seating
from sheepshead.game.model.entries import Entry
from sheepshead.game.model.table import Table
from sheepshead.game.refusals import NoSuchTable, TableFull
from sheepshead.rules.game import Length
from sheepshead.rules.options import PartnerRule, Rules
from sheepshead.server.guests.kept import Stores
from sheepshead.server.limits import check_room_for_a_table

TABLES_TRIED = 30
"""If blocks keep someone from so many of the fullest, they are dealt in at a new one."""


class Finder:
    """For one guest, in a transaction that has its turn at the door."""

    def __init__(self, stores: Stores, guest_id: str, count_a_seat: Callable[[], None]) -> None:
        """`count_a_seat` is called for a seat that the guest did not have, and may refuse it."""
        self._stores, self._tables, self._door = stores, stores.tables, Door(stores)
        self._guest_id, self._count_a_seat = guest_id, count_a_seat

    def any_table(self, partner: PartnerRule) -> Table:
        """The guest's own seat, unless its table is deserted and people are playing elsewhere.
        Failing that, a seat at the fullest table with room, or at a new one."""
        held = self._held()
        own = next((table for table in held if self._still_suits(table, partner)), None)
        if own and not own.paused:
            return self._settle(own, held)
        with_room = Index(self._stores.database).with_room(partner, TABLES_TRIED)
        for offered in on_offer(self._stores, self._guest_id, with_room):
            if self._guest_id not in offered.guests:
                with suppress(TableFull):
                    return self._settle(self._sit(offered.id), held)
        if own and len(own.members) == 1:
            return self._settle(own, held)
        self._allow_one_more()
        rules, rng = Rules(partner=partner), self._tables.rng
        dealt = open_door.new_table(self._guest_id, rules, Length(), DEFAULT_LEVEL, rng)
        return self._settle(self._tables.open(self._guest_id, dealt), held)

    def this_table(self, table_id: str) -> Table:
        """Raises `TableFull` whatever the reason, and the guest then keeps any seat they had."""
        held = self._held()
        for table in self._door.tables_of(self._guest_id):
            if table.id == table_id and self._guest_id in table.members:
                return self._settle(table, [])
        return self._settle(self._sit(table_id), held)

    def _held(self) -> list[Table]:
        """The tables at which the guest is a stranger, brought up to date."""
        tables = (self._tables.attend(table.id) for table in self._door.tables_of(self._guest_id))
        return [table for table in tables if self._guest_id in table.group.strangers]

    def _still_suits(self, table: Table, partner: PartnerRule) -> bool:
        is_staying = self._guest_id not in table.group.parting
        return is_staying and table.next_rules.partner_in_play == partner

    def _sit(self, table_id: str) -> Table:
        def come_in(table: Table) -> Entry | None:
            if not table.playing_now:
                raise TableFull(NO_SEAT)
            self._door.check_company(table, self._guest_id)
            return open_door.sit(table, self._guest_id)

        try:
            # If everyone has gone, that must be known before the newcomer counts as present.
            come_in(self._tables.attend(table_id))
            self._allow_one_more()
            return self._tables.change(table_id, come_in, self._guest_id)
        except (NoSuchTable, TableFull):
            raise TableFull(NO_SEAT) from None

    def _allow_one_more(self) -> None:
        check_room_for_a_table(self._tables.seats, self._guest_id)
        self._count_a_seat()

    def _settle(self, table: Table, held: Sequence[Table]) -> Table:
        for other in held:
            if other.id != table.id:
                self._door.leave(other.id, self._guest_id)
        self._tables.seats.notice(table.id, self._guest_id)
        come_back = partial(seating.come_back, guest_id=self._guest_id)
        return self._tables.request(table.id, self._guest_id, come_back)
