"""The caller's name and settings, private link, download and erasing."""

import asyncio
from functools import partial
from typing import Any

from fastapi import APIRouter, Depends, Request, Response

from sheepshead.game.refusals import NotFound
from sheepshead.server.bodies import Body
from sheepshead.server.context import Caller, Running, address_of, enrol
from sheepshead.server.guests.cookies import delete_cookie, own_token, set_cookie
from sheepshead.server.guests.profile import Profile, ProfileChanges

router = APIRouter(prefix="/api/me")


class NewSettings(ProfileChanges, Body):
    pass


@router.get("")
def profile(services: Running, caller: Caller) -> Profile:
    return services.guests.profile(caller)


@router.post("")
async def change_profile(
    changes: NewSettings, request: Request, response: Response, services: Running, caller: Caller
) -> Profile:
    """Changes the fields that are given, and keeps the rest."""
    guest_id = caller or await enrol(request, response, services)
    return await asyncio.to_thread(services.guests.update, guest_id, changes)


@router.delete("")
def erase(
    request: Request, response: Response, services: Running, caller: Caller
) -> dict[str, bool]:
    """Erases the caller's name, settings, games and hands, for good."""
    if caller:
        services.guest_data.erase(caller)
    delete_cookie(request, response)
    return {"erased": True}


class LinkKey(Body):
    key: str


@router.post("/link")
async def new_private_link(
    request: Request, response: Response, services: Running, caller: Caller
) -> LinkKey:
    """The key for `/carry#KEY`. Any earlier one stops working."""
    guest_id = caller or await enrol(request, response, services)
    return LinkKey(key=await asyncio.to_thread(services.guests.new_link_key, guest_id))


@router.post("/carry")
async def open_a_private_link(
    body: LinkKey, request: Request, response: Response, services: Running, caller: Caller
) -> Profile:
    """The caller becomes the key's guest, and brings along any games of its own."""
    services.limits.guests.spend(address_of(request))
    key, cookie = body.key.strip(), own_token(request)
    guest = await services.slow_lane.run(lambda: services.guest_data.open_link(key, cookie))
    if guest is None:
        raise NotFound("This link is not right, or has been replaced. Make a new one in Settings.")
    set_cookie(request, response, guest.token)
    return await asyncio.to_thread(services.guests.profile, guest.id)


async def _count_a_download(services: Running, caller: Caller) -> None:
    if caller:
        services.limits.downloads.spend(caller)


AS_A_DOWNLOAD = [Depends(_count_a_download)]


@router.get("/data", dependencies=AS_A_DOWNLOAD, response_model=dict[str, Any])
async def everything(response: Response, services: Running, caller: Caller) -> Response:
    """The caller's settings and games, and all that each feature keeps for them."""
    return await services.slow_lane.reply(partial(services.guest_data.download, caller), response)
