"""The pages of clubs."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from sheepshead.features.clubs.club import NoSuchClub
from sheepshead.features.clubs.race import race
from sheepshead.features.clubs.routes import Before
from sheepshead.features.clubs.seasons import NIGHTS_AT_ONCE, Seasons
from sheepshead.features.clubs.service import Clubs
from sheepshead.features.clubs.views import club_view
from sheepshead.features.pads.admissions import Admissions
from sheepshead.features.pads.pages import PADS_LISTED, listed
from sheepshead.features.pads.service import Pads
from sheepshead.game.refusals import NotFound
from sheepshead.server.context import Caller, Running
from sheepshead.server.templating import page

router = APIRouter(include_in_schema=False)


@router.get("/clubs")
def all_clubs(request: Request, services: Running, caller: Caller) -> HTMLResponse:
    own = Clubs(services.database).names_for(caller or "")
    return page(request, "clubs.html", clubs=own, profile=services.guests.profile(caller))


@router.get("/clubs/{club_id}")
def one_club(
    request: Request,
    club_id: str,
    services: Running,
    caller: Caller,
    season: int | None = None,
    before: Before | None = None,
) -> HTMLResponse:
    try:
        club = Clubs(services.database).for_member(club_id, caller)
        standings = Seasons(services.database).standings(club, season)
    except NoSuchClub as refusal:
        name = services.guests.profile(caller).name
        return page(request, "club-door.html", refusal=str(refusal), name=name)
    except NotFound as refusal:
        return page(request, "problem.html", 404, detail=str(refusal))
    latest, own = Seasons(services.database).nights(club, season), club.member(caller)
    nights = Seasons(services.database).nights(club, season, before) if before else latest
    return page(
        request,
        "club.html",
        club=club_view(services, club, caller),
        own=own,
        outsiders=Admissions(services.database).outsiders(club) if own.runs else [],
        season=season or club.season,
        standings=standings,
        race=race(standings, latest, own.id),
        race_nights=[night["night"] for night in reversed(latest)],
        nights=nights,
        more_nights=len(nights) == NIGHTS_AT_ONCE,
        pads=listed(Pads(services.database).of_club(club, PADS_LISTED), services.database.now()),
    )
