"""Grades a guest's finished hands in idle time, and keeps the grades with the hands."""

import asyncio
import logging
from collections.abc import Sequence

from sheepshead.coach.grading import Decision, choices_of
from sheepshead.coach.overview import GameOverview, GradedHand, game_overview
from sheepshead.features.history.results import Results, StoredHand
from sheepshead.formats.records import from_record, replay
from sheepshead.game.failures import Unavailable
from sheepshead.game.model.table import Table
from sheepshead.server.workers.coaching import CoachService
from sheepshead.server.workers.jobs import Priority
from sheepshead.server.workers.slices import Slices, collected
from sheepshead.server.workers.worker import WorkerFailed

MAX_GUESTS_AT_ONCE = 50

logger = logging.getLogger(__name__)


def overview_of(table: Table, hands: Sequence[StoredHand]) -> Slices[GameOverview]:
    """From the guest's hands of this game, oldest first."""
    graded = sum(hand.grades is not None for hand in hands)

    def decisions(hand: StoredHand) -> list[Decision]:
        grades = hand.grades if graded == len(hands) else None
        return [Decision(**each) for each in grades or ()]

    replayed = yield from collected(
        GradedHand(
            from_record(hand.record),
            hand.summary["seat"],
            decisions(hand),
            hand.number - table.game_began + 1,
        )
        for hand in hands
    )
    overview = game_overview(replayed)
    return GameOverview(**dict(overview), hands=len(hands), graded=graded)


class Grader:
    """Use it from one event loop. Guests take turns, a choice at a time."""

    def __init__(self, coach: CoachService, results: Results) -> None:
        self._coach, self._results = coach, results
        self._at_work: dict[str, asyncio.Task[None]] = {}

    def see_to(self, guest_id: str, hands: Sequence[StoredHand]) -> None:
        """Starts on those that have no grades, if there is room. Asking again is the retry."""
        ungraded = [hand for hand in hands if hand.grades is None]
        if ungraded and guest_id not in self._at_work and len(self._at_work) < MAX_GUESTS_AT_ONCE:
            self._at_work[guest_id] = asyncio.create_task(self._grade(guest_id, ungraded))

    def stop(self) -> None:
        for task in self._at_work.values():
            task.cancel()

    async def _grade(self, guest_id: str, hands: Sequence[StoredHand]) -> None:
        try:
            for hand in hands:
                choices = choices_of(list(replay(hand.record)), hand.summary["seat"]).values()
                grades = [
                    (await self._coach.grade(one, guest_id, Priority.IDLE)).model_dump()
                    for one in choices
                ]
                await asyncio.to_thread(self._results.add_grades, guest_id, hand, grades)
        except (WorkerFailed, Unavailable) as error:
            logger.info("Grading in idle time has stopped: %s.", type(error).__name__)
        finally:
            del self._at_work[guest_id]
