"""The pages of clubs."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from sheepshead.features.clubs.club import NoSuchClub
from sheepshead.features.clubs.routes import Before, UseClubs
from sheepshead.features.clubs.seasons import Span
from sheepshead.game.refusals import NotFound
from sheepshead.server.callers import Caller
from sheepshead.server.templating import page

router = APIRouter(include_in_schema=False)


@router.get("/clubs")
def all_clubs(request: Request, clubs: UseClubs, caller: Caller) -> HTMLResponse:
    return page(request, "clubs.html", **clubs.lobby(caller)._asdict())


@router.get("/clubs/{club_id}/back")
def place_back(request: Request) -> HTMLResponse:
    return page(request, "club-back.html")


@router.get("/clubs/{club_id}")
def one_club(
    request: Request,
    club_id: str,
    clubs: UseClubs,
    caller: Caller,
    season: Span | None = None,
    before: Before | None = None,
) -> HTMLResponse:
    """Someone who is not a member gets the door, where an invitation lets them in."""
    try:
        return page(request, "club.html", **clubs.page(club_id, caller, season, before)._asdict())
    except NoSuchClub as refusal:
        return page(request, "club-door.html", refusal=str(refusal), name=clubs.name_of(caller))
    except NotFound as refusal:
        return page(request, "problem.html", 404, detail=str(refusal))
