"""The coach's thinking, as jobs."""

from functools import partial
from typing import TypeAlias

from cachetools import LRUCache

from sheepshead.coach.grading import Decision, grade
from sheepshead.coach.hints import Hint, hint_for
from sheepshead.rules.actions import Action
from sheepshead.rules.view import View
from sheepshead.server.workers.jobs import Jobs, Priority

GRADES_REMEMBERED = 5000

Choice: TypeAlias = tuple[View, Action]


class CoachService:
    """Use it from one event loop. Each method raises `WorkerFailed` if its worker does."""

    def __init__(self, jobs: Jobs, effort: float = 1.0) -> None:
        self._jobs, self._effort = jobs, effort
        self._graded: LRUCache[Choice, Decision] = LRUCache(GRADES_REMEMBERED)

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
