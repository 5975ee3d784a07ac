"""The first steps and first game, the lessons, the regulars, and How to play."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import HTMLResponse

from sheepshead.bots.regulars import REGULARS
from sheepshead.coach.lessons import lessons
from sheepshead.features.learn.first_games import FirstGames, NextLevel
from sheepshead.features.learn.first_steps import first_steps
from sheepshead.features.learn.use_cases import LessonScript, LessonUseCases
from sheepshead.game.views.fields import TableView
from sheepshead.game.views.remarks import Remarks
from sheepshead.server.callers import AS_A_REVIEW, Address, Anyone, AtTable, Caller
from sheepshead.server.injection import use
from sheepshead.server.request_keys import Key
from sheepshead.server.templating import page

router = APIRouter()

UseLessons = Annotated[LessonUseCases, use(LessonUseCases)]
UseFirstGames = Annotated[FirstGames, use(FirstGames)]


@router.post("/api/me/first-game")
def first_game(games: UseFirstGames, asker: Anyone, key: Key) -> TableView:
    """A short game against `novice`, with the coach on. An unfinished one is given again."""
    return games.start(asker, key)


@router.get("/api/tables/{table_id}/remarks")
def remarks(
    table_id: str, games: UseFirstGames, caller: AtTable, since: Annotated[int, Query(ge=0)] = 0
) -> Remarks:
    """What the coach says of the events after that version, less what the caller has heard."""
    return games.remarks(table_id, caller, since)


@router.get("/api/me/next-level")
def next_level(games: UseFirstGames, caller: Caller) -> NextLevel | None:
    return games.next_level(caller)


@router.get("/api/lessons/{lesson_id}", dependencies=AS_A_REVIEW)
async def lesson(lesson_id: str, learning: UseLessons, address: Address) -> LessonScript:
    return await learning.script(lesson_id, address)


@router.get("/how-to-play", include_in_schema=False)
def how_to_play(request: Request) -> HTMLResponse:
    return page(request, "how-to-play.html")


@router.get("/learn", include_in_schema=False)
def all_lessons(request: Request, learning: UseLessons, caller: Caller) -> HTMLResponse:
    done, is_new = learning.standing_of(caller)
    return page(request, "lessons.html", lessons=lessons().values(), done=done, is_new=is_new)


@router.get("/learn/start", include_in_schema=False)
def start(request: Request) -> HTMLResponse:
    return page(request, "first-steps.html", steps=first_steps())


@router.get("/learn/regulars", include_in_schema=False)
def regulars(request: Request) -> HTMLResponse:
    return page(request, "meet-the-regulars.html", regulars=REGULARS.values())


@router.get("/learn/{lesson_id}", include_in_schema=False)
def lesson_page(request: Request, lesson_id: str) -> HTMLResponse:
    if lesson_id not in lessons():
        return page(request, "problem.html", 404, detail="There is no such lesson.")
    return page(request, "lesson.html", lesson=lessons()[lesson_id])
