"""The caller's name and settings, download and erasing."""

from typing import Annotated, Any

from fastapi import APIRouter, Request, Response

from sheepshead.server.bodies import Body
from sheepshead.server.callers import AS_A_DOWNLOAD, Anyone, Caller
from sheepshead.server.guests.cookies import delete_cookie
from sheepshead.server.guests.profile import Profile, ProfileChanges
from sheepshead.server.guests.use_cases import GuestUseCases
from sheepshead.server.injection import use
from sheepshead.server.streaming import streamed

router = APIRouter(prefix="/api/me")

UseGuests = Annotated[GuestUseCases, use(GuestUseCases)]


class NewSettings(ProfileChanges, Body):
    pass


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


@router.get("/data", dependencies=AS_A_DOWNLOAD, response_model=dict[str, Any])
async def everything(response: Response, guests: UseGuests, caller: Caller) -> Response:
    """The caller's settings and games, and all that each feature keeps for them."""
    return await streamed(guests.download(caller), response)
