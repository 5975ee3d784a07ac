"""The pages."""

from contextlib import suppress
from functools import partial

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from sheepshead.coach.lessons import lessons
from sheepshead.features.history.progress import Progress
from sheepshead.features.history.score_sheet import names_by_seat
from sheepshead.features.history.statistics import at_one_size
from sheepshead.formats.review_links import may_be_cut, open_code
from sheepshead.game.refusals import NoSuchTable
from sheepshead.rules.errors import MalformedInput
from sheepshead.rules.variant import FIVE_HANDED
from sheepshead.server.context import Caller, Running
from sheepshead.server.routes.guests import Skip
from sheepshead.server.store.failures import Unavailable
from sheepshead.server.templating import page

HANDS_ON_A_PAGE = 10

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


@router.get("/how-to-play")
def how_to_play(request: Request) -> HTMLResponse:
    return page(request, "how-to-play.html")


@router.get("/learn")
def all_lessons(request: Request, services: Running, caller: Caller) -> HTMLResponse:
    done = services.guests.profile(caller).lessons_done if caller else []
    return page(request, "lessons.html", lessons=lessons().values(), done=done)


@router.get("/learn/{lesson_id}")
def lesson(request: Request, lesson_id: str) -> HTMLResponse:
    if lesson_id not in lessons():
        return page(request, "problem.html", 404, detail="There is no such lesson.")
    return page(request, "lesson.html", lesson=lessons()[lesson_id])


@router.get("/review/{code}")
def review(request: Request, code: str) -> HTMLResponse:
    try:
        states, _ = open_code(code)
    except MalformedInput as error:
        return page(request, "problem.html", 404, detail=str(error))
    return page(request, "review.html", code=code, may_be_cut=may_be_cut(code, states[-1]))


@router.get("/statistics")
async def statistics(
    request: Request, services: Running, caller: Caller, skip: Skip = 0, players: int = 0
) -> HTMLResponse:
    progress = await services.progress(caller)
    render = partial(_statistics_page, request, services, caller, skip, players, progress)
    return await services.slow_lane.run(render)


@router.get("/statistics/progress")
async def progress_section(request: Request, services: Running, caller: Caller) -> HTMLResponse:
    return page(request, "progress.html", progress=await services.progress(caller))


def _statistics_page(
    request: Request, services: Running, caller: Caller, skip: int, players: int, progress: Progress
) -> HTMLResponse:
    summaries = services.past.summaries(caller) if caller else []
    sizes = sorted({hand.players for hand in summaries})
    if players not in sizes:
        players = summaries[-1].players if summaries else FIVE_HANDED.seats
    hands = services.past.hands(caller, HANDS_ON_A_PAGE, skip) if caller else []
    names = partial(names_by_seat, services.tables.log, services.guests, viewer=caller or "")
    return page(
        request,
        "statistics.html",
        statistics=at_one_size(summaries, players),
        progress=progress,
        sizes=sizes,
        players=players,
        hands=[(hand, names(hand.table, hand.number)) for hand in hands],
        skip=skip,
        page_size=HANDS_ON_A_PAGE,
        more=skip + HANDS_ON_A_PAGE < len(summaries),
    )
