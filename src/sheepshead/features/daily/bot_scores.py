"""How each level of bot does in the player's seat, against the answers that people meet."""

import asyncio
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

from sqlalchemy import select

from sheepshead.bots.levels import LEVELS, Level, bot_for
from sheepshead.features.daily.answers import settled
from sheepshead.features.daily.days import DayKey, StoredDay, is_day
from sheepshead.features.daily.making import SEAT, choose
from sheepshead.features.daily.schema import day_bots, days
from sheepshead.game.failures import Conflict
from sheepshead.game.playing_on import Run, play_on
from sheepshead.rules.actions import Action
from sheepshead.rules.hand import Hand
from sheepshead.rules.seats import Seat
from sheepshead.rules.view import View
from sheepshead.server.store.database import Database
from sheepshead.server.workers.jobs import Jobs, Priority

PAR_LEVEL: Level = "expert"


class BotScores:
    """Use it from one event loop."""

    def __init__(self, database: Database, jobs: Jobs) -> None:
        self._database, self._jobs = database, jobs
        self._turns: WeakValueDictionary[tuple[DayKey, Priority], asyncio.Lock]
        self._turns = WeakValueDictionary()

    def known(self, key: DayKey) -> dict[Level, int | None]:
        """Weakest first, with None for a level that has not played yet. Any thread may ask."""
        stored = select(day_bots.c.level, day_bots.c.score).where(is_day(day_bots, key))
        with self._database.reading() as connection:
            scores = {row.level: row.score for row in connection.execute(stored)}
            scores[PAR_LEVEL] = connection.scalar(select(days.c.par).where(is_day(days, key)))
        return {level: scores.get(level) for level in LEVELS}

    async def complete(
        self, key: DayKey, day: StoredDay, owner: str, priority: Priority = Priority.ASKED
    ) -> dict[Level, int]:
        """Every level's score, playing those that are missing. Many who ask at once cost no more
        than one, and none waits for work at a lower priority. It may raise `WorkerFailed`."""
        scores = {}
        async with self._turns.setdefault((key, priority), asyncio.Lock()):
            for level, score in (await asyncio.to_thread(self.known, key)).items():
                if score is None:
                    score = 0
                    for deal in day.deals():
                        score += await self._play(key, level, deal, owner, priority)
                    await asyncio.to_thread(self._store, key, level, score)
                scores[level] = score
        return scores

    async def _play(
        self, key: DayKey, level: Level, hand: Hand, owner: str, priority: Priority
    ) -> int:
        """One job, and one more for each stored answer that the network would no longer give."""
        while not hand.scores:
            proposed = await self._jobs.think(partial(_play_out, level, hand), priority, owner)
            settle = partial(settled, self._database, key, hand, proposed)
            for action in await asyncio.to_thread(self._database.atomically, settle):
                hand = hand.apply(action)
        return hand.scores[SEAT]

    def _store(self, key: DayKey, level: Level, score: int) -> None:
        """Another server may have stored it first."""
        with suppress(Conflict), self._database.writing() as connection:
            connection.execute(day_bots.insert(), {**key._asdict(), "level": level, "score": score})


def _play_out(level: Level, hand: Hand) -> list[Action]:
    def choose_for_the_seat(view: View, seed: int) -> Action:
        return (bot_for(level) if view.seat == SEAT else choose)(view, seed)

    everyone = frozenset(map(Seat, range(hand.rules.seats)))
    return play_on(choose_for_the_seat, Run(hand, everyone, seed=0))
