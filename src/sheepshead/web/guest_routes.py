"""The caller's name, settings, hands and statistics."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from sheepshead.guests.profile import Profile
from sheepshead.history.past import PastHand
from sheepshead.history.statistics import Statistics, statistics_of
from sheepshead.web.context import COOKIE, Caller, Running, enrol

router = APIRouter(prefix="/api/me")

Skip = Annotated[int, Query(ge=0, le=10**9)]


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


@router.delete("")
def erase(response: Response, services: Running, caller: Caller) -> dict[str, bool]:
    """Erases the caller's name, settings, games and hands, for good."""
    if caller:
        services.guests.erase(caller)
    del response.headers["set-cookie"]
    response.delete_cookie(COOKIE)
    return {"erased": True}


@router.get("/statistics")
def statistics(services: Running, caller: Caller) -> Statistics:
    return statistics_of(services.past.summaries(caller) if caller else [])


@router.get("/hands")
def past_hands(
    services: Running,
    caller: Caller,
    limit: Annotated[int, Query(ge=1, le=200)] = 20,
    skip: Skip = 0,
) -> list[PastHand]:
    """Newest first."""
    return services.past.hands(caller, limit, skip) if caller else []


@router.get("/records")
def records(services: Running, caller: Caller) -> list[dict[str, Any]]:
    """Every finished hand of the caller's games, as records."""
    return services.past.records(caller) if caller else []


@router.get("/data")
def everything(services: Running, caller: Caller) -> dict[str, Any]:
    """The caller's settings, games and hands."""
    games = services.tables.log.tables_of(caller, None) if caller else []
    return {
        "profile": profile(services, caller),
        "games": [services.view(services.tables.load(game), caller) for game in games],
        "records": records(services, caller),
    }
