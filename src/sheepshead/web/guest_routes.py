"""The caller's name and settings."""

import asyncio

from fastapi import APIRouter, Request, Response

from sheepshead.guests.profile import Profile
from sheepshead.web.context import Caller, Running, enrol

router = APIRouter(prefix="/api/me")


@router.get("")
def profile(services: Running, caller: Caller) -> Profile:
    return services.guests.profile(caller) if caller else Profile()


@router.post("")
async def change_profile(
    changes: Profile, request: Request, response: Response, services: Running, caller: Caller
) -> Profile:
    """Changes the fields that are given, and keeps the rest."""
    guest_id = caller or await enrol(request, response, services)
    return await asyncio.to_thread(services.guests.update, guest_id, changes)
