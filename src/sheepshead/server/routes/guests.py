"""The caller's name and settings, private link, download and erasing."""

from typing import Annotated, Any

from fastapi import APIRouter, Request, Response

from sheepshead.server.bodies import Body
from sheepshead.server.callers import AS_A_DOWNLOAD, Anyone, Caller
from sheepshead.server.guests.cookies import delete_cookie, own_token, set_cookie
from sheepshead.server.guests.profile import Profile, ProfileChanges
from sheepshead.server.guests.use_cases import GuestUseCases
from sheepshead.server.injection import use
from sheepshead.server.streaming import streamed

router = APIRouter(prefix="/api/me")

UseGuests = Annotated[GuestUseCases, use(GuestUseCases)]


class NewSettings(ProfileChanges, Body):
    pass


class LinkKey(Body):
    key: str


@router.get("")
def profile(guests: UseGuests, caller: Caller) -> Profile:
    return guests.profile(caller)


@router.post("")
def change_profile(changes: NewSettings, guests: UseGuests, asker: Anyone) -> Profile:
    """Changes the fields that are given, and keeps the rest."""
    return guests.change_profile(asker, changes)


@router.delete("")
async def erase(
    request: Request, response: Response, guests: UseGuests, caller: Caller
) -> dict[str, bool]:
    """Erases the caller's name, settings, games and hands, for good."""
    await guests.erase(caller)
    delete_cookie(request, response)
    return {"erased": True}


@router.get("/link")
def has_a_private_link(guests: UseGuests, caller: Caller) -> dict[str, bool]:
    """Whether the caller has a private link, which a new one would replace."""
    return {"exists": guests.has_link(caller)}


@router.post("/link")
def new_private_link(guests: UseGuests, asker: Anyone) -> LinkKey:
    """The key for `/carry#KEY`. Any earlier one stops working."""
    return LinkKey(key=guests.new_link_key(asker))


@router.post("/carry")
async def open_a_private_link(
    body: LinkKey, request: Request, response: Response, guests: UseGuests, asker: Anyone
) -> Profile:
    """The caller becomes the key's guest, and brings along any games of its own."""
    token, profile = await guests.open_link(asker, body.key.strip(), own_token(request))
    set_cookie(request, response, token)
    return profile


@router.get("/data", dependencies=AS_A_DOWNLOAD, response_model=dict[str, Any])
async def everything(response: Response, guests: UseGuests, caller: Caller) -> Response:
    """The caller's settings and games, and all that each feature keeps for them."""
    return await streamed(guests.download(caller), response)
