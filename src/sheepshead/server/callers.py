"""A route's dependencies that say who is asking, and that count the request against a limit."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from fastapi import Depends, Request, Response, params
from starlette.requests import HTTPConnection

from sheepshead.game.failures import Unavailable
from sheepshead.game.refusals import NoSuchTable
from sheepshead.server.guests import cookies
from sheepshead.server.guests.asker import Asker
from sheepshead.server.injection import services_of
from sheepshead.server.limits import Limits, RateLimit, network_of


async def guest_of(connection: HTTPConnection) -> str | None:
    """The guest whom the cookie names, if any."""
    if not cookies.offered(connection):
        return None
    services = services_of(connection)
    recognise = partial(cookies.recognise, connection, services.guests)
    return await services.database.read_briefly(recognise)


async def _caller_if_known(request: Request) -> str | Unavailable | None:
    try:
        return await guest_of(request)
    except Unavailable as failure:
        return failure


NOTING_THE_CALLER = [Depends(_caller_if_known)]
"""For a page that opens even without the database, but says so if the cookie is not known."""

CallerIfKnown = Annotated[str | Unavailable | None, Depends(_caller_if_known)]
"""Like `Caller`, for such a page. Without the database it is the failure."""


async def _recognise(request: Request, response: Response) -> str | None:
    """Like `guest_of`, and renews the cookie."""
    guest_id = await guest_of(request)
    if guest_id and (token := cookies.own_token(request)):
        cookies.set_cookie(request, response, token)
    return guest_id


async def _caller(request: Request, response: Response) -> str | None:
    guest_id = await _recognise(request, response)
    if guest_id and request.method != "GET":
        services_of(request).limits.changes.spend(guest_id)
    return guest_id


Caller = Annotated[str | None, Depends(_caller)]
"""The guest's id, or None for someone with no cookie. A write counts against the guest's limit."""


async def _at_table(caller: Caller) -> str:
    if caller is None:
        raise NoSuchTable
    return caller


AtTable = Annotated[str, Depends(_at_table)]
"""The caller of a table's route. Someone with no cookie is refused, as being at no table."""


async def _mover(request: Request, response: Response) -> str:
    guest_id = await _at_table(await _recognise(request, response))
    services_of(request).limits.moves.spend(guest_id)
    return guest_id


Mover = Annotated[str, Depends(_mover)]
"""Like `AtTable`, under the higher limit for moves."""


async def _address(request: Request) -> str:
    return network_of(request.client.host if request.client else "")


Address = Annotated[str, Depends(_address)]


async def _asker(request: Request, response: Response, caller: Caller, address: Address) -> Asker:
    services = services_of(request)

    def enrol() -> str:
        services.limits.guests.spend(address)
        guest = services.guests.create()
        cookies.set_cookie(request, response, guest.token)
        return guest.id

    return Asker(caller, address, enrol)


Anyone = Annotated[Asker, Depends(_asker)]
"""The caller of a route whose use case may make a guest of a newcomer."""


def limited(which: Callable[[Limits], RateLimit]) -> params.Depends:
    """A dependency that counts the request against this limit, for the caller's address."""

    async def count(request: Request, address: Address) -> None:
        which(services_of(request).limits).spend(address)

    return params.Depends(count)


async def _count_a_download(request: Request, caller: Caller) -> None:
    if caller:
        services_of(request).limits.downloads.spend(caller)


AS_A_REVIEW = [limited(lambda limits: limits.reviews)]
AS_A_DOWNLOAD = [Depends(_count_a_download)]
