"""The table's page, and the panels that lead to it."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from sheepshead.features.solo.routes import UseSolo
from sheepshead.server.callers import NOTING_THE_CALLER
from sheepshead.server.templating import page

router = APIRouter(include_in_schema=False)


@router.get("/table/{table_id}")
@router.get("/play")
def game(request: Request) -> HTMLResponse:
    return page(request, "game.html", panel=None)


@router.get("/friends")
def hosting(request: Request) -> HTMLResponse:
    return page(request, "game.html", panel="host")


@router.get("/carry")
def carrying(request: Request) -> HTMLResponse:
    return page(request, "game.html", panel="carry")


@router.get("/settings")
def settings(request: Request) -> HTMLResponse:
    return page(request, "settings-page.html")


@router.get("/join/{table_id}", dependencies=NOTING_THE_CALLER)
def invitation(request: Request, table_id: str, solo: UseSolo) -> HTMLResponse:
    return page(request, "game.html", panel="join", host=solo.name_of_host(table_id))
