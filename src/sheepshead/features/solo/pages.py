"""The front page and the table, which are one page."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from sheepshead.features.solo.routes import UseSolo
from sheepshead.server.callers import NOTING_THE_CALLER, Caller
from sheepshead.server.templating import page

router = APIRouter(include_in_schema=False)


@router.get("/", dependencies=NOTING_THE_CALLER)
@router.get("/table/{table_id}")
@router.get("/friends")
@router.get("/carry")
def game(request: Request) -> HTMLResponse:
    return page(request, "game.html")


@router.get("/tables")
def own_tables(request: Request, solo: UseSolo, caller: Caller, left: str = "") -> HTMLResponse:
    return page(request, "game.html", removed=solo.was_removed(left, caller))


@router.get("/join/{table_id}", dependencies=NOTING_THE_CALLER)
def invitation(request: Request, table_id: str, solo: UseSolo) -> HTMLResponse:
    return page(request, "game.html", invitation=True, host=solo.name_of_host(table_id))
