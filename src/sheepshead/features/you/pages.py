"""The page called You."""

from typing import Annotated

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from sheepshead.features.offline.download_routes import UseDownload
from sheepshead.features.open_tables.routes import UseOpenTables
from sheepshead.server.callers import Caller
from sheepshead.server.guests.use_cases import GuestUseCases
from sheepshead.server.injection import use
from sheepshead.server.templating import page

router = APIRouter(include_in_schema=False)

UseGuests = Annotated[GuestUseCases, use(GuestUseCases)]


@router.get("/you")
def you(request: Request, guests: UseGuests, download: UseDownload, caller: Caller) -> HTMLResponse:
    return page(
        request,
        "you.html",
        profile=guests.profile(caller),
        is_guest=caller is not None,
        may_download=download.is_offered(),
    )


@router.get("/blocked")
def blocked(request: Request, tables: UseOpenTables, caller: Caller) -> HTMLResponse:
    return page(request, "blocked.html", blocks=tables.blocks_of(caller))
