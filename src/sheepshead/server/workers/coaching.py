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

    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self._graded: LRUCache[Choice, Decision] = LRUCache(GRADES_REMEMBERED)

    async def hint(self, view: View, owner: str, about: Action | None = None) -> Hint:
        """Always from the full search, which is what a review grades against."""
        return await self._jobs.think(partial(hint_for, view, about=about), Priority.HINT, owner)

    async def grade(
        self, choice: Choice, owner: str, priority: Priority = Priority.ASKED
    ) -> Decision:
        """A choice is graded once, however many ask."""
        if not (graded := self._graded.get(choice)):
            graded = await self._jobs.think(partial(grade, *choice), priority, owner, key=choice)
            self._graded[choice] = graded
        return graded
