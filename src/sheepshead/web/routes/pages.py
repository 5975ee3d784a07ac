"""The pages."""

from contextlib import suppress
from functools import cache, partial

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from sheepshead.coach.lessons import lessons
from sheepshead.formats.review_links import may_be_cut, open_code
from sheepshead.guests.profile import MAX_NAME_LENGTH
from sheepshead.history.statistics import at_one_size
from sheepshead.rules import cards
from sheepshead.rules.errors import MalformedInput, number
from sheepshead.rules.game import MAX_LENGTH
from sheepshead.rules.options import ONLY_WITH, SETTINGS, STANDARD, TAVERN
from sheepshead.rules.variant import FIVE_HANDED, MOST_PLAYERS, VARIANTS
from sheepshead.store.failures import Unavailable
from sheepshead.tables.model.friend_group import BETWEEN_HANDS_ONLY, PHRASES
from sheepshead.tables.model.presence import LOBBY_SECONDS
from sheepshead.tables.refusals import NoSuchTable
from sheepshead.web.build import STATIC, build
from sheepshead.web.context import Caller, Running
from sheepshead.web.middleware.guard import MAX_IMPORT_BYTES
from sheepshead.web.routes.guests import Skip

HANDS_ON_A_PAGE = 10

router = APIRouter(include_in_schema=False)


def _signed(score: float, places: int = 0) -> str:
    return f"{score:+.{places}f}".replace("-", "−") if score else "0"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("sheepshead.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    settings = [(rule, shown.value, shown.name, shown.sentence) for rule, shown in SETTINGS]
    environment.filters["signed"] = _signed
    environment.filters["number"] = number
    environment.globals.update(
        build=build(),
        cards=cards,
        table_sizes=range(min(VARIANTS), MOST_PLAYERS + 1),
        tavern=TAVERN,
        standard=STANDARD,
        house_rules=[each for each in settings if each[0] != "all_pass"],
        all_pass_rules=[each for each in settings if each[0] == "all_pass"],
        only_with=ONLY_WITH,
        max_name_length=MAX_NAME_LENGTH,
        max_length=MAX_LENGTH,
        max_import_bytes=MAX_IMPORT_BYTES,
        phrases=PHRASES,
        lobby_seconds=LOBBY_SECONDS,
        between_hands_only=BETWEEN_HANDS_ONLY,
        modules=sorted(
            path.relative_to(STATIC).as_posix()
            for folder in ("net", "table", "dialogs", "fairness", "lib")
            for path in STATIC.glob(f"js/{folder}/*.js")
        ),
    )
    return environment


def _page(request: Request, template: str, status: int = 200, **values: object) -> HTMLResponse:
    # Chat apps fetch a link's picture only by its whole address.
    origin = str(request.base_url).rstrip("/")
    return HTMLResponse(_environment().get_template(template).render(values, origin=origin), status)


@router.get("/")
@router.get("/table/{table_id}")
@router.get("/friends")
@router.get("/carry")
def game(request: Request) -> HTMLResponse:
    return _page(request, "game.html")


@router.get("/tables")
def own_tables(request: Request, services: Running, caller: Caller, left: str = "") -> HTMLResponse:
    removed = False
    with suppress(NoSuchTable, Unavailable):
        removed = caller in services.tables.load(left).group.removed
    return _page(request, "game.html", removed=removed)


@router.get("/join/{table_id}")
def invitation(request: Request, table_id: str, services: Running) -> HTMLResponse:
    host = ""
    with suppress(NoSuchTable, Unavailable):
        if host_id := services.tables.load(table_id).group.rightful_host:
            host = services.guests.names([host_id]).get(host_id, "")
    return _page(request, "game.html", invitation=True, host=host)


@router.get("/how-to-play")
def how_to_play(request: Request) -> HTMLResponse:
    return _page(request, "how-to-play.html")


@router.get("/learn")
def all_lessons(request: Request, services: Running, caller: Caller) -> HTMLResponse:
    done = services.guests.profile(caller).lessons_done if caller else []
    return _page(request, "lessons.html", lessons=lessons().values(), done=done)


@router.get("/learn/{lesson_id}")
def lesson(request: Request, lesson_id: str) -> HTMLResponse:
    if lesson_id not in lessons():
        return _page(request, "problem.html", 404, detail="There is no such lesson.")
    return _page(request, "lesson.html", lesson=lessons()[lesson_id])


@router.get("/review/{code}")
def review(request: Request, code: str) -> HTMLResponse:
    try:
        states, _ = open_code(code)
    except MalformedInput as error:
        return _page(request, "problem.html", 404, detail=str(error))
    return _page(request, "review.html", code=code, may_be_cut=may_be_cut(code, states[-1]))


@router.get("/statistics")
async def statistics(
    request: Request, services: Running, caller: Caller, skip: Skip = 0, players: int = 0
) -> HTMLResponse:
    page = partial(_statistics_page, request, services, caller, skip, players)
    return await services.slow_lane.run(page)


def _statistics_page(
    request: Request, services: Running, caller: Caller, skip: int, players: int
) -> HTMLResponse:
    summaries = services.past.summaries(caller) if caller else []
    sizes = sorted({hand.players for hand in summaries})
    if players not in sizes:
        players = summaries[-1].players if summaries else FIVE_HANDED.seats
    return _page(
        request,
        "statistics.html",
        statistics=at_one_size(summaries, players),
        sizes=sizes,
        players=players,
        hands=services.past.hands(caller, HANDS_ON_A_PAGE, skip) if caller else [],
        skip=skip,
        page_size=HANDS_ON_A_PAGE,
        more=skip + HANDS_ON_A_PAGE < len(summaries),
    )
