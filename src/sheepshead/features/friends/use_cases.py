"""What people do at a table of friends. Each use case gives the view of whoever asked."""

from contextlib import suppress
from functools import partial

import segno

from sheepshead.features.clubs.service import Clubs
from sheepshead.features.open_tables.door import Door
from sheepshead.game.commands import handing_over, playing, seating
from sheepshead.game.model.chairs import Chair
from sheepshead.game.model.entries import Entry
from sheepshead.game.model.table import Table
from sheepshead.game.refusals import NoSuchTable, TableFull, WrongInvite
from sheepshead.game.session import Decide
from sheepshead.game.views.fields import TableView
from sheepshead.server.guests.asker import Asker
from sheepshead.server.services import Services
from sheepshead.server.store.replies import RequestKey, once
from sheepshead.server.table_access import make_room, view_for


class FriendsUseCases:
    def __init__(self, services: Services) -> None:
        self._services, self._database, self._tables = services, services.database, services.tables

    def why_not_invited(self, table_id: str, guest_id: str | None, invite: str) -> str | None:
        """None if the invitation is good. A wrong one does not show whether the table exists."""
        try:
            table = self._tables.load(table_id)
            with suppress(TableFull):
                seating.watch(table, guest_id or "", self._shown(table, guest_id or "", invite))
        except NoSuchTable:
            return str(WrongInvite())
        except WrongInvite as refusal:
            return str(refusal)
        return None

    def arrive(
        self, table_id: str, asker: Asker, invite: str, name: str | None, to_watch: bool
    ) -> TableView:
        """Seats the asker, or lets them watch. A member of the table's club needs no invitation."""

        def come_in(table: Table, guest_id: str) -> Entry | None:
            shown = self._shown(table, guest_id, invite)
            return (seating.watch if to_watch else seating.sit)(table, guest_id, shown)

        # Tried first, so that someone who is turned away is not made a guest.
        come_in(self._tables.load(table_id), asker.guest_id or "")
        guest_id = asker.enrolled()

        def sit_down() -> TableView:
            make_room(self._services, guest_id, name)
            table = self._tables.load(table_id)
            if table.group.runs_itself and guest_id not in table.admitted:
                Door(self._services).check_invited(table, guest_id)
            # If everyone else has gone, that must be known before the newcomer counts as present.
            self._tables.attend(table_id)
            self._tables.change(table_id, partial(come_in, guest_id=guest_id), guest_id)
            self._tables.seats.notice(table_id, guest_id)
            return self._request(table_id, guest_id, lambda table: None)

        return self._database.atomically(sit_down)

    def start(self, table_id: str, guest_id: str) -> TableView:
        decide = partial(seating.start, guest_id=guest_id, rng=self._tables.rng)
        return self._request(table_id, guest_id, decide)

    def arrange(self, table_id: str, guest_id: str, person: str, seat: int) -> TableView:
        decide = partial(seating.arrange, guest_id=guest_id, person=person, seat=Chair(seat))
        return self._request(table_id, guest_id, decide)

    def remove(self, table_id: str, guest_id: str, person: str) -> TableView:
        decide = partial(seating.remove, guest_id=guest_id, person=person)
        return self._request(table_id, guest_id, decide)

    def hand_back(self, table_id: str, guest_id: str, person: str, seat: int) -> TableView:
        decide = partial(handing_over.hand_back, guest_id=guest_id, person=person, seat=Chair(seat))
        return self._request(table_id, guest_id, decide)

    def same_person(self, table_id: str, guest_id: str, person: str, absent: str) -> TableView:
        decide = partial(handing_over.same_person, guest_id=guest_id, person=person, absent=absent)
        return self._request(table_id, guest_id, decide)

    def give_seat(self, table_id: str, guest_id: str, person: str, absent: str) -> TableView:
        decide = partial(handing_over.give_seat, guest_id=guest_id, person=person, absent=absent)
        return self._request(table_id, guest_id, decide)

    def replace_invite(self, table_id: str, guest_id: str, key: RequestKey | None) -> TableView:
        decide = partial(seating.replace_invite, guest_id=guest_id, rng=self._tables.rng)
        return self._request_once(table_id, guest_id, key, decide)

    def set_grace(self, table_id: str, guest_id: str, grace: int) -> TableView:
        decide = partial(seating.set_grace, guest_id=guest_id, seconds=grace)
        return self._request(table_id, guest_id, decide)

    def hurry(self, table_id: str, guest_id: str) -> TableView:
        decide = partial(seating.hurry, guest_id=guest_id, now=self._database.now())
        return self._request(table_id, guest_id, decide)

    def come_back(self, table_id: str, guest_id: str) -> TableView:
        return self._request(table_id, guest_id, partial(seating.come_back, guest_id=guest_id))

    async def rematch(self, table_id: str, guest_id: str, version: int) -> TableView:
        table = await self._services.scheduler.move(table_id, guest_id, version, playing.REMATCH)
        return await self._database.read_briefly(partial(view_for, self._services, table, guest_id))

    async def qr_code(self, link: str, address: str) -> list[list[int]]:
        """Its rows, with 1 for a dark square."""
        self._services.limits.codes.spend(address)
        code = await self._services.jobs.run(partial(segno.make_qr, link), address)
        return [list(row) for row in code.matrix]

    def _shown(self, table: Table, guest_id: str, invite: str) -> str:
        return table.group.invite if self._is_a_member(table, guest_id) else invite

    def _is_a_member(self, table: Table, guest_id: str) -> bool:
        """Whether the guest is in the table's club, and has not been removed from the table."""
        club_id = table.group.counts_for
        if not club_id or guest_id in table.group.removed:
            return False
        return club_id in Clubs(self._database).names_for(guest_id)

    def _request(self, table_id: str, guest_id: str, decide: Decide) -> TableView:
        return view_for(self._services, self._tables.request(table_id, guest_id, decide), guest_id)

    def _request_once(
        self, table_id: str, guest_id: str, key: RequestKey | None, decide: Decide
    ) -> TableView:
        """Like `_request`. One that comes again with its key does nothing."""

        def work() -> None:
            self._tables.request(table_id, guest_id, decide)

        once(self._database, guest_id, key, work)
        return view_for(self._services, self._tables.visit(table_id, guest_id), guest_id)
