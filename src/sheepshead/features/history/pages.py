"""The statistics page."""

from functools import partial

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from sheepshead.features.history.grading import Grading
from sheepshead.features.history.past_hands import past_hands_in
from sheepshead.features.history.progress import ENOUGH_HANDS, Progress
from sheepshead.features.history.routes import Skip
from sheepshead.features.history.score_sheet import names_by_seat
from sheepshead.features.history.statistics import at_one_size
from sheepshead.rules.variant import FIVE_HANDED
from sheepshead.server.context import Caller, Running
from sheepshead.server.templating import page

HANDS_ON_A_PAGE = 10

router = APIRouter(include_in_schema=False)


@router.get("/statistics")
async def statistics(
    request: Request,
    services: Running,
    grading: Grading,
    caller: Caller,
    skip: Skip = 0,
    players: int = 0,
) -> HTMLResponse:
    progress = await grading.progress(caller)
    render = partial(_statistics_page, request, services, caller, skip, players, progress)
    return await services.slow_lane.run(render)


@router.get("/statistics/progress")
async def progress_section(request: Request, grading: Grading, caller: Caller) -> HTMLResponse:
    return page(
        request, "progress.html", enough_hands=ENOUGH_HANDS, progress=await grading.progress(caller)
    )


def _statistics_page(
    request: Request, services: Running, caller: Caller, skip: int, players: int, progress: Progress
) -> HTMLResponse:
    summaries = past_hands_in(services).summaries(caller) if caller else []
    sizes = sorted({hand.players for hand in summaries})
    if players not in sizes:
        players = summaries[-1].players if summaries else FIVE_HANDED.seats
    hands = past_hands_in(services).hands(caller, HANDS_ON_A_PAGE, skip) if caller else []
    names = partial(names_by_seat, services.tables.log, services.guests, viewer=caller or "")
    return page(
        request,
        "statistics.html",
        statistics=at_one_size(summaries, players),
        progress=progress,
        enough_hands=ENOUGH_HANDS,
        sizes=sizes,
        players=players,
        hands=[(hand, names(hand.table, hand.number)) for hand in hands],
        skip=skip,
        page_size=HANDS_ON_A_PAGE,
        more=skip + HANDS_ON_A_PAGE < len(summaries),
    )
