"""The lessons, and How to play."""

from functools import cache, partial

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from pydantic import BaseModel

from sheepshead.coach.lessons import LEARNER, Step, lessons
from sheepshead.game.refusals import NotFound
from sheepshead.game.views.fields import Event
from sheepshead.game.views.lone_hand import events_of_a_hand
from sheepshead.server.context import AS_A_REVIEW, Caller, Running
from sheepshead.server.templating import page

router = APIRouter()


class LessonScript(BaseModel):
    title: str
    moral: str
    events: list[Event]
    steps: list[Step]
    """One for each of the learner's turns."""
    following: str | None


@router.get("/api/lessons/{lesson_id}", dependencies=AS_A_REVIEW)
async def lesson(lesson_id: str, services: Running) -> LessonScript:
    return await services.slow_lane.run(partial(_script_of, lesson_id))


@cache
def _script_of(lesson_id: str) -> LessonScript:
    order = [*lessons(), None]
    if lesson_id not in order:
        raise NotFound("There is no such lesson.")
    found = lessons()[lesson_id]
    return LessonScript(
        title=found.title,
        moral=found.moral,
        events=events_of_a_hand(found.states()[-1], LEARNER),
        steps=found.steps,
        following=order[order.index(lesson_id) + 1],
    )


@router.get("/how-to-play", include_in_schema=False)
def how_to_play(request: Request) -> HTMLResponse:
    return page(request, "how-to-play.html")


@router.get("/learn", include_in_schema=False)
def all_lessons(request: Request, services: Running, caller: Caller) -> HTMLResponse:
    done = services.guests.profile(caller).lessons_done
    return page(request, "lessons.html", lessons=lessons().values(), done=done)


@router.get("/learn/{lesson_id}", include_in_schema=False)
def lesson_page(request: Request, lesson_id: str) -> HTMLResponse:
    if lesson_id not in lessons():
        return page(request, "problem.html", 404, detail="There is no such lesson.")
    return page(request, "lesson.html", lesson=lessons()[lesson_id])
