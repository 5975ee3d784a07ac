"""The caller's name, settings, hands and statistics."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response

from sheepshead.features.clubs.club import Club
from sheepshead.features.daily.days import Try
from sheepshead.features.history.past_hands import PastHand
from sheepshead.features.history.progress import Progress
from sheepshead.features.history.statistics import Statistics, statistics_of
from sheepshead.features.pads.views import pad_view
from sheepshead.game.refusals import NotFound
from sheepshead.server.bodies import Body
from sheepshead.server.context import Caller, Running, Services, address_of, enrol
from sheepshead.server.guests.cookies import delete_cookie, own_token, set_cookie
from sheepshead.server.guests.profile import Profile, ProfileChanges

router = APIRouter(prefix="/api/me")

Skip = Annotated[int, Query(ge=0, le=10**9)]


class NewSettings(ProfileChanges, Body):
    pass


@router.get("")
def profile(services: Running, caller: Caller) -> Profile:
    return services.guests.profile(caller) if caller else Profile()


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
        services.merging.erase(caller)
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
    guest = await services.slow_lane.run(lambda: services.merging.open_link(key, cookie))
    if guest is None:
        raise NotFound("This link is not right, or has been replaced. Make a new one in Settings.")
    set_cookie(request, response, guest.token)
    return await asyncio.to_thread(services.guests.profile, guest.id)


@router.get("/statistics")
async def statistics(services: Running, caller: Caller) -> Statistics:
    return await services.slow_lane.run(
        lambda: statistics_of(services.past.summaries(caller) if caller else [])
    )


@router.get("/progress")
async def progress(services: Running, caller: Caller) -> Progress:
    """Hands are graded in idle time once this is asked for. Ask again until `ungraded` is 0."""
    return await services.progress(caller)


@router.get("/hands")
async def past_hands(
    services: Running,
    caller: Caller,
    limit: Annotated[int, Query(ge=1, le=200)] = 20,
    skip: Skip = 0,
) -> list[PastHand]:
    """Newest first."""
    return await services.slow_lane.run(
        lambda: services.past.hands(caller, limit, skip) if caller else []
    )


async def _count_a_download(services: Running, caller: Caller) -> None:
    if caller:
        services.limits.downloads.spend(caller)


_AS_A_DOWNLOAD = [Depends(_count_a_download)]


@router.get("/records", dependencies=_AS_A_DOWNLOAD, response_model=list[dict[str, Any]])
async def records(response: Response, services: Running, caller: Caller) -> Response:
    """Every finished hand of the caller's games, as records."""
    return await services.slow_lane.reply(
        lambda: services.past.records(caller) if caller else [], response
    )


@router.get("/data", dependencies=_AS_A_DOWNLOAD, response_model=dict[str, Any])
async def everything(response: Response, services: Running, caller: Caller) -> Response:
    """The caller's settings, games, hands, grades, clubs, score pads, days and puzzles."""

    def gather() -> dict[str, Any]:
        games = services.tables.seats.tables_of(caller) if caller else []
        return {
            "profile": profile(services, caller),
            "games": [services.view(services.tables.load(game), caller or "") for game in games],
            "records": services.past.records(caller) if caller else [],
            "clubs": services.clubs.names_for(caller) if caller else {},
            "memberships": [
                _membership(services, club, caller or "")
                for club in services.clubs.ever_joined(caller or "")
            ],
            "pads": [pad_view(pad, None) for pad in services.pads.kept_by(caller or "")],
            "grades": [
                {"finished_at": hand.finished_at, "decisions": hand.grades}
                for hand in services.past.stored(caller or "", None)
                if hand.grades
            ],
            "daily": [_as_told(each) for each in services.daily.days.tries(caller or "")],
            "puzzles": [each._asdict() for each in services.puzzles.tries(caller or "")],
        }

    return await services.slow_lane.reply(gather, response)


def _membership(services: Services, club: Club, guest_id: str) -> dict[str, Any]:
    """Also of a club that the guest has left, since it still holds these."""
    record = club.record_of(guest_id)
    member = club.owners[record.id] if record else None
    standings = services.seasons.own(club, member) if member else {}
    return {
        "club": club.name,
        "name": record and record.name,
        "member": bool(record and record.active),
        "standings": [
            {"season": season["name"], **standings[season["number"]]}
            for season in reversed(services.seasons.all(club))
            if season["number"] in standings
        ],
    }


def _as_told(one: Try) -> dict[str, Any]:
    """Par is a secret until the try is finished."""
    return {**one._asdict(), "par": None if one.score is None else one.par}
