"""Which regulars were on a guest's side in a hand, and which were against."""

from collections.abc import Callable, Mapping
from functools import cache

from pydantic import BaseModel

from sheepshead.game.model.table import Table
from sheepshead.game.regulars import regulars_at
from sheepshead.rules.seats import Seat
from sheepshead.server.guests.directory import Directory


class Company(BaseModel):
    """Regulars, by name. It is empty where nobody picked, as there are then no sides."""

    teammates: list[str] = []
    opponents: list[str] = []


class CompanyFinder:
    """For one guest's hands. It reads people's names, as a regular gives way to a namesake."""

    def __init__(self, guests: Directory, guest_id: str) -> None:
        self._guest_id = guest_id
        self._names: Callable[[frozenset[str]], Mapping[str, str]] = cache(
            lambda people: guests.names([guest_id, *people])
        )

    def company_in(self, ended: Table, seat: Seat) -> Company:
        assert ended.result
        company, picking_side = Company(), ended.result.picking_side
        if ended.result.kind != "picked":
            return company
        names = dict(self._names(frozenset(ended.members)))
        # After a merge, the log still has the guest under an id that has no name.
        if then := ended.credit.movers.get(ended.chairs.by_seat[seat]):
            names[then] = names.get(self._guest_id, "")
        regulars = regulars_at(ended, names)
        for other, chair in enumerate(ended.chairs.by_seat):
            if chair in regulars:
                together = (other in picking_side) == (seat in picking_side)
                (company.teammates if together else company.opponents).append(regulars[chair].name)
        return company
