"""The page for keeping one's games, and the one that says what came across."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from sheepshead.features.keeping.routes import UseKeeping
from sheepshead.server.callers import Caller
from sheepshead.server.templating import page

router = APIRouter(include_in_schema=False)


@router.get("/keep")
def keep(request: Request, caller: Caller) -> HTMLResponse:
    return page(request, "keep.html", is_guest=caller is not None)


@router.get("/keep/arrived")
async def arrived(request: Request, keeping: UseKeeping, caller: Caller) -> Response:
    if caller is None:
        return RedirectResponse("/keep#open", 303)
    return page(request, "arrived.html", has=await keeping.belongings(caller))
