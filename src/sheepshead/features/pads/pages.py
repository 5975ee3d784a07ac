"""The pages of score pads."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from sheepshead.features.clubs.club import NoSuchClub
from sheepshead.features.pads.amounts import MAX_NOTE_LENGTH
from sheepshead.features.pads.pad import ONLY_FOR_PLAY
from sheepshead.features.pads.routes import UsePads
from sheepshead.features.pads.seating import FEWEST_SEATED, MOST_SEATED
from sheepshead.features.pads.views import all_terms
from sheepshead.game.refusals import NotFound
from sheepshead.server.callers import Caller
from sheepshead.server.guests.profile import MAX_NAME_LENGTH
from sheepshead.server.templating import page

router = APIRouter(include_in_schema=False)


@router.get("/pad")
def new_pad(request: Request, pads: UsePads, caller: Caller, club: str = "") -> HTMLResponse:
    choices = pads.choices(caller, club)
    sizes = range(FEWEST_SEATED, MOST_SEATED + 1)
    return page(
        request, "pads.html", pad_sizes=sizes, only_for_play=ONLY_FOR_PLAY, **choices._asdict()
    )


@router.get("/pad/{pad_id}")
def one_pad(request: Request, pad_id: str, pads: UsePads, caller: Caller) -> HTMLResponse:
    try:
        pads.check_open_to(pad_id, caller)
    except NoSuchClub:
        detail = "This score pad is for the members of a club. Ask one for the club’s link."
        return page(request, "problem.html", 404, detail=detail, for_members=True)
    except NotFound as refusal:
        return page(request, "problem.html", 404, detail=str(refusal))
    return page(
        request,
        "pad.html",
        terms=all_terms(),
        only_for_play=ONLY_FOR_PLAY,
        longest_name=MAX_NAME_LENGTH,
        longest_note=MAX_NOTE_LENGTH,
    )
