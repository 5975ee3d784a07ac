"""The front page and the table, which are one page."""

from contextlib import suppress

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from sheepshead.game.failures import Unavailable
from sheepshead.game.refusals import NoSuchTable
from sheepshead.server.context import Caller, Running
from sheepshead.server.templating import page

router = APIRouter(include_in_schema=False)


@router.get("/")
@router.get("/table/{table_id}")
@router.get("/friends")
@router.get("/carry")
def game(request: Request) -> HTMLResponse:
    return page(request, "game.html")


@router.get("/tables")
def own_tables(request: Request, services: Running, caller: Caller, left: str = "") -> HTMLResponse:
    removed = False
    with suppress(NoSuchTable, Unavailable):
        removed = caller in services.tables.load(left).group.removed
    return page(request, "game.html", removed=removed)


@router.get("/join/{table_id}")
def invitation(request: Request, table_id: str, services: Running) -> HTMLResponse:
    host = ""
    with suppress(NoSuchTable, Unavailable):
        if host_id := services.tables.load(table_id).group.rightful_host:
            host = services.guests.names([host_id]).get(host_id, "")
    return page(request, "game.html", invitation=True, host=host)
