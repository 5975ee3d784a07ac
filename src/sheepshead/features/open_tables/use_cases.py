"""What people do about open tables."""

import asyncio
from collections.abc import Callable
from functools import partial

from sheepshead.features.open_tables import listing
from sheepshead.features.open_tables.blocks import Block, Blocks
from sheepshead.features.open_tables.door import Door
from sheepshead.features.open_tables.finding import Finder
from sheepshead.features.open_tables.listing import ListedTable
from sheepshead.game.model.friend_group import key_of
from sheepshead.game.model.table import Table
from sheepshead.game.refusals import Illegal, NoSuchTable, NotFound
from sheepshead.game.safe_names import safe
from sheepshead.game.views.fields import TableView
from sheepshead.rules.options import PartnerRule
from sheepshead.server.guests.asker import Asker
from sheepshead.server.guests.profile import ProfileChanges
from sheepshead.server.services import Services
from sheepshead.server.table_access import view_for


class Blocked(Block):
    leaving: bool
    """The caller has left the table, or will before the next deal."""


class OpenTableUseCases:
    def __init__(self, services: Services) -> None:
        self._services, self._database, self._tables = services, services.database, services.tables
        self._door, self._blocks = Door(services), Blocks(services.database)

    def listed(self, guest_id: str | None) -> list[ListedTable]:
        is_on = self._services.options.open_tables
        return listing.listed(self._services, guest_id) if is_on else []

    async def find(self, asker: Asker, partner: PartnerRule, name: str | None) -> TableView:
        return await self._seat(asker, name, lambda finder: finder.any_table(partner))

    async def sit_at(self, asker: Asker, table_id: str, name: str | None) -> TableView:
        return await self._seat(asker, name, lambda finder: finder.this_table(table_id))

    def check_opening(self, guest_id: str, address: str, table: Table | None = None) -> None:
        """For the transaction in which a host opens this table, or a new one."""
        self._require_on()
        self._door.check_opening(guest_id, table)
        self._services.limits.openings.spend(address)

    def block(self, table_id: str, guest_id: str, person: str) -> Blocked:
        """Either of the two may have just left the table."""

        def block_and_part() -> Blocked:
            self._door.take_turn()
            table = self._tables.load(table_id)
            met = {*table.known, *table.earned}
            if guest_id not in met:
                raise NoSuchTable
            other = next((guest for guest in met if key_of(table.id, guest) == person), None)
            if other == guest_id:
                raise Illegal("That is you.")
            if other is None or not (names := self._services.guests.names([other])):
                raise Illegal("That person is no longer at the table.")
            block = self._blocks.add(guest_id, other, safe(names[other]) or "Guest")
            for shared in self._door.tables_of(guest_id):
                self._door.part(shared, guest_id, other)
            table = self._tables.load(table_id)
            stays = guest_id in table.admitted and guest_id not in table.group.parting
            return Blocked(**block, leaving=not stays)

        return self._database.atomically(block_and_part)

    def blocks_of(self, guest_id: str | None) -> list[Block]:
        return self._blocks.of(guest_id or "")

    def unblock(self, guest_id: str | None, key: str) -> list[Block]:
        self._blocks.remove(guest_id or "", key)
        return self.blocks_of(guest_id)

    async def _seat(
        self, asker: Asker, name: str | None, choose: Callable[[Finder], Table]
    ) -> TableView:
        def enrol() -> str:
            # Checked first, so that someone who is turned away is not made a guest.
            self._door.check_person(asker.guest_id, name)
            return asker.enrolled()

        def count_a_seat() -> None:
            self._services.limits.seats.spend(guest_id)
            self._services.limits.seats_of_an_address.spend(asker.address)

        def sit_down() -> Table:
            self._door.take_turn()
            self._door.check_person(guest_id, name)
            if name is not None:
                self._services.guests.update(guest_id, ProfileChanges(name=name))
            return choose(Finder(self._services, guest_id, count_a_seat))

        self._require_on()
        guest_id = await asyncio.to_thread(enrol)
        # A crowd waits here, where it holds no thread or connection that a move could need.
        async with self._services.started["door"]:
            table = await asyncio.to_thread(self._database.atomically, sit_down)
        return await self._database.read_briefly(partial(view_for, self._services, table, guest_id))

    def _require_on(self) -> None:
        if not self._services.options.open_tables:
            raise NotFound("This site has no open tables.")
