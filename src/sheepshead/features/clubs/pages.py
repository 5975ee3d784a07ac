"""The pages of clubs and score pads."""

import time
from collections.abc import Iterable
from typing import NamedTuple

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from sheepshead.features.clubs.club import NoSuchClub
from sheepshead.features.clubs.race import race
from sheepshead.features.clubs.routes import Before
from sheepshead.features.clubs.seasons import NIGHTS_AT_ONCE
from sheepshead.features.clubs.views import OPEN_SECONDS
from sheepshead.features.pads.pad import Pad
from sheepshead.features.pads.views import all_terms, date_of
from sheepshead.game.refusals import NotFound
from sheepshead.server.context import Caller, Running
from sheepshead.server.routes.guests import profile
from sheepshead.server.templating import page

PADS_LISTED = 30

router = APIRouter(include_in_schema=False)


class ListedPad(NamedTuple):
    id: str
    names: list[str]
    hands: int
    night: str
    in_use: bool


def _listed(pads: Iterable[Pad]) -> list[ListedPad]:
    lately = time.time() - OPEN_SECONDS
    return [
        ListedPad(
            pad.id, pad.names, pad.played, date_of(pad), not pad.ended and pad.written_at > lately
        )
        for pad in pads
    ]


@router.get("/clubs")
def all_clubs(request: Request, services: Running, caller: Caller) -> HTMLResponse:
    own = services.clubs.names_for(caller or "")
    return page(request, "clubs.html", clubs=own, profile=profile(services, caller))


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
        club = services.clubs.for_member(club_id, caller)
        standings = services.seasons.standings(club, season)
    except NoSuchClub as refusal:
        name = profile(services, caller).name
        return page(request, "club-door.html", refusal=str(refusal), name=name)
    except NotFound as refusal:
        return page(request, "problem.html", 404, detail=str(refusal))
    latest, own = services.seasons.nights(club, season), club.member(caller)
    nights = services.seasons.nights(club, season, before) if before else latest
    return page(
        request,
        "club.html",
        club=services.club_view(club, caller),
        own=own,
        outsiders=services.admissions.outsiders(club) if own.runs else [],
        season=season or club.season,
        standings=standings,
        race=race(standings, latest, own.id),
        race_nights=[night["night"] for night in reversed(latest)],
        nights=nights,
        more_nights=len(nights) == NIGHTS_AT_ONCE,
        pads=_listed(services.pads.of_club(club, PADS_LISTED)),
    )


@router.get("/pad")
def new_pad(request: Request, services: Running, caller: Caller, club: str = "") -> HTMLResponse:
    clubs = services.clubs.names_for(caller or "")
    return page(
        request,
        "pads.html",
        clubs=clubs,
        club=services.clubs.read(club) if club in clubs else None,
        pads=_listed(services.pads.kept_by(caller or "", PADS_LISTED)),
    )


@router.get("/pad/{pad_id}")
def one_pad(request: Request, pad_id: str, services: Running, caller: Caller) -> HTMLResponse:
    try:
        services.pads.open(pad_id, caller)
    except NoSuchClub:
        detail = "This score pad is for the members of a club. Ask one for the club’s link."
        return page(request, "problem.html", 404, detail=detail)
    except NotFound as refusal:
        return page(request, "problem.html", 404, detail=str(refusal))
    return page(request, "pad.html", terms=all_terms())
