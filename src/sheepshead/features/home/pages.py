"""Home, and what the site's own address opens."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from sheepshead.features.home.use_cases import HomeUseCases
from sheepshead.features.home.ways import ways_from
from sheepshead.game.failures import Unavailable
from sheepshead.server.callers import Caller, CallerIfKnown
from sheepshead.server.injection import use
from sheepshead.server.templating import page

router = APIRouter(include_in_schema=False)

UseHome = Annotated[HomeUseCases, use(HomeUseCases)]


@router.get("/")
def front_door(request: Request, home: UseHome, caller: CallerIfKnown) -> HTMLResponse:
    """A solo player gets the table. So does anyone while the database is away, since that page
    waits for it."""
    with suppress(Unavailable):
        if not (isinstance(caller, Unavailable) or home.goes_straight_to_the_cards(caller)):
            return home_page(request, home, caller)
    return page(request, "game.html", panel=None)


@router.get("/home")
@router.get("/tables")
def home_page(request: Request, home: UseHome, caller: Caller, left: str = "") -> HTMLResponse:
    """A stranger gets the first visit. `left` is a table that has just closed to the caller."""
    departure = home.departure(left, caller) if left else None
    why_gone = departure.why if departure else ""
    player = home.player(caller) if caller else None
    if player is None or (player.is_a_stranger and not (departure and departure.met_strangers)):
        return page(request, "game.html", panel="first", why_gone=why_gone)
    ways = ways_from(player, departure)
    return page(request, "home.html", player=player, ways=ways, why_gone=why_gone)
