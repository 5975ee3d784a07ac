"""What is shown of a guest's grades. Asking sets about grading the hands that have none yet."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from fastapi import Depends, Request

from sheepshead.features.daily.calendar import day_at
from sheepshead.features.daily.days import Days
from sheepshead.features.history.graded_hands import GameOverview, Grader, overview_of
from sheepshead.features.history.past_hands import past_hands_in
from sheepshead.features.history.progress import LATEST, Progress, progress_of, worth_grading
from sheepshead.features.history.results import Results, StoredHand
from sheepshead.features.puzzles.service import Puzzles
from sheepshead.server.context import Services


class Grades:
    def __init__(self, services: Services, grader: Grader) -> None:
        self._services, self._grader, self._past = services, grader, past_hands_in(services)

    async def progress(self, guest_id: str | None) -> Progress:
        own, database = guest_id or "", self._services.database

        def read() -> tuple[list[StoredHand], Progress]:
            hands, puzzles = worth_grading(self._past.stored(own, LATEST)), Puzzles(database)
            days, today = Days(database).tries(own), day_at(database.now())
            return hands, progress_of(
                hands, days, puzzles.tries(own), puzzles.rating_of(own), today
            )

        hands, progress = await self._services.slow_lane.run(read)
        self._grader.see_to(own, hands)
        return progress

    async def overview(self, guest_id: str, table_id: str) -> GameOverview:
        def read() -> tuple[list[StoredHand], GameOverview]:
            table = self._services.tables.visit(table_id, guest_id)
            hands = self._past.of_the_game(guest_id, table)
            return hands, overview_of(table, hands)

        hands, overview = await self._services.slow_lane.run(read)
        self._grader.see_to(guest_id, hands)
        return overview


@contextmanager
def running(services: Services) -> Iterator[dict[str, Grades]]:
    grader = Grader(services.coach, Results(services.database))
    yield {"grades": Grades(services, grader)}
    grader.stop()


async def _grades(request: Request) -> Grades:
    grades: Grades = request.state.grades
    return grades


Grading = Annotated[Grades, Depends(_grades)]
