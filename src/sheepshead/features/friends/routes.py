"""The routes of a table of friends."""

import asyncio
from functools import partial
from typing import Annotated

import segno
from fastapi import APIRouter, Request, Response
from pydantic import Field

from sheepshead.features.clubs.service import Clubs
from sheepshead.game.commands import handing_over, playing, seating
from sheepshead.game.model.entries import Entry
from sheepshead.game.model.friend_group import Phrase
from sheepshead.game.model.presence import MAX_GRACE, MIN_GRACE
from sheepshead.game.model.table import Table
from sheepshead.game.session import Decide
from sheepshead.game.views.fields import TableView
from sheepshead.rules.variant import MOST_PLAYERS
from sheepshead.server.bodies import Body, Named, Seen
from sheepshead.server.context import AtTable, Caller, Key, Running, Services, address_of, enrol
from sheepshead.server.guests.profile import Name
from sheepshead.server.limits import RateLimit
from sheepshead.server.store.replies import RequestKey

router = APIRouter(prefix="/api")

Grace = Annotated[int, Field(ge=MIN_GRACE, le=MAX_GRACE)]


class Arrival(Body):
    invite: str = ""
    name: Name | None = None
    watch: bool = False


class Placing(Named):
    seat: int = Field(ge=0, lt=MOST_PLAYERS)


class Replacing(Named):
    absent: str


class NewGrace(Body):
    grace: Grace


class Talk(Body):
    phrase: Phrase


class Link(Body):
    link: Annotated[str, Field(pattern=r"^[!-~]{1,300}$")]


@router.post("/tables/{table_id}/seats")
async def take_a_seat(
    table_id: str,
    body: Arrival,
    request: Request,
    response: Response,
    services: Running,
    caller: Caller,
) -> TableView:
    """Once the game has started, the seat is the caller's from the next deal. At a club's table, a
    member needs no invitation."""

    def arrive(table: Table, guest_id: str) -> Entry | None:
        group = table.group
        welcome = group.club and guest_id not in group.removed
        is_member = welcome and group.club in Clubs(services.database).names_for(guest_id)
        invite = group.invite if is_member else body.invite
        return (seating.watch if body.watch else seating.sit)(table, guest_id, invite)

    # Tried first, so that someone who is turned away is not made a guest.
    await asyncio.to_thread(lambda: arrive(services.tables.load(table_id), caller or ""))
    guest_id = caller or await enrol(request, response, services)

    def sit_down() -> TableView:
        services.make_room(guest_id, body.name)
        # If everyone else has gone, that must be known before the newcomer counts as present.
        services.tables.attend(table_id)
        services.tables.change(table_id, lambda table: arrive(table, guest_id), guest_id)
        services.tables.seats.notice(table_id, guest_id)
        return services.request(table_id, guest_id, lambda table: None)

    return await asyncio.to_thread(services.database.atomically, sit_down)


@router.post("/tables/{table_id}/start")
def start(table_id: str, services: Running, caller: AtTable) -> TableView:
    """For the host. Bots fill the empty seats."""
    return services.request(
        table_id, caller, lambda table: seating.start(table, caller, services.tables.rng)
    )


@router.post("/tables/{table_id}/arrange")
def arrange(table_id: str, body: Placing, services: Running, caller: AtTable) -> TableView:
    """For the host, before the start: moves a person to a seat."""
    return services.request(
        table_id, caller, lambda table: seating.arrange(table, caller, body.person, body.seat)
    )


@router.post("/tables/{table_id}/remove")
def remove(table_id: str, body: Named, services: Running, caller: AtTable) -> TableView:
    """For the host."""
    return services.request(
        table_id, caller, lambda table: seating.remove(table, caller, body.person)
    )


@router.post("/tables/{table_id}/hand-back")
def hand_back(table_id: str, body: Placing, services: Running, caller: AtTable) -> TableView:
    """Like `same-person`, for the absent player who holds that seat."""
    decide = partial(handing_over.hand_back, guest_id=caller, person=body.person, seat=body.seat)
    return services.request(table_id, caller, decide)


@router.post("/tables/{table_id}/same-person")
def same_person(table_id: str, body: Replacing, services: Running, caller: AtTable) -> TableView:
    """For the host: the person is the absent player on another device, whose score they keep."""
    decide = partial(handing_over.same_person, guest_id=caller, **body.model_dump())
    return services.request(table_id, caller, decide)


@router.post("/tables/{table_id}/give-seat")
def give_seat(table_id: str, body: Replacing, services: Running, caller: AtTable) -> TableView:
    """For the host: the absent player leaves, and the person has the seat but not the score."""
    decide = partial(handing_over.give_seat, guest_id=caller, **body.model_dump())
    return services.request(table_id, caller, decide)


@router.post("/tables/{table_id}/invite")
def replace_the_invite(table_id: str, services: Running, caller: AtTable, key: Key) -> TableView:
    """For the host."""
    return _once(
        services,
        table_id,
        caller,
        key,
        partial(seating.replace_invite, guest_id=caller, rng=services.tables.rng),
    )


@router.post("/tables/{table_id}/grace")
def set_the_grace(table_id: str, body: NewGrace, services: Running, caller: AtTable) -> TableView:
    """For the host."""
    return services.request(
        table_id, caller, lambda table: seating.set_grace(table, caller, body.grace)
    )


@router.post("/tables/{table_id}/hurry")
def hurry(table_id: str, services: Running, caller: AtTable) -> TableView:
    """Has a bot play for the player whose turn has outlasted the grace."""
    return services.request(
        table_id, caller, lambda table: seating.hurry(table, caller, services.database.now())
    )


@router.post("/tables/{table_id}/back")
def come_back(table_id: str, services: Running, caller: AtTable) -> TableView:
    """Takes the caller's seat back after a hurry."""
    return services.request(table_id, caller, lambda table: seating.come_back(table, caller))


@router.post("/tables/{table_id}/rematch")
def rematch(table_id: str, body: Seen, services: Running, caller: AtTable) -> TableView:
    """Like `next`, once the game is over: a new game in the same seats."""
    return services.view(
        services.tables.move(table_id, caller, body.version, playing.REMATCH), caller
    )


@router.post("/tables/{table_id}/talk")
def talk(table_id: str, body: Talk, services: Running, caller: AtTable, key: Key) -> TableView:
    def say(table: Table) -> Entry:
        return seating.say(table, caller, body.phrase)

    return _once(services, table_id, caller, key, say, services.limits.talk)


def _once(
    services: Services,
    table_id: str,
    caller: str,
    key: RequestKey | None,
    decide: Decide,
    rate: RateLimit | None = None,
) -> TableView:
    def work() -> None:
        if rate:
            rate.spend(caller)
        services.tables.request(table_id, caller, decide)

    services.once(caller, key, work)
    return services.view(services.tables.visit(table_id, caller), caller)


@router.post("/qr")
async def qr_code(body: Link, request: Request, services: Running) -> list[list[int]]:
    """The rows of a QR code, with 1 for dark. It is a POST to keep private links out of logs."""
    services.limits.codes.spend(address_of(request))
    code = await services.slow_lane.run(partial(segno.make_qr, body.link))
    return [list(row) for row in code.matrix]
