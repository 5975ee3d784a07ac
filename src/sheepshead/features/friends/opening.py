"""Opening a table to anyone, closing it, and keeping it. Each gives the view of whoever asked."""

from functools import partial

from sheepshead.features.open_tables.use_cases import OpenTableUseCases
from sheepshead.game.commands import keeping, open_door, seating
from sheepshead.game.model.friend_group import OwnTable
from sheepshead.game.session import Decide
from sheepshead.game.views.fields import TableView
from sheepshead.server.services import Services
from sheepshead.server.table_access import make_room, view_for


class OpeningUseCases:
    def __init__(self, services: Services) -> None:
        self._services, self._database, self._tables = services, services.database, services.tables

    def set_open(self, table_id: str, guest_id: str, is_open: bool, address: str) -> TableView:
        now = self._database.now()
        decide = partial(open_door.set_open, guest_id=guest_id, is_open=is_open, now=now)

        def open_or_close() -> TableView:
            table = self._tables.visit(table_id, guest_id)
            if is_open and decide(table):
                OpenTableUseCases(self._services).check_opening(guest_id, address, table)
            return self._request(table_id, guest_id, decide)

        return self._database.atomically(open_or_close)

    def keep(self, table_id: str, guest_id: str, agrees: bool) -> TableView:
        command = keeping.agree if agrees else keeping.withdraw
        return self._request(table_id, guest_id, partial(command, guest_id=guest_id))

    def move_to_own_table(self, table_id: str, guest_id: str) -> TableView:
        """Gives the view of the private table, which the first to move makes."""

        def move() -> TableView:
            own = self._tables.load(table_id).group.own_tables.get(guest_id)
            own = own or self._new_own_table(table_id, guest_id)
            leave = partial(keeping.move_to, guest_id=guest_id, own=own)
            self._tables.change(table_id, leave, guest_id)
            self._tables.attend(own.id)
            sit = partial(seating.sit, guest_id=guest_id, invite=own.invite)
            self._tables.change(own.id, sit, guest_id)
            self._tables.seats.notice(own.id, guest_id)
            return self._request(own.id, guest_id, lambda table: None)

        return self._database.atomically(move)

    def time_at(self, table_id: str, guest_id: str) -> float:
        self._tables.visit(table_id, guest_id)
        return self._database.now()

    def _new_own_table(self, table_id: str, guest_id: str) -> OwnTable:
        table = self._tables.visit(table_id, guest_id)
        opened = keeping.own_table(table, guest_id, self._tables.rng)
        self._services.limits.tables.spend(guest_id)
        make_room(self._services, guest_id)
        own = self._tables.open(guest_id, opened)
        return OwnTable(own.id, own.group.invite)

    def _request(self, table_id: str, guest_id: str, decide: Decide) -> TableView:
        return view_for(self._services, self._tables.request(table_id, guest_id, decide), guest_id)
