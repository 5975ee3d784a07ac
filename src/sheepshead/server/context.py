"""What routes depend on: the services that every feature shares, and who is asking."""

import asyncio
import json
from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated

from fastapi import Depends, Header, Request, Response
from starlette.requests import HTTPConnection

from sheepshead.game.commands import dealing
from sheepshead.game.model.kinds import PRACTICE
from sheepshead.game.model.steps import Step
from sheepshead.game.model.table import Table
from sheepshead.game.refusals import NoSuchTable
from sheepshead.game.session import Decide
from sheepshead.game.views.events import EventWriter
from sheepshead.game.views.fields import Event, TableView
from sheepshead.game.views.table_view import table_view
from sheepshead.rules.game import Length
from sheepshead.rules.hand import Hand
from sheepshead.server.guests import cookies
from sheepshead.server.guests.profile import ProfileChanges
from sheepshead.server.limits import check_room_for_a_table, network_of
from sheepshead.server.services import Services as _Services
from sheepshead.server.store.replies import Reply, RequestKey, once


class Services(_Services):
    def view(self, table: Table, guest_id: str) -> TableView:
        return table_view(table, guest_id, self.guests.names(table.known))

    def steps(self, table_id: str, guest_id: str, since: int) -> list[Step]:
        return self.tables.steps_after(self.tables.visit(table_id, guest_id), since)

    def events(self, table_id: str, guest_id: str, since: int) -> list[Event]:
        steps = self.steps(table_id, guest_id, since)
        names = self.names_in(steps)
        return EventWriter(guest_id).events(steps, names)

    def names_in(self, steps: Sequence[Step]) -> dict[str, str]:
        everyone = {guest for step in steps for guest in step.table.known}
        return self.guests.names(everyone) if everyone else {}

    def request(self, table_id: str, guest_id: str, decide: Decide) -> TableView:
        return self.view(self.tables.request(table_id, guest_id, decide), guest_id)

    def once(self, guest_id: str, key: RequestKey | None, work: Callable[[], Reply]) -> Reply:
        return once(self.database, guest_id, key, work)

    def practise(self, guest_id: str, hand: Hand, seat: int) -> TableView:
        """A table of one hand, which goes on from this point."""
        self.limits.tables.spend(guest_id)
        self.make_room(guest_id, name=None)
        bots, length = self.guests.profile(guest_id).bots, Length("hands", 1)
        players = dealing.seated_alone(guest_id, hand.rules.seats, seat)
        entries = dealing.set_hand(PRACTICE, hand, length, players, bots)
        return self.view(self.tables.open(guest_id, *entries), guest_id)

    def make_room(self, guest_id: str, name: str | None) -> None:
        """For a guest who is about to sit at one more table, perhaps under a new name."""
        check_room_for_a_table(self.tables.seats, guest_id)
        if name is not None:
            self.guests.update(guest_id, ProfileChanges(name=name))


async def _services(connection: HTTPConnection) -> Services:
    services: Services = connection.state.services
    return services


Running = Annotated[Services, Depends(_services)]


async def guest_of(connection: HTTPConnection, services: Services) -> str | None:
    if not cookies.offered(connection):
        return None
    recognise = partial(cookies.recognise, connection, services.guests)
    return await services.database.read_briefly(recognise)


async def _recognised(request: Request, response: Response, services: Running) -> str | None:
    guest_id = await guest_of(request, services)
    if guest_id and (token := cookies.own_token(request)):
        cookies.set_cookie(request, response, token)
    return guest_id


Recognised = Annotated[str | None, Depends(_recognised)]


async def _caller(request: Request, guest_id: Recognised, services: Running) -> str | None:
    if guest_id and request.method != "GET":
        services.limits.changes.spend(guest_id)
    return guest_id


Caller = Annotated[str | None, Depends(_caller)]


async def _known(caller: Caller) -> str:
    if caller is None:
        raise NoSuchTable
    return caller


AtTable = Annotated[str, Depends(_known)]
"""The caller of a table's route. Someone with no cookie is at no table."""


async def _mover(guest_id: Recognised, services: Running) -> str:
    if guest_id is None:
        raise NoSuchTable
    services.limits.moves.spend(guest_id)
    return guest_id


Mover = Annotated[str, Depends(_mover)]
"""Like `AtTable`, under the higher limit for moves."""


async def _key_of(
    request: Request, idempotency_key: Annotated[str | None, Header(max_length=255)] = None
) -> RequestKey | None:
    if not idempotency_key:
        return None
    body = json.dumps(await request.json(), sort_keys=True)
    return RequestKey(f"{request.scope['path']} {idempotency_key}", body)


Key = Annotated[RequestKey | None, Depends(_key_of)]
"""What tells a request that is sent again from a new one, if the caller gave it."""


async def enrol(request: Request, response: Response, services: Services) -> str:
    """Makes a guest of a first-time caller. Routes do this only once the request proves valid."""
    services.limits.guests.spend(address_of(request))
    guest = await asyncio.to_thread(services.guests.create)
    cookies.set_cookie(request, response, guest.token)
    return guest.id


def address_of(request: Request) -> str:
    return network_of(request.client.host if request.client else "")


async def _count_a_review(request: Request, services: Running) -> None:
    services.limits.reviews.spend(address_of(request))


AS_A_REVIEW = [Depends(_count_a_review)]
