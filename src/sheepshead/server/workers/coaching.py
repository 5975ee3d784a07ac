"""The coach's thinking, as jobs."""

from functools import partial
from typing import TypeAlias

from cachetools import LRUCache

from sheepshead.bots.levels import Level
from sheepshead.coach.grading import Decision, grade
from sheepshead.coach.hints import Hint, hint_for
from sheepshead.coach.off_book import WhyOffBook, answer_for
from sheepshead.rules.actions import Action
from sheepshead.rules.view import View
from sheepshead.server.workers.jobs import Jobs, Priority

GRADES_REMEMBERED, ANSWERS_REMEMBERED = 5000, 200

Choice: TypeAlias = tuple[View, Action]


class CoachService:
    """Use it from one event loop. Each method raises `WorkerFailed` if its worker does."""

    def __init__(self, jobs: Jobs, effort: float = 1.0) -> None:
        self._jobs, self._effort = jobs, effort
        self._graded: LRUCache[Choice, Decision] = LRUCache(GRADES_REMEMBERED)
        self._answered: LRUCache[tuple[Choice, Level], WhyOffBook] = LRUCache(ANSWERS_REMEMBERED)

    async def hint(self, view: View, owner: str, about: Action | None = None) -> Hint:
        """However busy the server, from the same search that a review grades against."""
        work = partial(hint_for, view, about=about, effort=self._effort)
        return await self._jobs.think(work, Priority.HINT, owner)

    async def grade(
        self, choice: Choice, owner: str, priority: Priority = Priority.ASKED
    ) -> Decision:
        """A choice is graded once, however many ask."""
        if not (graded := self._graded.get(choice)):
            work = partial(grade, *choice, effort=self._effort)
            graded = await self._jobs.think(work, priority, owner, key=choice)
            self._graded[choice] = graded
        return graded

    async def why_off_book(self, choice: Choice, level: Level, owner: str) -> WhyOffBook:
        """It is looked into once, however many ask."""
        if not (answer := self._answered.get(key := (choice, level))):
            work = partial(answer_for, *choice, level, effort=self._effort)
            answer = await self._jobs.think(work, Priority.ASKED, owner, key=key)
            self._answered[key] = answer
        return answer
