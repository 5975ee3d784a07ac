"""The routes of a table that is open, or may be."""

from typing import Annotated

from fastapi import APIRouter

from sheepshead.features.friends.opening import OpeningUseCases
from sheepshead.game.views.fields import Sent, TableView
from sheepshead.server.bodies import Body
from sheepshead.server.callers import Address, AtTable
from sheepshead.server.injection import use

router = APIRouter(prefix="/api/tables/{table_id}")


class Door(Body):
    open: bool


class Agreement(Body):
    keep: bool


class ServerTime(Sent):
    now: float


UseOpening = Annotated[OpeningUseCases, use(OpeningUseCases)]


@router.post("/open")
def open_or_close(
    table_id: str, body: Door, opening: UseOpening, caller: AtTable, address: Address
) -> TableView:
    """For the host: opens the table to anyone, or closes it."""
    return opening.set_open(table_id, caller, body.open, address)


@router.post("/keep")
def keep_the_table(
    table_id: str, body: Agreement, opening: UseOpening, caller: AtTable
) -> TableView:
    """Agrees to keep the table with the people who are at it, or takes that back."""
    return opening.keep(table_id, caller, body.keep)


@router.post("/own-table")
def move_to_our_own_table(table_id: str, opening: UseOpening, caller: AtTable) -> TableView:
    """Leaves for the private table of those who agreed to keep this one, and gives its view."""
    return opening.move_to_own_table(table_id, caller)


@router.get("/time")
def server_time(table_id: str, opening: UseOpening, caller: AtTable) -> ServerTime:
    """The time by which a view's `clock.ends_at` is counted."""
    return ServerTime(now=opening.time_at(table_id, caller))
