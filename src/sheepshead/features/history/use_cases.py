"""What a guest can ask about past hands. All of it takes turns in the job queue."""

from collections.abc import AsyncIterator
from typing import NamedTuple

from sheepshead.bots.levels import Level
from sheepshead.coach.off_book import WhyOffBook
from sheepshead.coach.overview import GameOverview
from sheepshead.features.daily.calendar import day_at
from sheepshead.features.daily.days import Days
from sheepshead.features.history.graded_hands import Grader, overview_of
from sheepshead.features.history.movers import ended_hand
from sheepshead.features.history.past_hands import PastHand, past_hands_in
from sheepshead.features.history.progress import LATEST, Progress, progress_of, worth_grading
from sheepshead.features.history.results import StoredHand
from sheepshead.features.history.running_score import RunningScore, running_score
from sheepshead.features.history.score_sheet import ScoreSheet, names_by_seat, score_sheet
from sheepshead.features.history.statistics import (
    AtOneSize,
    Statistics,
    at_one_size,
    scores_at,
    statistics_of,
)
from sheepshead.features.puzzles.service import Puzzles
from sheepshead.game.model.table import Table
from sheepshead.game.refusals import NoSuchTable, NotFound
from sheepshead.game.views.off_book import NOT_FINISHED, OffBook, choice_off_book, plays_off_book
from sheepshead.rules.variant import FIVE_HANDED
from sheepshead.server.services import Services
from sheepshead.server.streaming import json_array
from sheepshead.server.workers.coaching import Choice
from sheepshead.server.workers.slices import Slices, collected


class StatisticsPage(NamedTuple):
    progress: Progress
    sizes: list[int]
    """Of the tables that the guest has played at."""
    players: int
    statistics: AtOneSize
    """At tables of that many `players`."""
    running: RunningScore
    hands: list[tuple[PastHand, list[str]]]
    """Newest first, each with its players' names by seat."""
    more: bool
    """There are older hands."""


class HistoryUseCases:
    """Someone with no cookie has no hands. A table's are only for a guest who is at it."""

    def __init__(self, services: Services) -> None:
        self._services, self._jobs, self._past = services, services.jobs, past_hands_in(services)
        self._grader: Grader = services.started["grader"]

    async def statistics(self, guest_id: str | None) -> Statistics:
        own = guest_id or ""

        def read() -> Slices[Statistics]:
            return statistics_of((yield from self._past.with_company(own)))

        return await self._jobs.run_in_slices(read(), own)

    async def hands(self, guest_id: str | None, limit: int, skip: int) -> list[PastHand]:
        own = guest_id or ""
        return await self._jobs.run_in_slices(self._past.hands(own, limit, skip), own)

    def records(self, guest_id: str | None) -> AsyncIterator[bytes]:
        own = guest_id or ""
        return self._jobs.stream(json_array(self._past.records(own)), own)

    async def progress(self, guest_id: str | None) -> Progress:
        """Also sets about grading the hands that have no grades."""
        own, database = guest_id or "", self._services.database

        def read() -> Slices[tuple[list[StoredHand], Progress]]:
            hands = worth_grading((yield from self._past.stored(own, LATEST)))
            days, puzzles, today = Days(database), Puzzles(database), day_at(database.now())
            tries, rating = puzzles.tries(own), puzzles.rating_of(own)
            return hands, progress_of(hands, days.tries(own), tries, rating, today)

        hands, progress = await self._jobs.run_in_slices(read(), own)
        self._grader.see_to(own, hands)
        return progress

    async def page(
        self, guest_id: str | None, players: int, limit: int, skip: int
    ) -> StatisticsPage:
        """If the guest has no hands with that many `players`, it is of the size last played at."""
        own, progress = guest_id or "", await self.progress(guest_id)
        log, guests = self._services.tables.log, self._services.guests

        def read() -> Slices[StatisticsPage]:
            summaries = yield from self._past.with_company(own)
            sizes = sorted({hand.players for hand in summaries})
            latest = summaries[-1].players if summaries else FIVE_HANDED.seats
            size = players if players in sizes else latest
            hands = yield from self._past.hands(own, limit, skip)
            named = yield from collected(
                (hand, names_by_seat(log, guests, hand.table, hand.number, own)) for hand in hands
            )
            more = skip + limit < len(summaries)
            running = running_score(scores_at(summaries, size))
            figures = at_one_size(summaries, size)
            return StatisticsPage(progress, sizes, size, figures, running, named, more)

        return await self._jobs.run_in_slices(read(), own)

    async def sheet(self, guest_id: str, table_id: str, until: int | None) -> ScoreSheet:
        tables, guests = self._services.tables, self._services.guests

        def read() -> Slices[ScoreSheet]:
            table = tables.visit(table_id, guest_id)
            return (yield from score_sheet(tables.log, guests, table, guest_id, until))

        return await self._jobs.run_in_slices(read(), guest_id)

    async def overview(self, guest_id: str, table_id: str) -> GameOverview:
        """Also sets about grading the game's hands."""

        def read() -> Slices[tuple[list[StoredHand], GameOverview]]:
            table = self._services.tables.visit(table_id, guest_id)
            hands = yield from self._past.of_the_game(guest_id, table)
            return hands, (yield from overview_of(table, hands))

        hands, overview = await self._jobs.run_in_slices(read(), guest_id)
        self._grader.see_to(guest_id, hands)
        return overview

    async def off_book(self, guest_id: str, table_id: str, number: int) -> list[OffBook]:
        def read() -> Slices[list[OffBook]]:
            return plays_off_book((yield from self._finished(guest_id, table_id, number)))

        return await self._jobs.run_in_slices(read(), guest_id)

    async def why_off_book(
        self, guest_id: str, table_id: str, number: int, index: int
    ) -> WhyOffBook:
        def read() -> Slices[tuple[Choice, Level]]:
            ended = yield from self._finished(guest_id, table_id, number)
            return choice_off_book(ended, index), ended.bots

        self._services.limits.hints.spend(guest_id)
        choice, level = await self._jobs.run_in_slices(read(), guest_id)
        return await self._services.coach.why_off_book(choice, level, guest_id)

    def _finished(self, guest_id: str, table_id: str, number: int) -> Slices[Table]:
        """The table after that hand, for a guest who is at it or played the hand. Asking is no
        visit, since a review asks too. The log is read only once the next hand is dealt."""
        tables = self._services.tables
        table = tables.load(table_id)
        is_there = guest_id in table.admitted
        if not is_there and not (yield from self._past.has_played(guest_id, table_id, number)):
            raise NoSuchTable
        if table.number == number:
            return table
        if not (ended := ended_hand(tables.log, table_id, number)):
            raise NotFound(NOT_FINISHED)
        return ended.table
