"""A lesson's script, and which lessons a guest has done."""

from functools import cache, partial

from pydantic import BaseModel

from sheepshead.coach.lessons import LEARNER, Step, lessons
from sheepshead.game.refusals import NotFound
from sheepshead.game.views.fields import Event
from sheepshead.game.views.lone_hand import events_of_a_hand
from sheepshead.server.services import Services


class LessonScript(BaseModel):
    title: str
    moral: str
    events: list[Event]
    steps: list[Step]
    """One for each of the learner's turns."""
    following: str | None
    """The id of the next lesson."""


class LessonUseCases:
    def __init__(self, services: Services) -> None:
        self._services = services

    async def script(self, lesson_id: str, address: str) -> LessonScript:
        return await self._services.jobs.run(partial(script_of, lesson_id), address)

    def standing_of(self, guest_id: str | None) -> tuple[list[str], bool]:
        """The lessons done, and whether the guest has neither done one nor chosen any rules."""
        profile = self._services.guests.profile(guest_id)
        return profile.lessons_done, not (profile.lessons_done or profile.rules)


@cache
def script_of(lesson_id: str) -> LessonScript:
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
