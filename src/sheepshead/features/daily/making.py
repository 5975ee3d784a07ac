"""Draws a day's deals from the system's randomness, and plays them as par."""

import asyncio
import random
from functools import partial

from sheepshead.bots import steady
from sheepshead.bots.levels import bot_for
from sheepshead.features.daily.days import DayKey, Days, StoredDay
from sheepshead.formats.records import to_record
from sheepshead.rules.hand import Hand
from sheepshead.rules.options import Rules
from sheepshead.rules.seats import Seat
from sheepshead.server.workers.shared_jobs import SharedJobs
from sheepshead.server.workers.worker_pool import WorkerPool

HANDS = 5
SEAT = Seat(0)
LEAST_CHOICES = 3
"""For par, in each hand."""
_BEFORE_REVIEWS = -1


def make_day(partner: str, rng: random.Random) -> StoredDay:
    """The deal goes round once, and par picks at least one hand."""
    rules = Rules.from_json({"partner": partner})
    dealer, to_pick = rng.randrange(rules.seats), rng.randrange(HANDS)
    hands = [
        _with_choices(rules, (dealer + place) % rules.seats, place == to_pick, rng)
        for place in range(HANDS)
    ]
    par = sum(hand.scores[SEAT] for hand in hands if hand.scores)
    return StoredDay([to_record(hand) for hand in hands], par, steady.edition())


def _with_choices(rules: Rules, dealer: int, must_pick: bool, rng: random.Random) -> Hand:
    while True:
        hand = Hand.deal(rules, rng, dealer=dealer)
        while hand.progress.phase == "pick":
            hand = _after_one_move(hand)
        if must_pick and hand.progress.picker != SEAT:
            continue
        while not hand.over:
            hand = _after_one_move(hand)
        if len(hand.view(SEAT).decisions()) >= LEAST_CHOICES:
            return hand


def _after_one_move(hand: Hand) -> Hand:
    choose = bot_for("expert") if hand.turn == SEAT else steady.choose
    return hand.apply(choose(hand.view(hand.turn), 0))


def _make_unforeseen(partner: str) -> StoredDay:
    return make_day(partner, random.SystemRandom())


class DayMaker:
    """A day is made when it is first asked for. Use it from one event loop."""

    def __init__(self, days: Days, workers: WorkerPool) -> None:
        self._days, self._workers = days, workers
        self._making = SharedJobs(self._make)

    async def day(self, key: DayKey) -> StoredDay:
        while not (stored := await asyncio.to_thread(self._days.day, key)):
            await self._making.answer(key)
        return stored

    async def _make(self, key: DayKey) -> None:
        job = self._workers.submit(partial(_make_unforeseen, key.partner), _BEFORE_REVIEWS)
        await asyncio.to_thread(self._days.add_day, key, await asyncio.wrap_future(job))
