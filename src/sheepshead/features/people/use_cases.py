"""Whom a guest plays with."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from sheepshead.features.clubs.score_pads import ListedPad
from sheepshead.features.pads.use_cases import PadUseCases
from sheepshead.game.refusals import NoSuchTable
from sheepshead.game.views.fields import TableView
from sheepshead.server.guests.profile import Profile
from sheepshead.server.limits import UNFINISHED
from sheepshead.server.services import Services
from sheepshead.server.table_access import view_for

TABLES_LOOKED_AT = 30
"""The newest unfinished ones. Each must be loaded to tell whether friends are at it."""


class Company(NamedTuple):
    tables: list[TableView]
    """Unfinished tables of friends, newest first."""
    clubs: dict[str, str]
    """Their names, by id."""
    pads: list[ListedPad]
    """The latest that the guest has written on."""


class PeopleUseCases:
    def __init__(self, services: Services) -> None:
        self._services = services

    def company(self, guest_id: str | None) -> Company:
        clubs, _, pads = PadUseCases(self._services).choices(guest_id, "")
        names = {club["id"]: club["name"] for club in clubs}
        return Company(list(self._with_friends(guest_id or "")), names, pads)

    def profile(self, guest_id: str | None) -> Profile:
        return self._services.guests.profile(guest_id)

    def _with_friends(self, guest_id: str) -> Iterator[TableView]:
        tables = self._services.tables
        for table_id in tables.seats.tables_of(guest_id, TABLES_LOOKED_AT, UNFINISHED):
            with suppress(NoSuchTable):
                table = tables.load(table_id)
                if table.kind.shared and not table.winners:
                    yield view_for(self._services, table, guest_id)
