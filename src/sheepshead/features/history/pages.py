"""The statistics page."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from sheepshead.features.history.progress import ENOUGH_HANDS
from sheepshead.features.history.routes import Skip, UseHistory
from sheepshead.features.history.running_score import LATELY
from sheepshead.server.callers import Caller
from sheepshead.server.templating import page

HANDS_ON_A_PAGE = 10

router = APIRouter(include_in_schema=False)


@router.get("/statistics")
async def statistics(
    request: Request, history: UseHistory, caller: Caller, skip: Skip = 0, players: int = 0
) -> HTMLResponse:
    shown = await history.page(caller, players, HANDS_ON_A_PAGE, skip)
    return page(
        request,
        "statistics.html",
        **shown._asdict(),
        enough_hands=ENOUGH_HANDS,
        lately=LATELY,
        skip=skip,
        page_size=HANDS_ON_A_PAGE,
    )


@router.get("/statistics/progress")
async def progress_section(request: Request, history: UseHistory, caller: Caller) -> HTMLResponse:
    progress = await history.progress(caller)
    return page(request, "progress.html", enough_hands=ENOUGH_HANDS, progress=progress)
