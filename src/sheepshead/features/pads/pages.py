"""The pages of score pads."""

from collections.abc import Iterable
from typing import NamedTuple

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from sheepshead.features.clubs.club import NoSuchClub
from sheepshead.features.clubs.service import Clubs
from sheepshead.features.clubs.views import OPEN_SECONDS
from sheepshead.features.pads.pad import ONLY_FOR_PLAY, Pad
from sheepshead.features.pads.service import Pads
from sheepshead.features.pads.views import all_terms, date_of
from sheepshead.game.refusals import NotFound
from sheepshead.server.context import Caller, Running
from sheepshead.server.templating import page

PADS_LISTED = 30

router = APIRouter(include_in_schema=False)


class ListedPad(NamedTuple):
    id: str
    names: list[str]
    hands: int
    night: str
    in_use: bool


def listed(pads: Iterable[Pad], now: float) -> list[ListedPad]:
    lately = now - OPEN_SECONDS
    return [
        ListedPad(
            pad.id, pad.names, pad.played, date_of(pad), not pad.ended and pad.written_at > lately
        )
        for pad in pads
    ]


@router.get("/pad")
def new_pad(request: Request, services: Running, caller: Caller, club: str = "") -> HTMLResponse:
    clubs = Clubs(services.database).names_for(caller or "")
    return page(
        request,
        "pads.html",
        clubs=clubs,
        only_for_play=ONLY_FOR_PLAY,
        club=Clubs(services.database).read(club) if club in clubs else None,
        pads=listed(
            Pads(services.database).kept_by(caller or "", PADS_LISTED), services.database.now()
        ),
    )


@router.get("/pad/{pad_id}")
def one_pad(request: Request, pad_id: str, services: Running, caller: Caller) -> HTMLResponse:
    try:
        Pads(services.database).open(pad_id, caller)
    except NoSuchClub:
        detail = "This score pad is for the members of a club. Ask one for the club’s link."
        return page(request, "problem.html", 404, detail=detail)
    except NotFound as refusal:
        return page(request, "problem.html", 404, detail=str(refusal))
    return page(request, "pad.html", terms=all_terms(), only_for_play=ONLY_FOR_PLAY)
