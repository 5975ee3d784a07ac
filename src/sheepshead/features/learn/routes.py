"""The lessons, and How to play."""

from typing import Annotated

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from sheepshead.coach.lessons import lessons
from sheepshead.features.learn.use_cases import LessonScript, LessonUseCases
from sheepshead.server.callers import AS_A_REVIEW, Address, Caller
from sheepshead.server.injection import use
from sheepshead.server.templating import page

router = APIRouter()

UseLessons = Annotated[LessonUseCases, use(LessonUseCases)]


@router.get("/api/lessons/{lesson_id}", dependencies=AS_A_REVIEW)
async def lesson(lesson_id: str, learning: UseLessons, address: Address) -> LessonScript:
    return await learning.script(lesson_id, address)


@router.get("/how-to-play", include_in_schema=False)
def how_to_play(request: Request) -> HTMLResponse:
    return page(request, "how-to-play.html")


@router.get("/learn", include_in_schema=False)
def all_lessons(request: Request, learning: UseLessons, caller: Caller) -> HTMLResponse:
    return page(request, "lessons.html", lessons=lessons().values(), done=learning.done_by(caller))


@router.get("/learn/{lesson_id}", include_in_schema=False)
def lesson_page(request: Request, lesson_id: str) -> HTMLResponse:
    if lesson_id not in lessons():
        return page(request, "problem.html", 404, detail="There is no such lesson.")
    return page(request, "lesson.html", lesson=lessons()[lesson_id])
