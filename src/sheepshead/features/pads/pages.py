"""The pages of score pads."""

from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from sheepshead.features.clubs.club import NoSuchClub
from sheepshead.features.pads.amounts import MAX_NOTE_LENGTH
from sheepshead.features.pads.pad import ONLY_FOR_PLAY
from sheepshead.features.pads.reckoner import reckoner
from sheepshead.features.pads.routes import UsePads
from sheepshead.features.pads.seating import FEWEST_SEATED, MOST_SEATED
from sheepshead.features.pads.use_cases import NewPadChoices
from sheepshead.game.refusals import NotFound
from sheepshead.server.callers import Caller
from sheepshead.server.guests.profile import MAX_NAME_LENGTH
from sheepshead.server.kept_pages import KeptPage
from sheepshead.server.templating import page

router = APIRouter(include_in_schema=False)


_FOR_THE_LIST: dict[str, Any] = {
    "pad_sizes": range(FEWEST_SEATED, MOST_SEATED + 1),
    "only_for_play": ONLY_FOR_PLAY,
}


def _for_a_pad() -> dict[str, Any]:
    return {
        "reckoner": reckoner(),
        "only_for_play": ONLY_FOR_PLAY,
        "longest_name": MAX_NAME_LENGTH,
        "longest_note": MAX_NOTE_LENGTH,
    }


def kept_pages(_services: object) -> list[KeptPage]:
    """With no signal, their scripts fill them from what the phone holds."""
    return [
        KeptPage("/pad", "pads.html", {**_FOR_THE_LIST, **NewPadChoices([], None, [])._asdict()}),
        KeptPage("/pad/[^/]+", "pad.html", _for_a_pad()),
    ]


@router.get("/pad")
def new_pad(request: Request, pads: UsePads, caller: Caller, club: str = "") -> HTMLResponse:
    return page(request, "pads.html", **_FOR_THE_LIST, **pads.choices(caller, club)._asdict())


@router.get("/pad/{pad_id}")
def one_pad(
    request: Request, pad_id: str, pads: UsePads, caller: Caller, unmade: bool = False
) -> HTMLResponse:
    """An `unmade` pad was started with no signal, and its page is about to send it."""
    try:
        if not unmade:
            pads.check_open_to(pad_id, caller)
    except NoSuchClub:
        detail = "This score pad is for the members of a club. Ask one for the club’s link."
        return page(request, "problem.html", 404, detail=detail, for_members=True)
    except NotFound as refusal:
        return page(request, "problem.html", 404, detail=str(refusal))
    return page(request, "pad.html", **_for_a_pad())
